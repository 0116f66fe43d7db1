"""Concept association by rules (the annotation paper, section 2.2). No concept is named here."""

import dataclasses
import re
from dataclasses import dataclass
from itertools import islice

from sitemodel.page import flags
from sitemodel.page.scan import Scan
from sitemodel.tree import Iri, Kind, Node, Value
from sitemodel.urls import clean_url

Properties = list[tuple[str, Value]]

CHOSEN_BY = "chosen by"
"""The feature of a selected partition that holds its rule's place among the selections."""
MAX_PIECES = 60
"""Fields are sought among this many of a partition's first leaves."""


@dataclass(frozen=True, slots=True)
class Tests:
    """What a partition, or a piece of its text, must be like."""

    pattern: re.Pattern[str] | None = None
    min_length: int = 0
    max_length: int | None = None
    linked: bool | None = None
    heading: bool | None = None
    min_link_density: float = 0.0
    max_link_density: float = 1.0
    min_position: float = 0.0
    max_position: float = 1.0

    def read(self, text: str) -> str | None:
        """The text if it passes, or the part of it that the pattern's first group picks."""
        if len(text) < self.min_length or len(text) > (self.max_length or len(text)):
            return None
        if self.pattern is None:
            return text
        match = self.pattern.search(text)
        return match and (match[1] or text if match.re.groups else text)

    def hold(self, node: Node, scan: Scan) -> bool:
        """The tests of markup and place."""
        start, end = node.start, max(node.end, node.start + 1)
        if self.linked is not None and self.linked != any(scan.link[start:end]):
            return False
        if self.heading is not None:
            marked = bool(scan.flags[scan.owner[start]] & flags.HEADING)
            if self.heading != (marked or node.kind is Kind.HEADING):
                return False
        offset = scan.offset
        if self.min_link_density > 0 or self.max_link_density < 1:
            linked = sum(offset[r + 1] - offset[r] for r in range(start, end) if scan.link[r])
            density = linked / (offset[end] - offset[start])
            if not self.min_link_density <= density <= self.max_link_density:
                return False
        return self.min_position <= offset[start] / offset[-1] <= self.max_position


@dataclass(frozen=True, slots=True)
class Selector:
    query: str
    is_css: bool


@dataclass(frozen=True, slots=True)
class Field:
    """A value that a rule needs or keeps: a measured feature, a selection, or a leaf's text."""

    property: str = ""
    feature: str = ""
    selector: Selector | None = None
    tests: Tests | None = None
    optional: bool = False
    address: bool = False
    """The value is a link, to be made absolute."""


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    concept: str
    kinds: tuple[Kind, ...]
    priority: int = 0
    fields: tuple[Field, ...] = ()
    tests: Tests | None = None
    contains: tuple[str, ...] = ()
    at_least: int = 1
    in_main_text: bool | None = None
    propagate: bool = True
    selector: Selector | None = None
    sites: tuple[str, ...] = ()
    needs: frozenset[str] = dataclasses.field(init=False, repr=False)
    """The measured features without which it cannot match."""

    def __post_init__(self) -> None:
        required = {field.feature for field in self.fields if not field.optional}
        object.__setattr__(self, "needs", frozenset(required - {"", *_DERIVED}))

    def applies_to(self, site: str) -> bool:
        return not self.sites or site in self.sites or site.rpartition(":")[0] in self.sites

    def read_fields(self, node: Node, scan: Scan, lenient: bool = False) -> Properties | None:
        """The properties that the fields give, or None if a required one is missing."""
        features = node.features or {}
        if not (lenient or features.keys() >= self.needs):
            return None
        properties: Properties = []
        pieces: list[Node] | None = None
        for field in self.fields:
            value: Value | list[Value] | None
            if field.feature:
                if (value := features.get(field.feature)) is None:
                    if field.feature not in _DERIVED:
                        continue  # it is optional, or the check above would have failed
                    value = _DERIVED[field.feature](node, scan)
                if field.tests and isinstance(value, str):
                    value = field.tests.read(value)
            else:
                pieces = _pieces(node, self.concept) if pieces is None else pieces
                value = _take_piece(pieces, field.tests or Tests(), scan)
            if value is None or value == "":
                if not (field.optional or lenient):
                    return None
            elif not field.property:
                pass
            elif isinstance(value, list):
                properties += [(field.property, each) for each in value]
            elif field.address and isinstance(value, str):
                if url := clean_url(value, scan.base):
                    properties.append((field.property, Iri(url)))
            else:
                properties.append((field.property, value))
        return properties

    def accepts(self, node: Node, scan: Scan) -> bool:
        """Whether the partition as a whole passes the rule's own tests."""
        tests = self.tests
        return tests is None or (
            tests.hold(node, scan) and tests.read(_text(node, scan)) is not None
        )


def _pieces(node: Node, concept: str) -> list[Node]:
    """Its first leaves, but for those that an inner instance of the concept has used."""
    found: list[Node] = []
    stack = [node]
    while stack and len(found) < MAX_PIECES:
        inner = stack.pop()
        if concept in inner.concepts:
            continue
        if inner.text:
            found.append(inner)
        else:
            stack += reversed(inner.children[:MAX_PIECES])
    return found


def _take_piece(pieces: list[Node], tests: Tests, scan: Scan) -> str | None:
    """Each piece serves one field: the first, in order of strictness, that it suits."""
    for at, piece in enumerate(pieces):
        if (value := tests.read(piece.text)) is not None and tests.hold(piece, scan):
            del pieces[at]
            return value
    return None


def _text(node: Node, scan: Scan) -> str:
    return node.text or scan.text_between(node.start, node.end)


def target_of(node: Node, scan: Scan) -> Iri | None:
    url = node.target or next((n.target for n in islice(node.walk(), MAX_PIECES) if n.target), "")
    return Iri(url) if url else None


_DERIVED = {"name": lambda node, _: node.name, "text": _text, "target": target_of}

FEATURES = frozenset(
    "name text target title summary byline kicker time image rank teaser standfirst body section "
    "language authors published modified canonical free value columnHeader rowHeader row column "
    "header level".split()
)
"""All that `sm:feature` may name."""
