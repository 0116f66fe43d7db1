"""Pages and resources as lines of N-Triples, N-Quads or Turtle. All terms are cleaned here."""

import re
from collections.abc import Iterator

from sitemodel.model import Page, Part
from sitemodel.tree import Iri, Kind, Node, Resource, Time, Value
from sitemodel.vocabulary import PREFIXES, RDF, SCHEMA, SM, XSD

DETAILS = ("outline", "concepts", "full")
"""Pages alone; their concept instances, menus, tables and facts too; their whole trees."""

KIND_CLASSES = {kind: SM + kind.value for kind in Kind} | {
    Kind.TABLE: SCHEMA + "Table",
    Kind.FACT: SCHEMA + "PropertyValue",
    Kind.ENTRY: SCHEMA + "SiteNavigationElement",
}
_CONCEPTUAL = frozenset((Kind.MENU, Kind.ENTRY, Kind.TABLE, Kind.CELL, Kind.FACT))
_OF_FULL_TREES = frozenset(SM + name for name in ("parent", "template", "guidePost"))
_LEFT_OUT = {
    "full": frozenset[str](),
    "concepts": _OF_FULL_TREES,
    "outline": _OF_FULL_TREES | {SM + "menu", SM + "crossReference", SCHEMA + "mainEntity"},
}
"""Properties of pages that name what a level does not write."""
# XML cannot hold these, and every format must give the same triples.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LOCAL_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)


def literal(text: str) -> str:
    if "\\" in text:
        text = text.replace("\\", "\\\\")
    if "\n" in text:
        text = text.replace("\n", "\\n")
    if not text.isprintable():
        text = _UNWRITABLE.sub("", text)
    if '"' in text:
        text = text.replace('"', '\\"')
    return f'"{text}"'


class _Terms(dict[str, str]):
    """Classes and properties as they are written, each followed by a space."""

    def __init__(self, prefixed: bool) -> None:
        self.prefixes = PREFIXES if prefixed else {}
        if prefixed:
            self[RDF + "type"] = "a "

    def __missing__(self, iri: str) -> str:
        self[iri] = f"<{iri}> "
        for prefix, namespace in self.prefixes.items():
            if iri.startswith(namespace) and _LOCAL_NAME.fullmatch(iri, len(namespace)):
                self[iri] = f"{prefix}:{iri.removeprefix(namespace)} "
        return self[iri]


