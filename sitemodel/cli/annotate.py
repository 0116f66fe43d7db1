"""`sitemodel annotate`: the analysis of a crawl, on pages that are already saved."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

lazy from rich.console import Console
lazy from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

from sitemodel.errors import SitemodelError
from sitemodel.model import OK, Page
from sitemodel.output.counts import counts_line
from sitemodel.output.formats import DETAILS, format_of
from sitemodel.output.plain import tree_lines
from sitemodel.output.replace import replacing
from sitemodel.output.rows import printable
from sitemodel.saved.inputs import read_inputs
from sitemodel.saved.pool import analyse_all
from sitemodel.saved.sites import stitch_sites
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import SiteModel
from sitemodel.store import open_store
from sitemodel.store.codec import EncodedPage, decode_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="an HTML file, a mirrored folder, a WARC archive, or - for standard input",
    )
    parser.add_argument("--url", help="the address of the one page, or of the folder")
    parser.add_argument(
        "-O",
        dest="outputs",
        action="append",
        default=[],
        metavar="FILE",
        help="write the model here, in the format of its suffix; without it, print the trees",
    )
    parser.add_argument("--ontology", default="news", metavar="NAME|FILE")
    parser.add_argument("--detail", choices=DETAILS, default="full")


def run(options: argparse.Namespace) -> int:
    formats = {Path(output): format_of(output) for output in options.outputs}
    load_ontology(options.ontology)
    damage: list[str] = []

    def damaged(message: str) -> None:
        damage.append(message)
        _say(message)

    statuses: Counter[str] = Counter()
    inputs = read_inputs(options.inputs, options.url, damaged)
    pages = _counted(analyse_all(inputs, options.ontology), statuses, show=bool(formats))
    if not formats:
        for page in pages:
            _print_tree(decode_page(page.head, page.tree))
        _require_a_page(statuses)
        return 0
    with (
        tempfile.TemporaryDirectory() as folder,
        open_store(Path(folder, "pages.db"), temporary=True) as store,
    ):
        models = stitch_sites(pages, store, options.ontology)
        _require_a_page(statuses)
        for model in models if damage else ():
            model.run.status, model.run.reason = "partial", f"damaged records: {len(damage)}"
        for path, format_ in formats.items():
            with replacing(path) as file:
                parts = chain.from_iterable(model.parts() for model in models)
                format_.write(parts, file, options.detail)
    _say(f"{_totals(models)}; wrote {', '.join(options.outputs)}")
    return 0


def _counted(
    pages: Iterable[EncodedPage], statuses: Counter[str], show: bool
) -> Iterator[EncodedPage]:
    if show and sys.stderr.isatty():
        columns = (SpinnerColumn(), "{task.completed:,.0f} pages", TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            yield from _counted(progress.track(pages), statuses, False)
        return
    for page in pages:
        statuses[page.status] += 1
        yield page


def _require_a_page(statuses: Counter[str]) -> None:
    if not statuses[OK]:
        found = ", ".join(f"{count} {status}" for status, count in statuses.items())
        raise SitemodelError(f"no page could be analysed: {found or 'the input holds no HTML'}")


def _print_tree(page: Page) -> None:
    print(*tree_lines(page), sep="\n", end="\n\n")


def _totals(models: list[SiteModel]) -> str:
    totals: Counter[str] = Counter()
    for model in models:
        totals.update(model.run.counts)
    return f"{len(models):,} sites, " * (len(models) > 1) + counts_line(totals)


def _say(message: str) -> None:
    print(f"sitemodel: {printable(message)}", file=sys.stderr)
