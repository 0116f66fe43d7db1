"""The annotation paper's PartitionTree, bottom-up and without recursion."""

from sitemodel.page import flags as f
from sitemodel.page.scan import Scan
from sitemodel.page.structure.analyze import Analyzer
from sitemodel.page.structure.claims import nest
from sitemodel.page.structure.leaves import Leaves, cut_leaves
from sitemodel.page.structure.sections import nest_sections
from sitemodel.tree import Kind, Node

MAX_TREE_DEPTH = 60
"""Below this depth a tree is flat, so that its readers may recurse."""
MAX_LABEL = 40

_FLAT = frozenset((Kind.RECORD, Kind.TABLE, Kind.ROW))
_PAGE_WIDE = frozenset((Kind.MENU, Kind.MAIN))
_HEADED = frozenset((Kind.HEADING, Kind.SECTION))
_KINDS = {
    **dict.fromkeys(("ul", "ol", "dl", "menu"), Kind.LIST),
    "li": Kind.ITEM,
    "blockquote": Kind.QUOTE,
    "figure": Kind.FIGURE,
}
_LANDMARKS = {
    f.NAV: "nav",
    f.HEADER: "header",
    f.FOOTER: "footer",
    f.ASIDE: "aside",
    f.FORM: "form",
}
_ANY_LANDMARK = sum(_LANDMARKS)


def build_tree(scan: Scan, found: list[Node], roles: dict[int, str], analyzer: Analyzer) -> Node:
    """The tree of a page, in which children tile their parent in document order."""
    root = Node(Kind.PAGE, 0, len(scan.text))
    if not scan.text:
        root.children = found
        return root
    claims = nest(root, found)
    leaves = cut_leaves(scan, claims, roles)
    builder = _Builder(scan, leaves, analyzer)
    for claim in claims.textless:
        if claim.kind not in _PAGE_WIDE:
            leaves.nodes[leaves.index[min(claim.start, root.end - 1)]].children.append(claim)
    for claim in reversed(claims.containers):
        builder.fill(claim)
    root.children[:0] = [claim for claim in claims.textless if claim.kind in _PAGE_WIDE]
    _limit_depth(root)
    return root


