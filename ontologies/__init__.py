"""The vocabulary, the shipped ontologies and their SHACL shapes, as Turtle files."""
