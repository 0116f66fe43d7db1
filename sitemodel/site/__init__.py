"""From analysed pages to one site."""
