"""Scripts that build the data files the package ships."""
