"""A labelled page as plain typed values, for programs that do not want a graph."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sitemodel.model import Page
from sitemodel.tree import Kind, Node, Resource, node_iri
from sitemodel.vocabulary import NEWS, SCHEMA, SM

HEADLINE = NEWS + "Headline"
MAJOR_HEADLINE = NEWS + "MajorHeadline"
CATEGORY = NEWS + "Category"
ARTICLE = NEWS + "DetailedNews"


@dataclass(frozen=True, slots=True)
class Headline:
    """One placement of a story. A field that the page does not show is ""."""

    title: str
    url: str
    rank: int
    major: bool
    summary: str
    byline: str
    kicker: str
    time: str
    image: str
    category: str
    """The heading of its block."""
    topics: tuple[str, ...]
    """The concepts that this heading names, such as "Sports"."""
    iri: str


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    standfirst: str
    authors: tuple[str, ...]
    published: str
    modified: str
    section: str
    language: str
    image: str
    canonical: str
    paywalled: bool
    body: str = field(repr=False)
    iri: str


@dataclass(frozen=True, slots=True)
class MenuEntry:
    name: str
    url: str
    entries: tuple[MenuEntry, ...]


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    row: int
    column: int
    column_headers: tuple[str, ...]
    row_headers: tuple[str, ...]
    is_header: bool
    row_span: int
    column_span: int


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    cells: tuple[Cell, ...] = field(repr=False)
    iri: str

    @property
    def rows(self) -> list[list[str]]:
        """The grid as text. A cell that spans rows or columns is in each of them."""
        height = max((cell.row + cell.row_span - 1 for cell in self.cells), default=0)
        width = max((cell.column + cell.column_span - 1 for cell in self.cells), default=0)
        grid = [[""] * width for _ in range(height)]
        for cell in self.cells:
            left = cell.column - 1
            for row in grid[cell.row - 1 : cell.row - 1 + cell.row_span]:
                row[left : left + cell.column_span] = [cell.text] * cell.column_span
        return grid


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    value: str


def nodes(page: Page) -> Iterator[Node]:
    return page.tree.walk() if page.tree else iter(())


def headlines(page: Page) -> list[Headline]:
    """In order of rank."""
    found = []
    stack = [(page.tree, Node(Kind.BLOCK))] if page.tree else []
    while stack:
        node, block = stack.pop()
        if CATEGORY in node.concepts:
            block = node
        if HEADLINE in node.concepts:
            found.append(_headline(page, node, block))
        stack += [(child, block) for child in reversed(node.children)]
    return sorted(found, key=lambda headline: headline.rank)


def _headline(page: Page, node: Node, block: Node) -> Headline:
    return Headline(
        node.string(SCHEMA + "headline"),
        node.target or node.string(SM + "target"),
        int(node.string(SM + "rank") or 0),
        MAJOR_HEADLINE in node.concepts,
        node.string(SCHEMA + "description"),
        node.string(SM + "byline"),
        node.string(SM + "kicker"),
        node.string(SM + "time"),
        node.string(SCHEMA + "image"),
        block.name,
        tuple(local_name(concept) for concept in block.concepts if concept != CATEGORY),
        node_iri(page.url, node.number),
    )


def local_name(iri: str) -> str:
    return iri.rpartition("#")[2].rpartition("/")[2]


def article_node(page: Page) -> Node | None:
    return next((node for node in nodes(page) if ARTICLE in node.concepts), None)


def article(page: Page) -> Article | None:
    if not (node := article_node(page)):
        return None
    authors = (
        str(dict(author.properties).get(SCHEMA + "name", ""))
        if isinstance(author, Resource)
        else str(author)
        for author in node.values(SCHEMA + "author")
    )
    return Article(
        node.string(SCHEMA + "headline"),
        node.string(SCHEMA + "abstract"),
        tuple(authors),
        node.string(SCHEMA + "datePublished"),
        node.string(SCHEMA + "dateModified"),
        node.string(SCHEMA + "articleSection"),
        node.string(SCHEMA + "inLanguage"),
        node.string(SCHEMA + "image"),
        node.string(SCHEMA + "url"),
        node.values(SCHEMA + "isAccessibleForFree") == [False],
        node.string(SCHEMA + "articleBody"),
        node_iri(page.url, node.number),
    )


def menu(page: Page) -> tuple[MenuEntry, ...]:
    """The top entries of the page's section menus."""
    top = page.tree.children if page.tree else ()
    return next((_entries(node) for node in top if node.kind is Kind.MENU), ())


def _entries(parent: Node) -> tuple[MenuEntry, ...]:
    return tuple(MenuEntry(node.name, node.target, _entries(node)) for node in parent.children)


def tables(page: Page) -> list[Table]:
    return [table(page, node) for node in nodes(page) if node.kind is Kind.TABLE]


def table(page: Page, node: Node) -> Table:
    return Table(node.name, tuple(_cells(node)), node_iri(page.url, node.number))


def _cells(parent: Node) -> Iterator[Cell]:
    for node in parent.children:
        if node.kind is Kind.CELL:
            row, column, row_span, column_span = (
                int(node.string(SM + name) or 1)
                for name in ("row", "column", "rowSpan", "columnSpan")
            )
            yield Cell(
                node.whole_text(),
                row,
                column,
                tuple(map(str, node.values(SM + "columnHeader"))),
                tuple(map(str, node.values(SM + "rowHeader"))),
                bool(node.values(SM + "header")),
                row_span,
                column_span,
            )
        elif node.kind is not Kind.TABLE:
            yield from _cells(node)


def facts(page: Page) -> list[Fact]:
    return [
        Fact(node.name, str(value))
        for node in nodes(page)
        if node.kind is Kind.FACT
        for value in node.values(SCHEMA + "value")
    ]
