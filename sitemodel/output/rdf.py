"""Streams a model in each RDF syntax."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from pyoxigraph import RdfFormat, parse, serialize

from sitemodel.model import Page, Part
from sitemodel.output.statements import Writer
from sitemodel.vocabulary import PREFIXES, SM


def write_triples(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    _write(Writer(detail=detail), parts, file)


def write_turtle(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    _write(Writer(turtle=True, detail=detail), parts, file)


def write_quads(
    parts: Iterable[Part], file: BinaryIO, graph_iri: str, detail: str = "full"
) -> None:
    _write(Writer(graph=graph_iri, detail=detail), parts, file)


def write_run_quads(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    """N-Quads in the graph named by the run, which precedes the pages; else by the first page."""
    parts, head, graph = iter(parts), [], ""
    for part in parts:
        head.append(part)
        if isinstance(part, Page) or SM + "Run" in part.classes:
            graph = part.url if isinstance(part, Page) else part.iri
            break
    write_quads(chain(head, parts), file, graph, detail)


def write_xml(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    _convert(parts, file, detail, RdfFormat.RDF_XML)


def write_json_ld(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    _convert(parts, file, detail, RdfFormat.JSON_LD)


def page_text(page: Page, turtle: bool, detail: str) -> str:
    """One page as N-Triples or Turtle, without the trip through bytes."""
    writer = Writer(turtle, detail=detail)
    return writer.preamble() + writer.write(page)


def _write(writer: Writer, parts: Iterable[Part], file: BinaryIO) -> None:
    file.write(writer.preamble().encode())
    for part in parts:
        file.write(writer.write(part).encode())


def _convert(parts: Iterable[Part], file: BinaryIO, detail: str, syntax: RdfFormat) -> None:
    writer = Writer(detail=detail)
    quads = (parse(writer.write(part), RdfFormat.N_TRIPLES, lenient=True) for part in parts)
    serialize(chain.from_iterable(quads), file, syntax, prefixes=PREFIXES)
