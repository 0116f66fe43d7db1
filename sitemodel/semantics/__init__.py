"""From a partition tree to a labelled one, as an ontology directs."""
