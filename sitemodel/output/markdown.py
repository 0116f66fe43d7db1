"""A page's content as Markdown, in chunks that suit a search index."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sitemodel.model import Page
from sitemodel.semantics import views
from sitemodel.tree import Kind, Node, node_iri
from sitemodel.vocabulary import SCHEMA

CHUNK_SIZE = 2000
"""A chunk ends at a heading, or with the block that would take it past so many characters."""

_MARKUP = re.compile(r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_LINE_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[#+=-]))")
FURNITURE = frozenset(("nav", "footer", "form"))


@dataclass(frozen=True, slots=True)
class Chunk:
    iri: str
    """The node at which it begins."""
    heading_path: tuple[str, ...]
    markdown: str


@dataclass(frozen=True, slots=True)
class _Block:
    node: Node
    path: tuple[str, ...]
    text: str
    is_heading: bool = False
    is_bullet: bool = False


def escape(text: str) -> str:
    """Page text on one line, with nothing that Markdown or HTML would act on."""
    return _LINE_START.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def chunks(page: Page) -> Iterator[Chunk]:
    """Of an article its own text; of any other page all but the menus and the footer."""
    pending: list[_Block] = []
    size = 0
    for block in _Reader(page).blocks():
        has_text = bool(pending) and not pending[-1].is_heading
        if has_text and (
            block.path != pending[-1].path
            or block.is_heading
            or size + len(block.text) > CHUNK_SIZE
        ):
            yield _chunk(page, pending)
            pending, size = [], 0
        pending.append(block)
        size += len(block.text)
    if pending:
        yield _chunk(page, pending)


def _chunk(page: Page, blocks: list[_Block]) -> Chunk:
    # A heading with no text of its own belongs to the path of the text that follows it.
    path = tuple(dict.fromkeys(name for block in blocks for name in block.path))
    text = blocks[0].text
    for before, block in pairwise(blocks):
        text += ("\n" if before.is_bullet and block.is_bullet else "\n\n") + block.text
    return Chunk(node_iri(page.url, blocks[0].node.number), path, text)


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.article = views.article_node(page)

    def blocks(self) -> Iterator[_Block]:
        if not self.article:
            yield from self._read(self.page.tree or Node(Kind.PAGE), (), 0)
            return
        title = self.article.string(SCHEMA + "headline")
        path = (title,) if title else ()
        if title:
            yield _Block(self.article, path, f"# {escape(title)}", True)
        roles = [node.role for node in self.article.walk()]
        if "standfirst" not in roles and (standfirst := self.article.string(SCHEMA + "abstract")):
            yield _Block(self.article, path, escape(standfirst))
        yield from self._read(self.article, path, 0)
        for line in unshown_body(self.article):
            yield _Block(self.article, path, escape(line))

    def _wanted(self, node: Node) -> bool:
        if self.article:
            return any(inner.role in ("standfirst", "body") for inner in node.walk())
        return node.role not in FURNITURE and node.kind not in (Kind.MENU, Kind.NAVIGATION)

    def _read(self, node: Node, path: tuple[str, ...], indent: int) -> Iterator[_Block]:
        if not self._wanted(node):
            return
        if node.kind is Kind.TABLE:
            yield from (_Block(node, path, text) for text in _table(views.table(self.page, node)))
        elif node.text or (node.kind is Kind.RECORD and not self.article):
            if text := _line(node):
                bullet = "  " * (indent - 1) + "- " if indent and node.kind is not Kind.CODE else ""
                yield _Block(node, path, bullet + text, is_bullet=bool(bullet))
        else:
            children = node.children
            headed = node.kind in (Kind.SECTION, Kind.BLOCK) and node.name and children
            if headed and self._wanted(children[0]):
                path, indent = (*path, node.name), 0
                yield _Block(node, path, f"{'#' * min(len(path), 6)} {escape(node.name)}", True)
                children = children[children[0].text.startswith(node.name) :]
            for child in children:
                yield from self._read(child, path, indent + (node.kind is Kind.LIST))


def unshown_body(article: Node) -> list[str]:
    """The last lines of a body that are not in its tree: from embedded data, or later pages."""
    shown = "".join("".join(node.text for node in article.walk()).split())
    lines = article.string(SCHEMA + "articleBody").splitlines()
    first = len(lines)
    while first and "".join(lines[first - 1].replace("|", "").split()) not in shown:
        first -= 1
    return lines[first:]


def _line(node: Node) -> str:
    if node.kind is Kind.CODE:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", node.text))])
        return f"{fence}\n{node.text}\n{fence}"
    if node.kind is Kind.RECORD and (title := node.string(SCHEMA + "headline")):
        rest = [inner.text for inner in node.walk() if inner.text and inner.text not in title]
        return " ".join([_link(title, node.target), *map(escape, rest if node.children else ())])
    text = node.whole_text()
    if node.kind is Kind.LINK and text:
        return _link(text, node.target)
    return ("> " if node.kind is Kind.QUOTE else "") + escape(text)


def _link(text: str, url: str) -> str:
    return (
        f"[{escape(text)}]({url.replace('(', '%28').replace(')', '%29')})" if url else escape(text)
    )


def _table(table: views.Table) -> Iterator[str]:
    """A long table comes in pieces, each under the first row."""
    if table.caption:
        yield escape(table.caption)
    if not (rows := table.rows):
        return
    first, *lines = ("| " + " | ".join(map(escape, row)) + " |" for row in rows)
    head = first + "\n|" + " --- |" * len(rows[0])
    piece = head
    for line in lines:
        if len(piece) + len(line) > max(CHUNK_SIZE, 2 * len(head)) and piece != head:
            yield piece
            piece = head
        piece += "\n" + line
    yield piece
