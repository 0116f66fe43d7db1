"""What stitching needs from a page's tree, noted once so that it need not read every tree."""

from sitemodel.model import Page
from sitemodel.page.survey import Placed, Survey, fingerprint
from sitemodel.semantics.views import HEADLINE
from sitemodel.tree import Kind, Node
from sitemodel.vocabulary import SCHEMA

BODY = SCHEMA + "articleBody"
HOLDS_DATA = 1
"""The bit of a part's fingerprint that says it holds records, facts or tables."""
_DATA = frozenset((Kind.RECORD, Kind.FACT, Kind.TABLE))
_LAYOUT = frozenset((Kind.PAGE, Kind.GROUP))
_MIN_LONE_TEXT = 20
_MAX_ENCLOSING = 4
_NOT_PROSE = frozenset((Kind.HEADING, Kind.CODE, Kind.CELL))


def note_clues(page: Page) -> None:
    """Add to the survey of a labelled page."""
    if page.survey and page.tree:
        page.survey.parts, page.survey.headlines = {}, []
        _note_part(page.tree, page.survey)
        page.survey.parts.pop(page.tree.number, None)


def _note_part(node: Node, survey: Survey) -> int | None:
    """The fingerprint of a part, or None if it holds the main text, which is never template."""
    pieces = [node.name]
    own = False
    data = 0
    is_layout = node.kind in _LAYOUT
    placed: list[int] = []
    first = len(survey.headlines)
    for child in node.children:
        kind = child.kind
        if kind is Kind.MENU:
            continue
        if kind is Kind.MAIN:
            placed += _note_article(child, survey)
            own = True
        elif kind in _DATA or (child.concepts and not child.children):
            data = HOLDS_DATA
            for inner in child.walk() if child.children else (child,):
                pieces += (inner.text, inner.target)
                if HEADLINE in inner.concepts:
                    placed.append(fingerprint(inner.target))
                if inner.kind is Kind.MAIN:
                    _note_article(inner, survey)
                    own = True
        elif child.children and not child.text:
            if HEADLINE in child.concepts:
                placed.append(fingerprint(child.target))
            if (inner_print := _note_part(child, survey)) is None:
                own = True
            else:
                data |= inner_print & HOLDS_DATA
                pieces.append(str(inner_print))
        else:
            pieces += (child.text, child.target)
            # A short leaf inside a part, such as "Price", means nothing away from its place.
            stands_alone = not node.number or len(child.text) >= _MIN_LONE_TEXT
            if kind is Kind.NAVIGATION or (stands_alone and kind is not Kind.HEADING and is_layout):
                survey.parts[child.number] = fingerprint(child.text + child.target) & ~HOLDS_DATA
    if placed:
        survey.headlines.append(Placed(placed, []))
    if own:
        return None
    survey.parts[node.number] = whole = fingerprint("\n".join(pieces)) & ~HOLDS_DATA | data
    for inside in survey.headlines[first:] if node.number else ():
        if len(inside.parts) < _MAX_ENCLOSING:
            inside.parts.append(whole)
    return whole


def _note_article(main: Node, survey: Survey) -> list[int]:
    """Returns a fingerprint of each story that is placed within it."""
    placed: list[int] = []
    # "Ingredients" heads every recipe, and is still part of each.
    structure: set[str] = set()
    for node in main.walk():
        if node.kind in _NOT_PROSE:
            structure.add(node.text)
        elif HEADLINE in node.concepts:
            placed.append(fingerprint(node.target))
    if main.concepts and not survey.article:
        survey.article = main.number
        lines = main.string(BODY).split("\n")
        survey.lines = [fingerprint(line) for line in lines if line and line not in structure]
    return placed
