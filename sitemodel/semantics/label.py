"""Concept association."""

from sitemodel.page.scan import Scan
from sitemodel.semantics.ontology import Ontology
from sitemodel.tree import Node


def label(tree: Node, scan: Scan, ontology: Ontology) -> None:
    """Give each partition its concepts and their properties."""
