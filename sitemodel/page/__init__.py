"""From HTML to a partition tree. Nothing here knows an ontology."""
