"""The running text that a page exists to show."""

from sitemodel.page.maintext.declared import is_other_kind
from sitemodel.page.maintext.lines import Lines
from sitemodel.page.maintext.model import Model, load_model
from sitemodel.page.maintext.standfirst import find_standfirst
from sitemodel.page.maintext.text import embedded_body, plain_text, write_lines
from sitemodel.page.metadata import Metadata, describe_article
from sitemodel.page.scan import Scan
from sitemodel.tree import Features, Kind, Node

_HEADLINE_REACH = 40
"""A headline more lines than this above the body is left outside the claim."""
_SHOWN_SHARE = 0.25
"""A page that shows less than this much of its embedded body holds it only there."""


def find_main_text(
    scan: Scan, metadata: Metadata, roles: dict[int, str], model: Model | None = None
) -> Node | None:
    """A claim for the main text, if the page is an article."""
    if is_other_kind(scan, metadata):
        return None
    claim = _visible_article(scan, metadata, roles, model or load_model()) if scan.text else None
    shown = str(claim.features["body"]) if claim and claim.features else ""
    embedded = embedded_body(scan, metadata)
    if len(shown) >= _SHOWN_SHARE * len(embedded):
        return claim
    embedded = plain_text(embedded, scan.url)
    if len(shown) >= _SHOWN_SHARE * len(embedded):
        return claim
    if not claim:
        start, end = metadata.headline_runs or (0, 0)
        claim = Node(Kind.MAIN, start, end, features=describe_article(scan, metadata, end, end))
        if end:
            claim.element, roles[start] = scan.enclosing(start, end), "title"
    claim.features = (claim.features or {}) | {"body": embedded}
    return claim


def _visible_article(
    scan: Scan, metadata: Metadata, roles: dict[int, str], model: Model
) -> Node | None:
    lines = Lines(scan, metadata)
    if not (body := model.body_lines(lines, metadata)):
        return None
    headline = range(0)
    if metadata.headline_runs:
        headline = range(scan.line_of(metadata.headline_runs[0]), lines.headline + 1)
    standfirst = find_standfirst(lines, metadata, body)
    body = [line for line in body if line not in standfirst]
    if not headline or not 0 < body[0] - headline[-1] <= _HEADLINE_REACH:
        headline = range(0)
    for role, members in (("title", headline), ("standfirst", standfirst), ("body", body)):
        for line in members:
            roles[scan.lines[line]] = role

    start, end = (
        scan.lines[min(*headline, *standfirst, body[0], body[-1])],
        scan.lines[body[-1] + 1],
    )
    features: Features = describe_article(scan, metadata, scan.lines[body[0]], end)
    features["body"] = write_lines(lines, body)
    if standfirst:
        features["standfirst"] = write_lines(lines, standfirst)
    return Node(Kind.MAIN, start, end, scan.enclosing(start, end), features=features)
