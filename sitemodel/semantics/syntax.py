"""Turns the statements about one rule into a `Rule`, or says what is wrong with them."""

import re
from dataclasses import replace

from pyoxigraph import Literal, NamedNode

from sitemodel.errors import SitemodelError
from sitemodel.semantics.rules import FEATURES, Field, Rule, Selector, Tests
from sitemodel.semantics.turtle import Statements, Term, short
from sitemodel.tree import Kind
from sitemodel.urls import site_of, typed_url
from sitemodel.vocabulary import RDFS, SM
lazy from sitemodel.semantics.selectors import fault_of

_TESTS = (
    "pattern minLength maxLength linked heading minLinkDensity maxLinkDensity minPosition "
    "maxPosition"
)
_RULE_TERMS = f"{_TESTS} on priority field contains atLeast inMainText propagate css xpath site"
_FIELD_TERMS = f"{_TESTS} property feature css xpath optional address"
_KINDS = {SM + kind.value: kind for kind in Kind}


def read_rule(statements: Statements, concept: Term, subject: Term) -> Rule:
    """The rule `subject` of a concept."""
    reader = _Reader(statements, concept, subject, "rule", _RULE_TERMS)
    selector = reader.selector()
    kinds = []
    for iri in reader.iris("on"):
        if iri not in _KINDS:
            known = ", ".join(map(short, _KINDS))
            raise reader.error(f"sm:on is {short(iri)}, but must be one of {known}")
        kinds.append(_KINDS[iri])
    fields = [
        _read_field(_Reader(statements, concept, field, "field", _FIELD_TERMS), selector)
        for field in statements.objects(subject, SM + "field")
    ]
    # Triples have no order. Pieces go to the strictest field first.
    fields.sort(key=lambda field: (field.optional, *_laxity(field.tests), repr(field)))
    rule = Rule(
        "",
        concept.value,
        tuple(kinds),
        reader.number("priority", 0),
        tuple(fields),
        reader.tests(),
        tuple(reader.iris("contains")),
        reader.number("atLeast", 1),
        reader.truth("inMainText"),
        reader.truth("propagate") is not False,
        selector,
        reader.sites(),
    )
    if not (kinds or selector or fields or rule.tests or rule.contains):
        raise reader.error("a rule is empty; it needs sm:on, sm:field, sm:css or sm:xpath")
    labels = sorted(label.value for label in statements.objects(subject, RDFS + "label"))
    how = labels[0] if labels else selector.query if selector else f"priority {rule.priority}"
    return replace(rule, name=f"{short(concept.value)} rule: {how}")


def read_exclusion(statements: Statements, owner: Term, subject: Term) -> Rule:
    reader = _Reader(statements, owner, subject, "exclusion", "css xpath site")
    if not (selector := reader.selector()):
        raise reader.error("sm:exclude needs sm:css or sm:xpath")
    return Rule("", "", (), selector=selector, sites=reader.sites())


def _laxity(tests: Tests | None) -> tuple[bool, bool, bool, int]:
    tests = tests or Tests()
    return (tests.pattern is None, not tests.heading, not tests.linked, -tests.min_length)


def _read_field(reader: _Reader, rule_selector: Selector | None) -> Field:
    feature, selector = reader.text("feature"), reader.selector()
    if feature and feature not in FEATURES:
        raise reader.error(f"unknown feature {feature!r}; there are {', '.join(sorted(FEATURES))}")
    if selector and not rule_selector:
        raise reader.error("a field has a selector, so its rule needs one too")
    properties = reader.iris("property")
    if len(properties) > 1:
        raise reader.error("a field has more than one sm:property")
    return Field(
        properties[0] if properties else "",
        f"selected {selector.query}" if selector else feature,
        selector,
        reader.tests(),
        bool(reader.truth("optional")),
        bool(reader.truth("address")),
    )


class _Reader:
    def __init__(
        self, statements: Statements, concept: Term, subject: Term, what: str, terms: str
    ) -> None:
        self.statements, self.concept, self.subject = statements, concept, subject
        if isinstance(subject, Literal):
            raise self.error(f"a {what} is written [ ... ], not as the text {subject.value!r}")
        for predicate in statements.about.get(subject, ()):
            if predicate.startswith(SM) and predicate.removeprefix(SM) not in terms.split():
                raise self.error(f"{short(predicate)} has no meaning in a {what}")

    def error(self, cause: str) -> SitemodelError:
        return self.statements.error(self.concept, cause)

    def iris(self, name: str) -> list[str]:
        values = self.statements.objects(self.subject, SM + name)
        if not all(isinstance(value, NamedNode) for value in values):
            raise self.error(f"sm:{name} takes a term, without quotation marks")
        return sorted({value.value for value in values})

    def texts(self, name: str) -> list[str]:
        values = self.statements.objects(self.subject, SM + name)
        if not all(isinstance(value, Literal) for value in values):
            raise self.error(f"sm:{name} takes a literal value")
        return sorted({value.value for value in values})

    def text(self, name: str) -> str:
        texts = self.texts(name)
        if len(texts) > 1:
            raise self.error(f"sm:{name} is given more than once")
        return texts[0] if texts else ""

    def number[Number: (int, float)](self, name: str, default: Number) -> Number:
        text = self.text(name)
        try:
            return type(default)(text or default)
        except ValueError:
            whole = "whole " if isinstance(default, int) else ""
            raise self.error(f"sm:{name} must be a {whole}number, not {text!r}") from None

    def truth(self, name: str) -> bool | None:
        text = self.text(name).lower()
        if text not in ("", "true", "false"):
            raise self.error(f"sm:{name} must be true or false, not {text!r}")
        return text == "true" if text else None

    def sites(self) -> tuple[str, ...]:
        try:
            return tuple(site_of(typed_url(site)) for site in self.texts("site"))
        except SitemodelError as error:
            raise self.error(f"sm:site: {error}") from None

    def tests(self) -> Tests | None:
        pattern = self.text("pattern")
        try:
            compiled = re.compile(pattern) if pattern else None
        except (re.error, OverflowError, RecursionError) as error:
            raise self.error(f"sm:pattern {pattern!r} is no regular expression: {error}") from None
        tests = Tests(
            compiled,
            self.number("minLength", 0),
            self.number("maxLength", 0) or None,
            self.truth("linked"),
            self.truth("heading"),
            self.number("minLinkDensity", 0.0),
            self.number("maxLinkDensity", 1.0),
            self.number("minPosition", 0.0),
            self.number("maxPosition", 1.0),
        )
        return None if tests == Tests() else tests

    def selector(self) -> Selector | None:
        css, xpath = self.text("css"), self.text("xpath")
        if css and xpath:
            raise self.error("give sm:css or sm:xpath, not both")
        if not css and not xpath:
            return None
        selector = Selector(css or xpath, bool(css))
        if fault := fault_of(selector):
            raise self.error(f"the selector {selector.query!r} is not valid: {fault}")
        return selector
