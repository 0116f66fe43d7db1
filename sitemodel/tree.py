"""A page's logical tree, and the values that its nodes carry."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct


class Iri(Struct, tag="iri", array_like=True, frozen=True, gc=False):
    """A reference to a resource, such as a cleaned address."""

    value: str


class Time(Struct, tag="time", array_like=True, frozen=True, gc=False):
    """An `xsd:date` such as 2026-03-01, or an `xsd:dateTime` such as 2026-03-01T09:30:00+01:00."""

    value: str


class Resource(Struct, tag="resource", array_like=True, gc=False):
    """Anything described outside a tree: an author, the site, a run."""

    iri: str
    classes: tuple[str, ...]
    properties: list[tuple[str, Value]]


Value = str | bool | int | float | Iri | Time | Resource
if TYPE_CHECKING:
    Features = dict[str, Value | list[Value]]
else:  # features are never stored, but msgspec wants a type that it could decode
    Features = dict


class Kind(StrEnum):
    """What a node is by its structure alone. In RDF and in rules, `Record` is `sm:Record`."""

    PAGE = "Page"
    TEXT = "Text"
    LINK = "Link"
    HEADING = "Heading"
    CODE = "Code"
    GROUP = "Group"
    LIST = "List"
    ITEM = "Item"
    QUOTE = "Quote"
    FIGURE = "Figure"
    SECTION = "Section"
    """A heading and what follows it."""
    RECORD = "Record"
    """A card: a link to one page, with the fields that describe it."""
    BLOCK = "Block"
    """Records under a visible heading."""
    MAIN = "MainText"
    """The running text that a page exists to show."""
    TABLE = "DataTable"
    ROW = "Row"
    CELL = "Cell"
    FACT = "Fact"
    NAVIGATION = "Navigation"
    """The text of a menu, in its place on the page."""
    MENU = "Menu"
    """A page's section menus, merged."""
    ENTRY = "MenuEntry"


class Node(Struct, omit_defaults=True, gc=False):
    """One partition of a page.

    Each piece of visible text is in the `text` of exactly one node. The children of a node
    with text have none of their own: they are readings of it, such as a fact in a sentence.
    """

    kind: Kind
    start: int = 0
    end: int = 0
    """The text runs of the scan that it covers. A node with `start == end` holds no text."""
    element: int = 0
    """The element of the scan that it came from."""
    text: str = ""
    name: str = ""
    """Its label, as the page shows it."""
    target: str = ""
    role: str = ""
    """The part that a leaf plays in its record or main text: "title", "summary", "body"..."""
    children: list[Node] = []
    features: Features | None = None
    """What its finder measured, for rules to use."""
    shape: int = 0
    """Its structural type. Labelling clears this, the features, and the places in the scan."""
    number: int = 0
    """Its place in document order, which makes its IRI. The root is 0."""
    concepts: tuple[str, ...] = ()
    properties: list[tuple[str, Value]] | None = None

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in document order."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            if node.children:
                stack += reversed(node.children)

    def whole_text(self) -> str:
        return self.text or " ".join(node.text for node in self.walk() if node.text)

    def values(self, property_: str) -> list[Value]:
        return [value for name, value in self.properties or () if name == property_]

    def string(self, property_: str) -> str:
        """The first value of a property as text, or ""."""
        for value in self.values(property_):
            if isinstance(value, Resource):
                return value.iri
            return value.value if isinstance(value, Iri | Time) else str(value)
        return ""


def node_iri(page_url: str, number: int) -> str:
    return f"{page_url}#n{number}" if number else page_url