class Writer:
    """Writes each part on its own, so that parts can be streamed, or written by other processes."""

    def __init__(self, turtle: bool = False, graph: str = "", detail: str = "full") -> None:
        self.turtle, self.detail = turtle, detail
        self.terms = terms = _Terms(turtle)
        self.stop = f" <{graph}> .\n" if graph else " .\n"
        self.a = terms[RDF + "type"]
        self.integer = "" if turtle else f'"^^<{XSD}integer>'
        self.quote = "" if turtle else '"'
        self._types: dict[Kind | tuple[str, ...], list[str]] = {}

    def preamble(self) -> str:
        return "".join(f"@prefix {p}: <{iri}> .\n" for p, iri in self.terms.prefixes.items())

    def write(self, part: Part) -> str:
        out: list[str] = []
        if isinstance(part, Page):
            self._page(part, out)
        else:
            self._resource(part, out)
        return "".join(out)

    def _describe(self, subject: str, pairs: list[str]) -> str:
        """`subject` ends in a space, and each pair is a property and its value."""
        between = " ;\n  " if self.turtle else self.stop + subject
        return subject + between.join(pairs) + self.stop

    def _resource(self, resource: Resource, out: list[str]) -> None:
        pairs = [self.a + self.terms[class_][:-1] for class_ in resource.classes]
        pairs += [
            self.terms[name] + self._value(value, out)
            for name, value in resource.properties
            if name not in _LEFT_OUT[self.detail]
        ]
        if pairs:
            out.append(self._describe(f"<{resource.iri}> ", pairs))

    def _value(self, value: Value, out: list[str]) -> str:
        if isinstance(value, str):
            return literal(value)
        if isinstance(value, Iri):
            return f"<{value.value}>"
        if isinstance(value, bool):
            return f'"{str(value).lower()}"^^{self.terms[XSD + "boolean"][:-1]}'
        if isinstance(value, int):
            return f"{self.quote}{value}{self.integer}"
        if isinstance(value, Time):
            datatype = "dateTime" if "T" in value.value else "date"
            return f"{literal(value.value)}^^{self.terms[XSD + datatype][:-1]}"
        if isinstance(value, Resource):
            self._resource(value, out)
            return f"<{value.iri}>"
        return f'"{value:f}"^^{self.terms[XSD + "decimal"][:-1]}'

    def _page(self, page: Page, out: list[str]) -> None:
        concepts = page.tree.concepts if page.tree else ()
        properties = [pair for pair in _page_properties(page) if pair[1] != ""]
        self._resource(Resource(page.url, (SCHEMA + "WebPage", *concepts), properties), out)
        if page.tree and self.detail != "outline":
            self._tree(page.url, page.tree, out)

    def _tree(self, url: str, root: Node, out: list[str]) -> None:
        # Nearly all statements come from this loop, so it spells out the common ones.
        terms, quote, integer, stop = self.terms, self.quote, self.integer, self.stop
        page, before, after = f"<{url}>", f"<{url}#n", "> "
        if self.turtle:
            out.append(f"@prefix page: {page} .\n@prefix n: {before}> .\n")
            page, before, after = "page:", "n:", " "
        parent_is, position_is = terms[SM + "parent"], terms[SCHEMA + "position"] + quote
        text_is, name_is = terms[SCHEMA + "text"], terms[SCHEMA + "name"]
        target_is, role_is, page_is = terms[SM + "target"], terms[SM + "role"], terms[SM + "page"]
        full, turtle, types, add = self.detail == "full", self.turtle, self._types, out.append
        and_ = " ;\n  "
        families = [(page, root)]
        for above, parent in families:
            shared = f"{parent_is}{above}"
            for position, node in enumerate(parent.children if full else _conceptual(parent), 1):
                subject = f"{before}{node.number}{after}"
                if not turtle:
                    and_ = stop + subject
                place = f"{position_is}{position}{integer}"
                pairs = [f"{subject}{shared}{and_}{place}{and_}{page_is}{page}"]
                key = node.concepts or node.kind
                pairs += types[key] if key in types else self._add_types(key)
                if node.concepts and node.kind in _CONCEPTUAL:
                    pairs += types[node.kind] if node.kind in types else self._add_types(node.kind)
                if node.text:
                    pairs.append(text_is + literal(node.text))
                if node.name:
                    pairs.append(name_is + literal(node.name))
                if node.target:
                    pairs.append(f"{target_is}<{node.target}>")
                if node.role:
                    pairs.append(f'{role_is}"{node.role}"')
                if node.properties:
                    for name, value in node.properties:
                        written = literal(value) if type(value) is str else self._value(value, out)
                        pairs.append(terms[name] + written)
                if node.children:
                    families.append((subject[:-1], node))
                add(and_.join(pairs))
                add(stop)

    def _add_types(self, key: Kind | tuple[str, ...]) -> list[str]:
        """Plain text has no class, and a concept stands in for the kind of partition."""
        classes = (
            key if isinstance(key, tuple) else () if key is Kind.TEXT else (KIND_CLASSES[key],)
        )
        self._types[key] = [self.a + self.terms[class_][:-1] for class_ in classes]
        return self._types[key]


def _page_properties(page: Page) -> Iterator[tuple[str, Value]]:
    yield SM + "status", page.status
    yield SM + "reason", page.reason
    yield SCHEMA + "name", page.title
    yield SCHEMA + "inLanguage", page.language
    for directive in page.robots:
        yield SM + "robots", directive
    for name, url in (("redirect", page.redirect), ("parentPage", page.parent)):
        if url:
            yield SM + name, Iri(url)
    yield from page.properties
    if page.tree:
        yield from page.tree.properties or ()


def _conceptual(parent: Node) -> Iterator[Node]:
    """The nearest descendants that the level "concepts" keeps."""
    for node in parent.children:
        if node.concepts or node.kind in _CONCEPTUAL:
            yield node
        else:
            yield from _conceptual(node)
