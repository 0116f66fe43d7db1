"""Reads an ontology's Turtle files into statements that can be looked up, with checks."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse
from w3lib.encoding import html_to_unicode

from sitemodel.errors import OntologyError
from sitemodel.vocabulary import PREFIXES, RDF, SM

Term = NamedNode | BlankNode | Literal

SHIPPED = ("news", "shop")
DEFAULT = "news"
_IMPORTS = "http://www.w3.org/2002/07/owl#imports"
_OURS = "urn:sitemodel:"


class Statements:
    """The statements of an ontology and of all that it imports."""

    def __init__(self, name: str) -> None:
        self.about: dict[Term, dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
        self.source = name
        self.texts: dict[str, str] = {}
        self._own: list[tuple[Term, str, Term]] = []
        if name.lower() in SHIPPED:
            self._import(name.lower())
        else:
            self._read_users(Path(name).expanduser())

    def objects(self, subject: Term, predicate: str) -> list[Term]:
        return self.about.get(subject, {}).get(predicate, [])

    def having(self, predicate: str) -> Iterator[Term]:
        return (subject for subject, facts in self.about.items() if predicate in facts)

    def error(self, subject: Term, cause: str) -> OntologyError:
        """An error that names the file, and the concept that `subject` is or belongs to."""
        owners: dict[Term, Term] = {
            value: owner for owner, _, value in self._own if isinstance(value, BlankNode)
        }
        while subject in owners:
            subject = owners.pop(subject)
        where = f"{short(subject.value)}: " if isinstance(subject, NamedNode) else ""
        return OntologyError(f"{self.source}: {where}{cause}")

    def _read_users(self, path: Path) -> None:
        try:
            text = html_to_unicode(None, path.read_bytes())[1]
            self._own = self._add(str(path), text, path.resolve().as_uri())
        except OSError as error:
            names = ", ".join(SHIPPED)
            raise OntologyError(
                f"{path}: {error.strerror}; an ontology is a Turtle file or one of: {names}"
            ) from None
        except (SyntaxError, ValueError) as error:
            cause = " ".join(str(error.args[0]).split())
            raise OntologyError(f"{path}: not valid Turtle: {cause}") from None
        for subject, predicate, value in self._own:
            for iri in (_iri(subject), predicate, _iri(value)):
                self._check_term(subject, iri)
        if (
            not any(predicate.startswith(SM) for _, predicate, _ in self._own)
            and len(self.texts) == 1
        ):
            raise OntologyError(f"{path}: it has no sm:keyword, sm:rule or sm:exclude ({SM})")
        # A file that only leaves parts out is a mend to the default ontology.
        if not any(self.having(SM + "rule")) and not any(self.having(SM + "keyword")):
            self._import(DEFAULT)

    def _check_term(self, subject: Term, iri: str) -> None:
        """Refuse an unknown term of ours, and bring in a shipped ontology whose terms are used."""
        ours = iri.startswith(_OURS) and "#" in iri
        declared = not iri.startswith(SM) and ours and self.objects(NamedNode(iri), RDF + "type")
        if ours and not declared and iri not in shipped_terms():
            close = get_close_matches(short(iri), map(short, sorted(shipped_terms())), 1, 0.75)
            advice = f"; did you mean {close[0]}?" if close else ""
            raise self.error(subject, f"unknown term {short(iri)}{advice}")
        name = iri.removeprefix(_OURS).partition("#")[0]
        if iri.startswith(_OURS) and name in SHIPPED:
            self._import(name)

    def _import(self, name: str) -> None:
        if name not in self.texts:
            for _, predicate, value in self._add(name, _shipped_text(name)):
                if predicate == _IMPORTS and value.value != _OURS + "core":
                    self._import(value.value.removeprefix(_OURS))

    def _add(self, name: str, text: str, base: str | None = None) -> list[tuple[Term, str, Term]]:
        self.texts[name] = text
        added: list[tuple[Term, str, Term]] = []
        for subject, predicate, value, _ in parse(
            text, RdfFormat.TURTLE, base_iri=base, rename_blank_nodes=True
        ):
            if isinstance(subject, Term) and isinstance(value, Term):
                self.about[subject][predicate.value].append(value)
                added.append((subject, predicate.value, value))
        return added


def _iri(term: Term) -> str:
    return term.value if isinstance(term, NamedNode) else ""


def _shipped_text(name: str) -> str:
    return (files("ontologies") / f"{name}.ttl").read_text(encoding="utf-8")


@cache
def shipped_terms() -> frozenset[str]:
    """Every term that `ontologies/` defines."""
    shipped = (file for file in files("ontologies").iterdir() if file.name.endswith(".ttl"))
    quads = (quad for file in shipped for quad in parse(file.read_bytes(), RdfFormat.TURTLE))
    return frozenset(
        iri
        for quad in quads
        if quad.predicate.value == RDF + "type"
        and (iri := str(quad.subject)[1:-1]).startswith(_OURS)
    )


def short(iri: str) -> str:
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return f"<{iri}>"
