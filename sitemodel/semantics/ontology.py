"""An ontology, checked and ready to label with."""

import hashlib
import os
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pyoxigraph import Literal, NamedNode

from sitemodel.semantics.keywords import Keywords
from sitemodel.semantics.rules import Rule
from sitemodel.semantics.syntax import read_exclusion, read_rule
from sitemodel.semantics.turtle import DEFAULT, Statements, Term, short
from sitemodel.tree import Kind
from sitemodel.vocabulary import RDF, RDFS, SM


@dataclass(slots=True)
class Ontology:
    digest: str
    """Differs when the files do, so that stored labels can be told to be stale."""
    classes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each concept, followed by its superclasses."""
    rules: dict[Kind, list[Rule]] = field(default_factory=dict)
    """The rules without a selector that apply to each kind of partition, best first."""
    selections: list[Rule] = field(default_factory=list)
    exclusions: list[Rule] = field(default_factory=list)
    keywords: Keywords = field(default_factory=Keywords)
    refines: dict[str, frozenset[str]] = field(default_factory=dict)
    """For a concept with keywords, its superclasses with rules. It types only their instances."""


def load_ontology(name: str | os.PathLike[str] = DEFAULT) -> Ontology:
    """A shipped ontology by name, or a Turtle file. Raises `OntologyError`."""
    name = os.fspath(name).strip()
    path = os.path.expanduser(name)
    stat = os.stat(path) if os.path.isfile(path) else None
    return _load(name, stat and (stat.st_ino, stat.st_mtime_ns, stat.st_size))


@lru_cache(maxsize=8)
def _load(name: str, _version: object) -> Ontology:
    statements = Statements(name)
    ontology = Ontology(hashlib.sha256("".join(statements.texts.values()).encode()).hexdigest())
    concepts = _concepts(statements)
    for concept in concepts:
        ontology.classes[concept.value] = _classes(statements, concept)
    rules = [
        read_rule(statements, concept, subject)
        for concept in concepts
        for subject in statements.objects(concept, SM + "rule")
    ]
    rules.sort(key=lambda rule: (-rule.priority, rule.concept, repr(rule)))
    _add_rules(ontology, rules, statements)
    ruled = {rule.concept for rule in rules}
    for concept in concepts:
        ontology.refines[concept.value] = frozenset(ontology.classes[concept.value][1:]) & ruled
        for keyword in statements.objects(concept, SM + "keyword"):
            if not isinstance(keyword, Literal) or not ontology.keywords.add(
                concept.value, keyword.value, keyword.language or ""
            ):
                raise statements.error(concept, f"the keyword {keyword} is not a word in quotes")
    ontology.exclusions = [
        read_exclusion(statements, owner, subject)
        for owner in statements.having(SM + "exclude")
        for subject in statements.objects(owner, SM + "exclude")
    ]
    return ontology


def _concepts(statements: Statements) -> list[NamedNode]:
    declared = NamedNode(SM + "Concept")
    concepts = []
    for subject, facts in statements.about.items():
        if declared in facts.get(RDF + "type", ()):
            if not isinstance(subject, NamedNode):
                raise statements.error(subject, "a concept needs an IRI of its own")
            for misplaced in facts.keys() - {SM + "rule", SM + "keyword", SM + "exclude"}:
                if misplaced.startswith(SM):
                    raise statements.error(subject, f"{short(misplaced)} belongs in an sm:rule")
            concepts.append(subject)
        elif SM + "rule" in facts or SM + "keyword" in facts:
            raise statements.error(subject, "it has a keyword or rule but is not `a sm:Concept`")
    return sorted(concepts, key=lambda concept: concept.value)


def _classes(statements: Statements, concept: NamedNode) -> tuple[str, ...]:
    found: list[Term] = [concept]
    for known in found:
        for above in sorted(statements.objects(known, RDFS + "subClassOf"), key=str):
            if above == concept:
                raise statements.error(concept, "it is a subclass of itself")
            if isinstance(above, NamedNode) and above not in found:
                found.append(above)
    return tuple(term.value for term in found)


def _add_rules(ontology: Ontology, rules: list[Rule], statements: Statements) -> None:
    known = {class_ for classes in ontology.classes.values() for class_ in classes}
    usual_kinds = {rule.concept: rule.kinds for rule in rules if rule.kinds}
    for rule in rules:
        for inner in rule.contains:
            if inner not in known:
                cause = f"sm:contains names {short(inner)}, which is no concept"
                raise statements.error(NamedNode(rule.concept), cause)
        if rule.selector:
            kinds = rule.kinds or usual_kinds.get(rule.concept, (Kind.GROUP,))
            ontology.selections.append(replace(rule, kinds=kinds))
            continue
        kinds = rule.kinds or (Kind.RECORD,)
        # An item that repetition found is a record too, though no finder measured its fields.
        for kind in dict.fromkeys((*kinds, Kind.ITEM) if Kind.RECORD in kinds else kinds):
            ontology.rules.setdefault(kind, []).append(rule)
