"""The annotation paper's Analyze: finds the lists and items in a sequence of siblings."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise
from operator import attrgetter

from sitemodel.page.structure.repeats import MAX_PATTERN, SUPPORT, Types, alike, maximal_repeat
from sitemodel.tree import Kind, Node

Related = Callable[[str, str], bool]

_MAX_ROUNDS = 6
_MAX_LABEL = 30
_ASSOCIATION_TRIES = 4
"""How many pairs of the same two types are compared before they count as unrelated."""
_ASSOCIATION_LEAVES = 6
_ASSOCIATION_CHARACTERS = 300
_SHAPE = attrgetter("shape")


class Analyzer:
    """Holds one page's compound types. They are negative; primitive ones are the scan's paths."""

    def __init__(self, related: Related) -> None:
        self._related = related
        self._compounds: dict[Types, int] = {}
        self._members: list[Types] = [()]

    def compound(self, types: Types) -> int:
        """The type seq(T1 ... Tk) of Definition 1. Adjacent equal types count once."""
        if types not in self._compounds:
            self._compounds[types] = -len(self._members)
            self._members.append(tuple(shape for shape, _ in groupby(types))[:MAX_PATTERN])
        return self._compounds[types]

    def group(self, kind: Kind, nodes: list[Node], shape: int = 0) -> Node:
        shape = shape or self.compound(tuple(map(_SHAPE, nodes)))
        first = nodes[0]
        return Node(kind, first.start, nodes[-1].end, -1, children=nodes, shape=shape)

    def analyze(self, nodes: list[Node]) -> list[Node]:
        """The same content, with each run of like items gathered in a list."""
        if len(nodes) < 2:
            return nodes
        self._unify_items(nodes)
        nodes = [
            part
            for node in nodes
            for part in (node.children if node.kind is Kind.GROUP and is_loose(node) else (node,))
        ]
        distinct = len(set(map(_SHAPE, nodes)))
        if distinct == len(nodes):
            return nodes
        if distinct > 1 and len(nodes) > 3:
            nodes = self._records(nodes) or self._repeats(nodes)
        return self._collapse(nodes)

    def _unify_items(self, nodes: list[Node]) -> None:
        """Neighbouring groups of like types are items; the others will be flattened."""
        for first, second in pairwise(nodes):
            if first.shape == second.shape:
                if first.kind is not Kind.GROUP and second.kind is not Kind.GROUP:
                    continue
            elif (
                (first.shape > 0 and second.shape > 0)
                or first.kind not in _UNIFIABLE
                or second.kind not in _UNIFIABLE
                or not alike(self._fields(first), self._fields(second))
            ):
                continue
            for node in (first, second):
                if node.kind is Kind.GROUP and not node.role:
                    node.kind = Kind.ITEM
            second.shape = first.shape = min(first.shape, 0) or second.shape

    def _fields(self, node: Node) -> Types:
        return self._members[-node.shape] if node.shape < 0 else (node.shape,)

    def _records(self, nodes: list[Node]) -> list[Node]:
        """Records that begin alike and differ by optional fields (the paper's section 5)."""
        shapes = list(map(_SHAPE, nodes))
        counts = Counter(shapes)
        first = next(at for at, shape in enumerate(shapes) if counts[shape] > 1)
        leader = shapes[first]
        if not nodes[first].text or nodes[first].kind in (Kind.TEXT, Kind.CODE, Kind.QUOTE):
            return []
        starts = [at for at, shape in enumerate(shapes) if shape == leader]
        spans = list(pairwise([*starts, len(nodes)]))
        types = [self.compound(tuple(shapes[a:b])) for a, b in spans]
        usual = max(Counter(types).items(), key=lambda item: (item[1], self._size(item[0])))[0]
        fits = {
            shape: alike(self._members[-shape], self._members[-usual]) or self._size(shape) == 1
            for shape in types
        }
        if sum(self._size(shape) > 1 and fits[shape] for shape in types) < max(
            2, SUPPORT * len(types)
        ):
            return []
        result = nodes[:first]
        for (a, b), shape in zip(spans, types, strict=True):
            stop = b
            if not fits[shape]:
                while stop > a + 1 and counts[shapes[stop - 1]] == 1:
                    stop -= 1
            result += [self.group(Kind.ITEM, nodes[a:stop], usual), *nodes[stop:b]]
        return result

    def _size(self, compound: int) -> int:
        return len(self._members[-compound])

    def _repeats(self, nodes: list[Node]) -> list[Node]:
        """Lines 8 to 17 of Analyze, then the joining of what is left between the items."""
        for _ in range(_MAX_ROUNDS):
            runs = [list(run) for _, run in groupby(nodes, _SHAPE)]
            shapes = [run[0].shape for run in runs]
            if len(set(shapes)) == len(shapes):
                return nodes
            pattern, starts = maximal_repeat(shapes)
            # Whole items are no fields of one another: only association joins them.
            if len(pattern) < 2 or not runs[starts[0]][0].text:
                break
            if runs[starts[0]][0].role == "body":
                return nodes
            shape, nodes, done = self.compound(pattern), [], 0
            for start in starts:
                nodes += [node for run in runs[done:start] for node in run]
                done = start + len(pattern)
                fields = [self._list(run) for run in runs[start:done]]
                nodes.append(self.group(Kind.ITEM, fields, shape))
            nodes += [node for run in runs[done:] for node in run]
        return self._join_followers(nodes)

    def _join_followers(self, nodes: list[Node]) -> list[Node]:
        """Join to each repeated item the piece after it, where it belongs there (section 2.2).

        A piece belongs if it is a one-off extra field, or if any pair of the same two types
        shares a word.
        """
        counts = Counter(map(_SHAPE, nodes))
        tries: Counter[tuple[int, int]] = Counter()
        joined: set[tuple[int, int]] = set()
        for item, piece in pairwise(nodes):
            pair = (item.shape, piece.shape)
            if (
                item.kind not in (Kind.ITEM, Kind.RECORD)
                or counts[item.shape] < max(2, counts[piece.shape])
                or item.shape == piece.shape
                or item.text
                or not _is_slight(piece)
                or pair in joined
                or tries[pair] == _ASSOCIATION_TRIES
            ):
                continue
            tries[pair] += 1
            extra = item.element < 0 and piece.text and counts[piece.shape] == 1
            if extra or self._related(_opening(item), _opening(piece)):
                joined.add(pair)
        if not joined:
            return nodes
        result = nodes[:1]
        for item, piece in pairwise(nodes):
            if (item.shape, piece.shape) in joined and result[-1] is item:
                fields = item.children if item.kind is Kind.ITEM else [item]
                result[-1] = self.group(Kind.ITEM, [*fields, piece], item.shape)
            else:
                result.append(piece)
        return result

    def _collapse(self, nodes: list[Node]) -> list[Node]:
        """Line 9, keeping the members. Paragraphs in a row are no list."""
        result: list[Node] = []
        for _, members in groupby(nodes, _SHAPE):
            run = list(members)
            if len(run) == 1 or all(node.kind in _PROSE for node in run):
                result += run
            else:
                result.append(self._list(run))
        return result

    def _list(self, run: list[Node]) -> Node:
        return run[0] if len(run) == 1 else self.group(Kind.LIST, run, run[0].shape)


_UNIFIABLE = frozenset((Kind.GROUP, Kind.ITEM, Kind.LINK))
_FOLLOWERS = frozenset((Kind.TEXT, Kind.LINK, Kind.RECORD))
_PROSE = frozenset((Kind.TEXT, Kind.QUOTE, Kind.CODE, Kind.SECTION, Kind.BLOCK, Kind.LIST))


def is_loose(group: Node) -> bool:
    """The paper's `flatten`. Landmarks, labelled and chosen groups stay, and large ones too."""
    if group.role or group.name or group.features or len(group.children) > MAX_PATTERN:
        return False
    return not leading_label(group)


def leading_label(node: Node) -> str:
    """A partition's first text, if that is a word or two and differs from what follows."""
    if len(node.children) < 2:
        return ""
    first, second = node.children[:2]
    if first.kind is not Kind.TEXT or len(first.text) > _MAX_LABEL or first.shape == second.shape:
        return ""
    return first.text.rstrip(" :") if first.text.count(" ") < 3 else ""


def _is_slight(piece: Node) -> bool:
    """A line or a list of lines. Anything with fields of its own is an item in its own right."""
    lines = piece.children if piece.kind is Kind.LIST else (piece,)
    return all(line.text and line.kind in _FOLLOWERS for line in lines)


def _opening(node: Node) -> str:
    texts = []
    for inner in node.walk():
        if inner.text:
            texts.append(inner.text)
            if len(texts) == _ASSOCIATION_LEAVES:
                break
    return " ".join(texts)[:_ASSOCIATION_CHARACTERS]
