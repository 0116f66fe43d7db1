"""The model as files: RDF, JSON Lines and the report."""
