"""`sitemodel push`: from a store into a triple store."""

import argparse

from sitemodel.cli.stores import add_store_arguments, chosen_sites, open_chosen
from sitemodel.monitor.graphstore import RETRIES, push
from sitemodel.monitor.service import Service
from sitemodel.output.formats import DETAILS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("endpoint", help="such as http://localhost:7878/store")
    add_store_arguments(parser)
    parser.add_argument(
        "--detail",
        choices=DETAILS,
        default="full",
        help="how much of each page to send (default: full)",
    )
    parser.add_argument(
        "--again", action="store_true", help="also send the runs that the endpoint already has"
    )
    parser.add_argument(
        "--retries", type=int, default=RETRIES, help=f"for each request (default: {RETRIES})"
    )


def run(options: argparse.Namespace) -> int:
    endpoint, retries = Service(options.endpoint), max(options.retries, 0)
    with open_chosen(options) as store:
        for site in chosen_sites(store, options):
            print(*push(store, site, endpoint, options.detail, options.again, retries), sep="\n")
    return 0
