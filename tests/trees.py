"""Small tools for tests that look at a page's tree."""

import sitemodel
from sitemodel.page.parse import scan_page
from sitemodel.page.structure import build_tree
from sitemodel.page.structure.analyze import Analyzer

URL = "http://paper.test/"


def outline(node):
    """A tree as nested tuples: a leaf is its text, anything else its kind and children."""
    return node.text or (node.kind.value, *map(outline, node.children))


def structure(html, claims=lambda scan: []):
    """The outline that the builder makes on its own, without the finders."""
    scan = scan_page(html, URL)
    return outline(build_tree(scan, claims(scan), {}, Analyzer(lambda a, b: False)))[1:]


def annotate(html, **options):
    return sitemodel.annotate(html, URL, **options)


def instances(page, concept):
    return [n for n in page.tree.walk() if any(c.endswith(f"#{concept}") for c in n.concepts)]
