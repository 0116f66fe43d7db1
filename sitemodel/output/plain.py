"""A page's tree as indented text, for a terminal."""

from collections.abc import Iterator

from sitemodel.model import OK, Page
from sitemodel.output.rows import printable
from sitemodel.semantics.views import local_name
from sitemodel.tree import Kind, Node
from sitemodel.vocabulary import SCHEMA, SM

WIDTH = 90
_FIELDS = (
    SCHEMA + "datePublished",
    SCHEMA + "price",
    SCHEMA + "value",
    SM + "columnHeader",
    SM + "rowHeader",
)


def tree_lines(page: Page) -> Iterator[str]:
    status = "" if page.status == OK else f"  [{page.status}] {page.reason}"
    yield printable(f"{page.title}  <{page.url}>{status}".strip())
    if page.tree:
        yield from _branches(page.tree, "")


def _branches(parent: Node, indent: str) -> Iterator[str]:
    for place, node in enumerate(parent.children, 1):
        last = place == len(parent.children)
        yield printable(f"{indent}{'└─' if last else '├─'} {_describe(node)}")
        yield from _branches(node, indent + ("   " if last else "│  "))


def _describe(node: Node) -> str:
    topics = [local_name(concept) for concept in node.concepts[:1]]
    words = topics or ([] if node.kind is Kind.TEXT else [node.kind.value])
    if node.role:
        words.append(f"({node.role})")
    if text := node.text or node.name:
        words.append(f'"{text if len(text) <= WIDTH else _shortened(text)}"')
    for property_ in _FIELDS:
        if value := node.string(property_):
            words.append(f"{local_name(property_)}={value[:WIDTH]}")
    if node.target:
        words.append(f"→ {node.target}")
    return " ".join(words)


def _shortened(text: str) -> str:
    return text[: WIDTH - 1].rstrip() + "…"
