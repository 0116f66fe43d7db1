"""What a site repeats from page to page is written once, on the first page that has it."""

from collections.abc import Iterator

from sitemodel.model import Page
from sitemodel.page.survey import fingerprint
from sitemodel.site.census import MIN_REPEATS, Repeats
from sitemodel.site.clues import BODY
from sitemodel.site.folding import main_text, set_property
from sitemodel.tree import Iri, Kind, Node, Resource, Value, node_iri
from sitemodel.vocabulary import SCHEMA, SKOS, SM

_LINE_SHARE = 0.6
_MIN_OWN_TEXT = 0.2
"""An article that is nearly all shared text has no template to tell apart."""
_MAX_MENUS = 2_000
_WHOLES = frozenset((Kind.MAIN, Kind.MENU, Kind.RECORD, Kind.TABLE))


class Template:
    """Prunes pages in the order in which they are written."""

    def __init__(self, repeats: Repeats) -> None:
        self._parts = repeats.template_parts()
        self._lines = repeats.lines.at_least(max(MIN_REPEATS, _LINE_SHARE * repeats.articles))
        self._written: dict[int, Iri] = {}
        self._menus: dict[int, Iri] = {}
        self._site_menu: tuple[Iri, set[tuple[str, str]]] | None = None

    def clean_article(self, page: Page) -> None:
        """Take the template's lines out of the body. They stay in the tree, marked."""
        if not page.survey or self._lines.keys().isdisjoint(page.survey.lines):
            return
        if not (page.tree and page.is_article and (main := main_text(page.tree))):
            return
        lines = main.string(BODY).split("\n")
        shared = {line for line in lines if fingerprint(line) in self._lines}
        own = [line for line in lines if line not in shared]
        if sum(map(len, own)) >= _MIN_OWN_TEXT * sum(map(len, lines)):
            set_property(main, BODY, "\n".join(own))
            for node in main.walk():
                if node.text in shared:
                    node.role = "template"

    def prune(self, page: Page, is_later: bool = False) -> list[Node]:
        """Replace the parts that are written already by references, and return them.

        A later page's nodes are about to be renumbered, so nothing may refer to them.
        """
        if not page.tree or not page.survey:
            return []
        parts = {n: part for n, part in page.survey.parts.items() if part in self._parts}
        removed: list[Node] = []
        references: dict[Iri, None] = {}
        stack = [page.tree] if parts else []
        while stack:
            parent = stack.pop()
            kept = []
            for node in parent.children:
                part = parts.get(node.number)
                if part is not None and (written := self._written.get(part)):
                    if not written.value.startswith(page.url + "#"):
                        references[written] = None
                        removed.append(node)
                        continue
                elif part is not None and not is_later:
                    self._written[part] = Iri(node_iri(page.url, node.number))
                kept.append(node)
                if node.children and node.kind not in _WHOLES:
                    stack.append(node)
            parent.children = kept
        page.properties += ((SM + "template", iri) for iri in references)
        return removed

    def share_menu(self, page: Page) -> tuple[Node | None, bool]:
        """Point the page at its menu. Returns the menu, and whether it stays on this page."""
        tree = page.tree
        menu = next((n for n in tree.children if n.kind is Kind.MENU), None) if tree else None
        if not tree or not menu:
            return None, False
        entries = [(node.name, node.target) for node in menu.walk()]
        written = self._written_menu(page, entries)
        if written:
            tree.children = [node for node in tree.children if node is not menu]
        own = Iri(node_iri(page.url, menu.number))
        if not written and len(self._menus) < _MAX_MENUS:
            self._menus[fingerprint(str(entries))] = own
            self._site_menu = self._site_menu or (own, set(entries))
        page.properties.append((SM + "menu", written or own))
        return menu, not written

    def _written_menu(self, page: Page, entries: list[tuple[str, str]]) -> Iri | None:
        if self._site_menu:
            iri, known = self._site_menu
            # On each page, the entry for that page may be unlinked, or be the only one missing.
            odd = [entry for entry in entries if entry not in known and entry[1]]
            if all(
                target == page.url or target == iri.value.partition("#")[0] for _, target in odd
            ):
                return iri
        return self._menus.get(fingerprint(str(entries)))


def concept_scheme(page: Page, menu: Node, site: Iri) -> Iterator[Resource]:
    """A site's menu in SKOS."""
    scheme = Iri(page.url + "#sections")

    def concept(entry: Node) -> Iri:
        return Iri(f"{page.url}#section-{entry.number}")

    about: list[tuple[str, Value]] = [
        (SKOS + "prefLabel", page.site_name or page.title or page.url),
        (SCHEMA + "isPartOf", site),
        (SM + "menu", Iri(node_iri(page.url, menu.number))),
        *((SKOS + "hasTopConcept", concept(entry)) for entry in menu.children),
    ]
    yield Resource(scheme.value, (SKOS + "ConceptScheme",), about)
    for parent in menu.walk():
        above = ("topConceptOf", scheme) if parent is menu else ("broader", concept(parent))
        for entry in parent.children:
            about = [
                (SKOS + "prefLabel", entry.name),
                (SKOS + "inScheme", scheme),
                (SKOS + above[0], above[1]),
                *((SKOS + "narrower", concept(inner)) for inner in entry.children),
                *((SKOS + "closeMatch", topic) for topic in entry.values(SCHEMA + "about")),
            ]
            if entry.target:
                about.append((SCHEMA + "url", Iri(entry.target)))
            yield Resource(concept(entry).value, (SKOS + "Concept",), about)
