"""What the commands that read a store have in common."""

import argparse
import os

from sitemodel.errors import SitemodelError
from sitemodel.store import STORE_VARIABLE, open_store
from sitemodel.store.archive import Store


def add_store_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--store", metavar="FILE|URL", help=f"the store; by default, ${STORE_VARIABLE}"
    )
    parser.add_argument("--site", metavar="URL", help="only the site with this start address")


def open_chosen(options: argparse.Namespace) -> Store:
    if not (location := options.store or os.environ.get(STORE_VARIABLE)):
        raise SitemodelError(f"name the store with --store or {STORE_VARIABLE}")
    return open_store(location, create=False)


def chosen_sites(store: Store, options: argparse.Namespace) -> list[str]:
    return [store.start_of(options.site)] if options.site else store.sites()
