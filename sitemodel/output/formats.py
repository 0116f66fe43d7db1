"""The output formats, by file suffix."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from sitemodel.errors import SitemodelError
from sitemodel.model import Part
from sitemodel.output import jsonl, rdf
from sitemodel.output.statements import DETAILS
lazy from sitemodel.output.report import write_report

__all__ = ["DETAILS", "FORMATS", "Format", "format_of"]


@dataclass(frozen=True, slots=True)
class Format:
    suffix: str
    write: Callable[[Iterable[Part], BinaryIO, str], None]
    appendable: bool
    """Whether two files, one after the other, are still one valid file."""


def _write_report(parts: Iterable[Part], file: BinaryIO, detail: str) -> None:
    """Calls it by name, so that the report's code is imported only if a report is written."""
    write_report(parts, file, detail)


FORMATS = {
    format_.suffix: format_
    for format_ in (
        Format("ttl", rdf.write_turtle, True),
        Format("nt", rdf.write_triples, True),
        Format("nq", rdf.write_run_quads, True),
        Format("rdf", rdf.write_xml, False),
        Format("jsonld", rdf.write_json_ld, False),
        Format("jsonl", jsonl.write_records, True),
        Format("html", _write_report, False),
    )
}
_OTHER_NAMES = {
    "turtle": "ttl",
    "ntriples": "nt",
    "nquads": "nq",
    "xml": "rdf",
    "jsonlines": "jsonl",
    "json-ld": "jsonld",
    "htm": "html",
}


def format_of(name_or_path: str | os.PathLike[str]) -> Format:
    """The format with this name, or of a file with this suffix."""
    name = os.path.basename(name_or_path).rpartition(".")[2].lower()
    if format_ := FORMATS.get(_OTHER_NAMES.get(name, name)):
        return format_
    raise SitemodelError(f"unknown output format {name!r}; use one of: {', '.join(FORMATS)}")