class _Builder:
    def __init__(self, scan: Scan, leaves: Leaves, analyzer: Analyzer) -> None:
        self.scan, self.leaves, self.analyzer = scan, leaves, analyzer

    def fill(self, claim: Node) -> None:
        """Give a claim its children. The claims inside it are filled already."""
        parts = self._parts(claim)
        claim.shape = self.scan.path[claim.element]
        if claim.kind is Kind.RECORD and len(parts) == 1 and not claim.children:
            claim.text, claim.children = parts[0].text, parts[0].children
        elif claim.kind in _FLAT or len(parts) < 2:
            claim.children = parts
        elif claim.kind is Kind.BLOCK:
            for part in parts:
                if part.kind is Kind.HEADING:
                    part.features = None
            claim.children = self._follow_markup(parts)
        else:
            claim.children = self._follow_markup(parts)

    def _parts(self, claim: Node) -> list[Node]:
        nodes, index, hidden = self.leaves.nodes, self.leaves.index, self.leaves.hidden
        if not claim.children:
            parts = nodes[index[claim.start] : index[claim.end]]
        else:
            parts, done = [], claim.start
            for inner in claim.children:
                if done < inner.start:
                    parts += nodes[index[done] : index[inner.start]]
                if inner.text or inner.children:
                    parts.append(inner)
                done = inner.end
            parts += nodes[index[done] : index[claim.end]]
        if hidden and (claim.start not in hidden or claim.kind is Kind.PAGE):
            return [
                part
                for part in parts
                if part.start not in hidden
                or not part.text
                or part.kind is Kind.RECORD
                or (part.children and any(inner.kind is Kind.RECORD for inner in part.walk()))
            ]
        return parts

    def _follow_markup(self, parts: list[Node]) -> list[Node]:
        """Gather parts by the elements that hold several, analysing each element as it ends."""
        owner, parent, end = self.scan.owner, self.scan.parent, self.scan.end
        stack: list[tuple[int, list[Node]]] = []
        current = parts[0]
        for part in parts[1:]:
            start = part.start
            shared = owner[current.end - 1]
            while end[shared] <= start:
                shared = parent[shared]
            while stack and stack[-1][0] > shared:
                element, nodes = stack.pop()
                nodes.append(current)
                current = self._close(element, nodes)
            if stack and stack[-1][0] == shared:
                stack[-1][1].append(current)
            else:
                stack.append((shared, [current]))
            current = part
        while stack:
            element, nodes = stack.pop()
            nodes.append(current)
            current = self._close(element, nodes)
        return current.children if current.kind is Kind.GROUP else [current]

    def _close(self, element: int, nodes: list[Node]) -> Node:
        scan, analyzer = self.scan, self.analyzer
        kind = _KINDS.get(scan.tag[element], Kind.GROUP)
        flags = scan.flags[element]
        landmark = ""
        if flags & _ANY_LANDMARK and not (flags & f.HEADER and flags & (f.ARTICLE | f.MAIN)):
            entered = flags & ~scan.flags[self._outside(element)] & _ANY_LANDMARK
            landmark = _LANDMARKS.get(entered & -entered, "")
        if kind is Kind.LIST:
            for node in nodes:
                if node.kind is Kind.GROUP and not node.role:
                    node.kind = Kind.ITEM
        else:
            if kind is Kind.ITEM:
                nodes[-1] = self._with_its_list(nodes[-1], element)
            nodes = self._arrange(nodes)
        if len(nodes) == 1 and kind is Kind.GROUP and not landmark:
            return nodes[0]
        node = analyzer.group(kind, nodes, scan.path[element] if kind is Kind.LIST else 0)
        node.element, node.role = element, landmark
        label = nodes[0]
        if len(nodes) == 2 and nodes[1].kind is Kind.LIST and 0 < len(label.text) <= MAX_LABEL:
            node.name = label.text.rstrip(" :")
        return node

    def _with_its_list(self, node: Node, item: int) -> Node:
        """An element with one child gives way to it, but a list of one in an item is a level."""
        scan, element = self.scan, node.element
        while element > item and node.kind is not Kind.LIST:
            alone = scan.start[element] == node.start
            if alone and _KINDS.get(scan.tag[element]) is Kind.LIST:
                node = self.analyzer.group(Kind.LIST, [node], scan.path[element])
                node.element = element
            element = scan.parent[element]
        return node

    def _outside(self, element: int) -> int:
        """The nearest ancestor that holds more text, or the root."""
        scan = self.scan
        start, end = scan.start[element], scan.end[element]
        while element and scan.start[element] == start and scan.end[element] == end:
            element = scan.parent[element]
        return element

    def _arrange(self, nodes: list[Node]) -> list[Node]:
        for node in nodes:
            if node.kind in _HEADED:
                break
            if node.kind is Kind.GROUP and not node.role and node.children[-1].kind in _HEADED:
                break
        else:
            return self.analyzer.analyze(nodes)
        opened: list[Node] = []
        for node in nodes:
            wrapper = node.kind is Kind.GROUP and not (node.role or node.features)
            if wrapper and node.children[-1].kind in _HEADED and len(node.children) <= MAX_LABEL:
                opened += node.children
            else:
                opened.append(node)
        return self.analyzer.analyze(nest_sections(opened, self.analyzer.analyze))


def _limit_depth(root: Node) -> None:
    level = [root]
    for _ in range(MAX_TREE_DEPTH):
        level = [child for node in level for child in node.children if child.children]
        if not level:
            return
    for node in level:
        below = [inner for inner in node.walk() if inner.text or inner.features]
        node.children = [inner for inner in below if inner is not node]
        for inner in node.children:
            inner.children = []
