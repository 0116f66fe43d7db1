"""Later pages join their first: a listing's stories run on, and a split article becomes one."""

from sitemodel.model import Page
from sitemodel.site.clues import BODY
from sitemodel.tree import Iri, Kind, Node, Value
from sitemodel.vocabulary import SM

_RANK = SM + "rank"


def main_text(tree: Node) -> Node | None:
    return next((node for node in tree.walk() if node.kind is Kind.MAIN), None)


def set_property(node: Node, name: str, value: Value) -> None:
    node.properties = [(key, value if key == name else old) for key, old in node.properties or ()]


class Folder:
    """Appends to a first page's tree whatever each later page adds."""

    def __init__(self, tree: Node, unused_number: int) -> None:
        self._tree, self._number = tree, unused_number
        self._main = main_text(tree)
        self._body = self._main.string(BODY).split("\n") if self._main else []
        self._seen: set[tuple[str, str]] = set()
        self._rank = 0
        self._remember(tree)

    def append(self, later: Page) -> None:
        if not later.tree:
            return
        source: list[tuple[str, Value]] = [(SM + "source", Iri(later.url))]
        main = main_text(later.tree)
        if main and self._main:
            known = set(self._body)
            self._body += (line for line in main.string(BODY).split("\n") if line not in known)
            set_property(self._main, BODY, "\n".join(self._body))
            holder, parts = self._main, main.children or [Node(Kind.TEXT, text=main.text)]
        else:
            holder, parts = self._tree, later.tree.children
        group = Node(Kind.GROUP, children=self._new(parts), properties=source)
        if not group.children:
            return
        for node in group.walk():
            node.number = self._number
            self._number += 1
            if node.values(_RANK):
                set_property(node, _RANK, self._rank + 1)
                self._rank += 1
        self._remember(group)
        if holder.text:
            holder.children = [Node(Kind.TEXT, text=holder.text, number=self._number)]
            holder.text = ""
            self._number += 1
        holder.children.append(group)

    def _remember(self, tree: Node) -> None:
        for node in tree.walk():
            self._seen.add(_identity(node))
            self._rank = max(self._rank, int(node.string(_RANK) or 0))

    def _new(self, nodes: list[Node]) -> list[Node]:
        """Without the parts that an earlier page had. What is new is kept whole."""
        kept = []
        for node in nodes:
            if node.kind is Kind.MENU:
                continue
            if node.text or node.kind is Kind.RECORD:
                new = _identity(node) not in self._seen
            elif node.kind in (Kind.TABLE, Kind.ITEM, Kind.FACT):
                new = any(_identity(inner) not in self._seen for inner in node.walk())
            else:
                node.children = self._new(node.children)
                new = bool(node.children)
            if new:
                kept.append(node)
        return kept


def _identity(node: Node) -> tuple[str, str]:
    return ("record" if node.kind is Kind.RECORD and node.target else node.text), node.target
