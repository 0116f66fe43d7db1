"""Labels a partition tree bottom-up, as an ontology directs (the annotation paper, section 2.2)."""

from itertools import groupby

from sitemodel.page.scan import Scan
from sitemodel.page.structure.analyze import leading_label
from sitemodel.page.xpaths import XPaths
from sitemodel.semantics.ontology import Ontology
from sitemodel.semantics.rules import CHOSEN_BY, Properties, Rule, target_of
from sitemodel.tree import Iri, Kind, Node
from sitemodel.urls import site_of
from sitemodel.vocabulary import SCHEMA, SM

LABELLED_BY = SM + "labelledBy"
XPATH = SCHEMA + "xpath"

_STRUCTURAL = {
    "value": SCHEMA + "value",
    **{
        name: SM + name
        for name in "columnHeader rowHeader row column rowSpan columnSpan header".split()
    },
}
"""The properties of cells and facts, which are the same under any ontology."""
_OWN = {SCHEMA + "name": "name", SM + "target": "target"}
"""Properties that every node has a place for, which a field fills instead of adding a second."""
_CARDS = frozenset((Kind.RECORD, Kind.ITEM))
_LED_BY_LABEL = frozenset((Kind.GROUP, Kind.ITEM, Kind.LIST))
_REGROUPED = frozenset((Kind.PAGE, Kind.GROUP, Kind.SECTION, Kind.BLOCK, Kind.MAIN, Kind.LIST))
_UNLABELLED = frozenset((Kind.LINK, Kind.HEADING, Kind.TEXT))


def label(tree: Node, scan: Scan, ontology: Ontology, language: str = "") -> None:
    """Give each partition its concepts, their properties, and its number."""
    _Labeller(scan, ontology, language).visit(tree, False)
    _finish(tree, 0)


def _finish(parent: Node, number: int) -> int:
    """Number the nodes below, and clear what only the analysis needed. Returns the last number."""
    for node in parent.children:
        node.number = number = number + 1
        node.start = node.end = node.element = node.shape = 0
        node.features = None
        if node.children:
            number = _finish(node, number)
    return number


