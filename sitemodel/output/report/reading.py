"""What a reader is shown of one page, which is also what a search looks through."""

from collections.abc import Iterator

from msgspec import Struct

from sitemodel.model import Page
from sitemodel.output.markdown import FURNITURE, unshown_body
from sitemodel.semantics import views
from sitemodel.tree import Iri, Kind, Node, Resource, Time, Value
from sitemodel.vocabulary import NEWS, SCHEMA, SM

_STYLES = {Kind.HEADING: "h", Kind.CODE: "code", Kind.QUOTE: "quote", Kind.LIST: "item"}
_SHOWN_APART = frozenset((Kind.MENU, Kind.NAVIGATION, Kind.FACT))
_BOOKKEEPING = frozenset((SM + "labelledBy", SCHEMA + "xpath"))

Line = tuple[str, str]
"""A style and a text. The style "table" stands for the table whose number is the text."""


class Teaser(Struct, omit_defaults=True):
    title: str
    url: str
    rank: int
    major: bool = False
    summary: str = ""
    byline: str = ""
    kicker: str = ""
    time: str = ""
    category: str = ""
    topics: tuple[str, ...] = ()


class Grid(Struct, omit_defaults=True):
    number: int
    caption: str
    cells: list[tuple[str, int, int, int, int, bool]]
    """The text, row, column, row span and column span of each, and whether it is a header."""


class Instance(Struct, omit_defaults=True):
    """Of a concept from another ontology than news, which has views of its own."""

    concept: str
    name: str
    url: str
    fields: list[tuple[str, str]]


class Reading(Struct, omit_defaults=True):
    article: dict[str, object] | None = None
    headlines: list[Teaser] = []
    lines: list[Line] = []
    tables: list[Grid] = []
    facts: list[views.Fact] = []
    instances: list[Instance] = []
    menu: tuple[views.MenuEntry, ...] = ()


def reading(page: Page) -> Reading:
    if not page.tree:
        return Reading()
    content = Reading(
        headlines=[_teaser(headline) for headline in views.headlines(page)],
        tables=[_grid(page, node) for node in page.tree.walk() if node.kind is Kind.TABLE],
        facts=views.facts(page),
        instances=[_instance(node) for node in page.tree.walk() if _is_instance(node)],
        menu=views.menu(page),
    )
    main, article = views.article_node(page), views.article(page)
    if main and article:
        fields = "title standfirst authors published modified section paywalled".split()
        content.article = {name: value for name in fields if (value := getattr(article, name))}
        content.lines = [*_lines(main, True), *(("", line) for line in unshown_body(main))]
    else:
        content.lines = list(_lines(page.tree, False))
    return content


def shown_value(value: Value) -> str:
    if isinstance(value, Resource):
        return str(dict(value.properties).get(SCHEMA + "name", value.iri))
    return value.value if isinstance(value, Iri | Time) else str(value)


def _lines(top: Node, body_only: bool) -> Iterator[Line]:
    stack = [(top, "")]
    while stack:
        node, style = stack.pop()
        style = _STYLES.get(node.kind, style)
        if node.kind is Kind.TABLE:
            yield "table", str(node.number)
        elif not body_only and _is_shown_apart(node):
            continue
        elif not node.text:
            stack += [(child, style) for child in reversed(node.children)]
        elif node.role == "body" or not body_only:
            yield style, node.text


def _is_shown_apart(node: Node) -> bool:
    listed = views.HEADLINE in node.concepts or views.CATEGORY in node.concepts
    return listed or node.kind in _SHOWN_APART or node.role in FURNITURE


def _teaser(headline: views.Headline) -> Teaser:
    return Teaser(*(getattr(headline, name) for name in Teaser.__struct_fields__))


def _grid(page: Page, node: Node) -> Grid:
    cells = [
        (cell.text, cell.row, cell.column, cell.row_span, cell.column_span, cell.is_header)
        for cell in views.table(page, node).cells
    ]
    return Grid(node.number, node.name, cells)


def _is_instance(node: Node) -> bool:
    if not node.concepts or node.kind in _SHOWN_APART or node.kind is Kind.ENTRY:
        return False
    return not any(concept.startswith(NEWS) for concept in node.concepts)


def _instance(node: Node) -> Instance:
    fields = [
        (views.local_name(name), shown_value(value))
        for name, value in node.properties or ()
        if name not in _BOOKKEEPING
    ]
    return Instance(views.local_name(node.concepts[0]), node.name or node.text, node.target, fields)
