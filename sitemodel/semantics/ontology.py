"""An ontology, ready to label with."""


class Ontology:
    digest: str = ""
    """Differs when the rules do, so that stored labels can be told to be stale."""


def load_ontology(name: str = "news") -> Ontology:
    """A shipped ontology by name, or a Turtle file. Raises `OntologyError`."""
    return Ontology()
