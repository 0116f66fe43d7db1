"""SPARQL over a model, and the named queries."""
