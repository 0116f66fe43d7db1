"""Loads a model into memory and answers SPARQL with rows of plain values."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pyoxigraph as ox

from sitemodel.errors import SitemodelError
from sitemodel.model import Part
from sitemodel.output.rows import Cell, Row
from sitemodel.output.statements import Writer
from sitemodel.vocabulary import PREFIXES, XSD


class Model:
    def __init__(self) -> None:
        self._store = ox.Store()

    def load_file(self, path: Path) -> None:
        if not (syntax := ox.RdfFormat.from_extension(path.suffix[1:].lower())):
            raise SitemodelError(f"{path}: give a .ttl, .nt, .nq, .rdf or .jsonld file, or --store")
        try:
            with path.open("rb") as file:
                self._store.bulk_load(file, syntax)
        except SyntaxError as error:
            raise SitemodelError(f"{path}: not valid {syntax.name}: {error.msg}") from None

    def load_parts(self, parts: Iterable[Part], detail: str) -> None:
        writer = Writer(detail=detail)
        texts = (writer.write(part) for part in parts)
        quads = (ox.parse(text, ox.RdfFormat.N_TRIPLES, lenient=True) for text in texts)
        self._store.bulk_extend(chain.from_iterable(quads))

    def ask(self, sparql: str) -> tuple[list[str], Iterator[Row]]:
        """The columns and rows of the answer. Our prefixes need no declaration."""
        try:
            answer = self._store.query(sparql, prefixes=PREFIXES, use_default_graph_as_union=True)
        except SyntaxError as error:
            cause = " ".join(str(error.msg).split()).partition(": expected")[0]
            raise SitemodelError(f"the query is not valid SPARQL: {cause}") from None
        if isinstance(answer, ox.QueryBoolean):
            return ["answer"], iter([[bool(answer)]])
        if isinstance(answer, ox.QueryTriples):
            return ["subject", "predicate", "object"], ([*map(_plain, each)] for each in answer)
        variables = answer.variables
        rows = ([_plain(solution[variable]) for variable in variables] for solution in answer)
        return [variable.value for variable in variables], rows


def _plain(term: object) -> Cell:
    if isinstance(term, ox.Literal):
        datatype = term.datatype.value.removeprefix(XSD)
        if datatype == "integer" and term.value.lstrip("-").isdecimal():
            return int(term.value)
        return term.value == "true" if datatype == "boolean" else term.value
    if isinstance(term, ox.NamedNode):
        return term.value
    return None if term is None else str(term)