class _Labeller:
    def __init__(self, scan: Scan, ontology: Ontology, language: str) -> None:
        self.scan, self.ontology, self.language = scan, ontology, language
        site = site_of(scan.url)
        self.rules = {
            kind: [rule for rule in rules if rule.applies_to(site)]
            for kind, rules in ontology.rules.items()
        }
        self.xpaths = XPaths(scan)
        self.instances: list[tuple[str, ...]] = []
        """The classes of each instance so far, so that a subtree's are a slice."""
        self.matched: dict[int, Rule] = {}
        self.regroups = any(rule.contains for rule in self.rules.get(Kind.LIST, ()))

    def visit(self, node: Node, in_main: bool) -> None:
        first, kind = len(self.instances), node.kind
        if node.children:
            inside, rules = in_main or kind is Kind.MAIN, self.rules
            for child in node.children:
                if child.children or child.features or child.name or child.kind in rules:
                    self.visit(child, inside)
            if len(self.instances) > first and len(node.children) > 1:
                if self.matched:
                    self._propagate(node.children)
                if self.regroups and kind in _REGROUPED:
                    self._regroup(node, inside)
        if node.features and (kind is Kind.CELL or kind is Kind.FACT):
            node.properties = [
                (_STRUCTURAL[name], each)
                for name, value in node.features.items()
                if name in _STRUCTURAL
                for each in (value if isinstance(value, list) else (value,))
            ]
        if kind in self.rules or self.ontology.selections:
            self._apply_rules(node, first, in_main)
        if (node.name or kind in _LED_BY_LABEL) and kind not in _UNLABELLED:
            self._apply_keywords(node)

    def _apply_rules(self, node: Node, first: int, in_main: bool) -> None:
        rules = self.rules.get(node.kind, [])
        if node.features and isinstance(at := node.features.get(CHOSEN_BY), int):
            chosen = self.ontology.selections[at]
            if (found := chosen.read_fields(node, self.scan)) is not None and chosen.accepts(
                node, self.scan
            ):
                self._assign(
                    node, chosen.concept, chosen.name, self._completed(node, chosen, found)
                )
                return
        for rule in rules:
            if rule.in_main_text is not None and rule.in_main_text != in_main:
                continue
            if rule.contains and not self._contains(rule, first):
                continue
            found = rule.read_fields(node, self.scan)
            if found is not None and rule.accepts(node, self.scan):
                if rule.priority >= 0:
                    found = self._completed(node, rule, found)
                self._assign(node, rule.concept, rule.name, found)
                if rule.propagate:
                    self.matched[id(node)] = rule
                return

    def _completed(self, node: Node, chosen: Rule, found: Properties) -> Properties:
        """A user's rule for a shipped concept need not repeat all of the shipped rule's fields."""
        for rule in self.rules.get(node.kind, ()):
            if rule.concept == chosen.concept and rule.priority < 0:
                given = {name for name, _ in found}
                usual = rule.read_fields(node, self.scan, lenient=True) or []
                return found + [pair for pair in usual if pair[0] not in given]
        return found

    def _contains(self, rule: Rule, first: int) -> bool:
        below = self.instances[first:]
        return all(
            sum([concept in classes for classes in below]) >= rule.at_least
            for concept in rule.contains
        )

    def _propagate(self, siblings: list[Node]) -> None:
        """A concept that half the siblings of one structural type have spreads to the rest."""
        families: dict[int, list[Node]] = {}
        for node in siblings:
            families.setdefault(node.shape, []).append(node)
        for family in families.values():
            rules = [self.matched[id(node)] for node in family if id(node) in self.matched]
            if not rules or len(rules) == len(family):
                continue
            rule = max(dict.fromkeys(rules), key=rules.count)
            if 2 * rules.count(rule) < len(family):
                continue
            for node in family:
                if not any(inner.concepts for inner in node.walk()):
                    found = rule.read_fields(node, self.scan, lenient=True) or []
                    self._assign(node, rule.concept, f"{rule.name}, by propagation", found)

    def _regroup(self, parent: Node, in_main: bool) -> None:
        """Semantic types stand in for structural ones: a concept's instances form a list."""
        children: list[Node] = []
        for concepts, members in groupby(parent.children, lambda node: node.concepts[:1]):
            run = list(members)
            whole_list = parent.kind is Kind.LIST and len(run) == len(parent.children)
            if concepts and len(run) > 1 and not whole_list:
                gathered = Node(Kind.LIST, run[0].start, run[-1].end, -1, children=run)
                first = len(self.instances)
                self.instances += [node.concepts for node in run]
                self._apply_rules(gathered, first, in_main)
                del self.instances[first : first + len(run)]
                if gathered.concepts:
                    run = [gathered]
            children += run
        parent.children = children

    def _apply_keywords(self, node: Node) -> None:
        if not (name := node.name or leading_label(node)):
            return
        for keyword in self.ontology.keywords.match(name, self.language):
            required = self.ontology.refines[keyword.concept]
            if required.isdisjoint(node.concepts) and required:
                if node.kind is Kind.ENTRY:
                    about = (SCHEMA + "about", Iri(keyword.concept))
                    node.properties = [*(node.properties or ()), about]
            elif keyword.concept not in node.concepts:
                node.name = name
                tag = keyword.language and f"@{keyword.language}"
                self._assign(node, keyword.concept, f'keyword "{keyword.word}"{tag}', [])

    def _assign(self, node: Node, concept: str, reason: str, found: Properties) -> None:
        classes = self.ontology.classes[concept]
        for name, value in found:
            if name in _OWN:
                found = [pair for pair in found if pair[0] != name]
                setattr(node, _OWN[name], value.value if isinstance(value, Iri) else str(value))
        found.append((LABELLED_BY, reason))
        if node.concepts:
            node.concepts = tuple(dict.fromkeys(node.concepts + classes))
        else:
            node.concepts = classes
            if not node.target and node.kind in _CARDS and (target := target_of(node, self.scan)):
                node.target = target.value
            element = node.element
            if element < 0:
                element = self.scan.enclosing(node.start, node.end)
            found.append((XPATH, self.xpaths.of(element)))
        node.properties = node.properties + found if node.properties else found
        self.instances.append(classes)
