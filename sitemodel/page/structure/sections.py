"""The heading tree (the site-model paper, section 5)."""

from collections.abc import Callable

from sitemodel.tree import Kind, Node

Arrange = Callable[[list[Node]], list[Node]]

_MAX_HEADER_TEXT = 60
"""A wrapper with a heading and no more text than this, such as an edit link, heads what follows."""


def nest_sections(nodes: list[Node], arrange: Arrange) -> list[Node]:
    """Put each heading and what follows it, up to the next of its rank, in a section.

    Levels may be skipped. A section that its own element closed takes only deeper sections.
    """
    top: list[Node] = []
    open_: list[tuple[int, bool, Node]] = []

    def close() -> None:
        section = open_.pop()[2]
        section.children[1:] = arrange(section.children[1:])
        section.end = section.children[-1].end

    for node in nodes:
        level = _level(node)
        while open_ and (open_[-1][0] >= level if level else open_[-1][1] or node.role == "footer"):
            close()
        sealed = False
        if level and node.kind is Kind.HEADING:
            node = Node(
                Kind.SECTION,
                node.start,
                node.end,
                node.element,
                name=(node.name or node.text).rstrip(" ¶#§:"),
                children=[node],
                features=node.features,
                shape=node.shape,
            )
        elif level:
            sealed = not _is_header(node)
        (open_[-1][2].children if open_ else top).append(node)
        if level:
            open_.append((level, sealed, node))
    while open_:
        close()
    return top


def _is_header(section: Node) -> bool:
    """Whether a section is only a heading with its trimmings, and its text has yet to come."""
    heading, *rest = section.children
    if heading.role == "title" or not rest:
        return True
    slight = all(part.text and part.role != "body" for part in rest)
    return slight and sum(len(part.text) for part in rest) <= _MAX_HEADER_TEXT


def _level(node: Node) -> int:
    level = node.features.get("level") if node.features else None
    return level if isinstance(level, int) else 0
