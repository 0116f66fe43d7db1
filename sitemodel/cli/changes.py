"""`sitemodel changes`: the history of a store, as rows or as named graphs."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime

from sitemodel.cli.stores import add_store_arguments, chosen_sites, open_chosen
from sitemodel.errors import SitemodelError
from sitemodel.monitor.times import format_moment, parse_moment
from sitemodel.output.rows import ROW_FORMATS, Cell, write_rows
from sitemodel.store.archive import Store
from sitemodel.store.history import Change, Event, Revision
lazy from sitemodel.output.rdf import write_quads

COLUMNS = (
    *("event", "url", "page", "time", "site", "headline", "rank", "major", "category"),
    *("previous_rank", "previous", "first_seen", "last_seen", "note"),
)
TABLE_COLUMNS = ("time", "event", "page", "rank", "url", "summary")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_store_arguments(parser)
    parser.add_argument(
        "--since", metavar="TIME", help="such as 2026-03-01T09:30 (UTC), or 6h for six hours ago"
    )
    parser.add_argument(
        "--event",
        action="append",
        type=str.lower,
        choices=[event.value for event in Event],
        help="only events of this kind; may be repeated",
    )
    parser.add_argument(
        "--format",
        default="table",
        type=str.lower,
        choices=[*ROW_FORMATS, "nq"],
        help="nq is RDF, with a named graph for each run (default: table)",
    )


def run(options: argparse.Namespace) -> int:
    if options.format == "nq" and options.event:
        raise SitemodelError("--event selects rows; the format nq writes whole runs")
    since = parse_moment(options.since) if options.since else None
    with open_chosen(options) as store:
        if options.format == "nq":
            _write_graphs(store, chosen_sites(store, options), since)
            return 0
        columns = TABLE_COLUMNS if options.format == "table" else COLUMNS
        records = _records(store.revisions(options.site, since), options.event or list(Event))
        rows = ([record.get(column) for column in columns] for record in records)
        write_rows(columns, rows, sys.stdout, options.format)
    return 0


def _write_graphs(store: Store, sites: list[str], since: datetime | None) -> None:
    for site in sites:
        for run in reversed(store.runs(site)):
            if since is None or run.started >= since:
                write_quads(store.run_parts(site, run), sys.stdout.buffer, run.iri)
        write_quads(store.placement_parts(site), sys.stdout.buffer, store.model_graph(site))


def _records(
    revisions: Iterable[tuple[str, Revision]], events: list[str]
) -> Iterator[dict[str, Cell]]:
    for site, revision in revisions:
        context = {"site": site, "page": revision.page, "time": format_moment(revision.time)}
        yield from (_record(each) | context for each in revision.changes if each.event in events)


def _record(change: Change) -> dict[str, Cell]:
    record: dict[str, Cell] = {
        "event": change.event.value,
        "url": change.url,
        "previous": change.previous or None,
        "previous_rank": change.previous_rank or None,
        "note": change.note or None,
        "summary": change.note,
    }
    if placement := change.placement:
        was = change.previous or (change.previous_rank and f"at {change.previous_rank}")
        record |= {
            "headline": placement.headline,
            "rank": placement.rank,
            "major": placement.major,
            "category": placement.category or None,
            "first_seen": format_moment(placement.first_seen),
            "last_seen": format_moment(placement.last_seen) if placement.last_seen else None,
            "summary": f"{placement.headline} (was {was})" if was else placement.headline,
        }
    return record
