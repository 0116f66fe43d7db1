"""`sitemodel query`: SPARQL, or a named query, over a model file or a store."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

lazy from w3lib.encoding import html_to_unicode

from sitemodel.errors import SitemodelError
from sitemodel.model import Part
from sitemodel.output.rows import ROW_FORMATS, write_rows
from sitemodel.query.engine import Model
from sitemodel.query.named import named_queries
from sitemodel.store import STORE_VARIABLE
lazy from sitemodel.cli.stores import chosen_sites, open_chosen
lazy from sitemodel.site.stitch import describe_run, stitch
lazy from sitemodel.tree import Iri

_MODEL_SUFFIXES = (".ttl", ".nt", ".nq", ".rdf", ".jsonld")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (FILE... | --store FILE|URL) QUERY [ARGUMENT] [--format FORMAT]"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "named queries:\n" + "\n".join(
        f"  {f'{query.name} {query.argument}':24}{query.summary}"
        for query in named_queries().values()
    )
    parser.add_argument(
        "words", nargs="+", metavar="QUERY", help="SPARQL, a .rq file, or a named query"
    )
    parser.add_argument("--store", metavar="FILE|URL", help="ask the current models and history")
    parser.add_argument("--site", metavar="URL", help="only this site of the store")
    parser.add_argument("--format", choices=ROW_FORMATS, default="table")


def run(options: argparse.Namespace) -> int:
    words, files = list(options.words), []
    while len(words) > 1 and (
        words[0].lower().endswith(_MODEL_SUFFIXES) or os.path.isfile(words[0])
    ):
        files.append(Path(words.pop(0)))
    if not files and not options.store and not os.environ.get(STORE_VARIABLE):
        raise SitemodelError("give a model file or --store, and then the query")
    sparql, is_named = _sparql(words[0], " ".join(words[1:]))
    model = Model()
    model.ask(sparql)  # a mistake in the query should not wait for a large model
    for file in files:
        model.load_file(file)
    if options.store or not files:
        model.load_parts(_stored_parts(options), "concepts" if is_named else "full")
    write_rows(*model.ask(sparql), sys.stdout, options.format)
    return 0


def _sparql(query: str, argument: str) -> tuple[str, bool]:
    known = named_queries()
    if named := known.get(query.lower().replace("_", "-")):
        return named.sparql(argument), True
    if query.lower().endswith((".rq", ".sparql")):
        return html_to_unicode(None, Path(query).read_bytes())[1], False
    if argument or (len(query.split()) == 1 and "{" not in query):
        raise SitemodelError(
            f"{query!r} is no named query; give SPARQL in quotes or one of: {', '.join(known)}"
        )
    return query, False


def _stored_parts(options: argparse.Namespace) -> Iterator[Part]:
    with open_chosen(options) as store:
        for site in chosen_sites(store, options):
            snapshot = store.latest(site)
            model = stitch(snapshot, snapshot.run)
            yield from model.parts()
            for run in store.runs(site):
                if run.started != snapshot.run.started:
                    yield describe_run(run, Iri(model.url + "#site"))
            yield from store.history_parts(site)
