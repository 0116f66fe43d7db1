"""A scan to its partition tree: finders claim what they know, and repetition fills the rest."""

from sitemodel.page.facts import find_facts
from sitemodel.page.maintext import find_main_text
from sitemodel.page.menus import find_menus
from sitemodel.page.metadata import Metadata
from sitemodel.page.records import find_records
from sitemodel.page.scan import Scan
from sitemodel.page.tables import find_tables
from sitemodel.tree import Kind, Node


def partition(scan: Scan, metadata: Metadata) -> Node:
    roles: dict[int, str] = {}
    tables = find_tables(scan)
    main = find_main_text(scan, metadata, roles)
    menus = find_menus(scan)
    records = find_records(scan, main, roles)
    facts = find_facts(scan, tables)
    claims = [*([main] if main else []), *records, *tables, *menus, *facts]
    return Node(Kind.PAGE, children=claims)
