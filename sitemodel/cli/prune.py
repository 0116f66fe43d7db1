"""`sitemodel prune`: bound what a store keeps."""

import argparse
import sys

from sitemodel.cli.stores import add_store_arguments, chosen_sites, open_chosen
from sitemodel.errors import SitemodelError
from sitemodel.monitor.times import parse_duration
from sitemodel.output.rows import write_rows

COLUMNS = ("site", "pages deleted", "revisions deleted", "note")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_store_arguments(parser)
    parser.add_argument(
        "--keep", metavar="AGE", help="delete pages that no run has met for so long, such as 90d"
    )
    parser.add_argument("--keep-history", metavar="AGE", help="delete history older than this")


def run(options: argparse.Namespace) -> int:
    if not (options.keep or options.keep_history):
        raise SitemodelError("say what to keep, with --keep or --keep-history")
    ages = [parse_duration(age) if age else None for age in (options.keep, options.keep_history)]
    with open_chosen(options) as store:
        rows = []
        for site in chosen_sites(store, options):
            pages, revisions, busy = store.prune(site, *ages)
            rows.append((site, pages, revisions, "pages kept: a run is under way" if busy else ""))
    write_rows(COLUMNS, rows, sys.stdout, "table")
    return 0
