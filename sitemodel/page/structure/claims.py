"""Nests the finders' claims by their ranges."""

from dataclasses import dataclass, field

from sitemodel.tree import Kind, Node

LEAF_KINDS = frozenset((Kind.CELL, Kind.FACT, Kind.NAVIGATION, Kind.HEADING))
_GRID = frozenset((Kind.TABLE, Kind.ROW, Kind.CELL))


@dataclass(slots=True)
class Claims:
    containers: list[Node] = field(default_factory=list)
    """Parents before children, the root first. Their `children` are the claims inside them."""
    leaves: list[Node] = field(default_factory=list)
    textless: list[Node] = field(default_factory=list)


def nest(root: Node, found: list[Node]) -> Claims:
    """Of two claims that cross, the later in `found` is clipped, unless it is part of a table."""
    claims = Claims(textless=[node for node in found if node.start >= node.end])
    ranked = [
        (node.start, -node.end, rank, node)
        for rank, node in enumerate(found)
        if node.start < node.end
    ]
    ranked.sort()
    stack = [(-1, root)]
    for start, _, rank, node in ranked:
        while stack[-1][1].end <= start:
            stack.pop()
        while (outer := stack[-1][1]).end < node.end:
            stronger = node.kind in _GRID or (rank < stack[-1][0] and outer.kind not in _GRID)
            if stronger and outer is not root and outer.start < start:
                outer.end = start
                stack.pop()
            else:
                node.end = outer.end
        outer.children.append(node)
        stack.append((rank, node))

    pending = [root]
    while pending:
        node = pending.pop()
        if node.kind in LEAF_KINDS and not (node.children and _holds_table(node)):
            claims.leaves.append(node)
        else:
            claims.containers.append(node)
            pending += node.children
    return claims


def _holds_table(node: Node) -> bool:
    return any(inner.kind is Kind.TABLE for inner in node.walk())
