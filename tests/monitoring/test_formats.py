"""A store of each released format must open, whole, in every later version.

When the format changes, add its file with `python -m tests.monitoring.test_formats`.
Never make an existing one again.
"""

import gzip
import tempfile
from pathlib import Path

import pytest
from msgspec import msgpack, structs
from sqlalchemy import select

from sitemodel.analysis import Analysis
from sitemodel.demo.portal import load_portal
from sitemodel.model import Fetch, Page, Run
from sitemodel.semantics.ontology import load_ontology
from sitemodel.semantics.views import article
from sitemodel.site.stitch import stitch
from sitemodel.store import open_store, schema
from sitemodel.store.codec import decode_page, expand, unpack
from sitemodel.store.database import Database
from sitemodel.store.history import Listing, Revision
from sitemodel.tree import Node
from tests.monitoring.portals import SITE, events, hour, listing, publish

FOLDER = Path(__file__).parent / "formats"


@pytest.fixture(params=range(1, schema.FORMAT + 1))
def saved(request, tmp_path):
    path = tmp_path / "saved.db"
    path.write_bytes(gzip.decompress((FOLDER / f"{request.param}.db.gz").read_bytes()))
    return path


def holds(now, then):
    """Whether all that was stored is still there. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) >= len(then) and all(map(holds, now, then, strict=False))
    return now == then


def test_no_stored_field_is_dropped(saved):
    database = Database(saved, create=False)
    readers = [
        (schema.pages.c.head, decode_page),
        (schema.trees.c.tree, lambda data: unpack(data, Node)),
        (schema.runs.c.record, lambda data: unpack(data, Run)),
        (schema.listings.c.state, lambda data: unpack(data, Listing)),
        (schema.revisions.c.revision, lambda data: unpack(data, Revision)),
    ]
    for column, read in readers:
        rows = database.read(select(column))
        assert rows
        for (data,) in rows:
            again = msgpack.encode(read(data))
            assert holds(msgpack.decode(again), msgpack.decode(expand(data))), column
    database.close()


def test_the_model_is_remade_and_the_history_goes_on(saved):
    with open_store(saved) as store:
        latest = store.latest(SITE)
        pages = [part for part in stitch(latest, latest.run).parts() if isinstance(part, Page)]
        stories = [page for page in pages if page.is_article]
        assert len(stories) > 5
        assert all(page.parent and article(page).body for page in stories)
        assert {"entered", "demoted"} <= {event.split()[0] for event in events(store, 1)}
        publish(store, 2, listing("abcdefghijklmnopqrstuvwxyz"))
        assert {event.split()[0] for event in events(store, 2)} == {"entered", "left"}


def save_this_format():
    portal, ontology = load_portal(), load_ontology()
    stories = portal.story
    with tempfile.TemporaryDirectory() as folder:
        with open_store(path := Path(folder, "store.db")) as store:
            for at, portal.story in enumerate([stories[1:], stories[:-1]]):
                pages = [Page(SITE + "missing", "HTTP 404")]
                for address, html in portal.pages().items():
                    analysis = Analysis.begin(html, SITE + address[1:])
                    analysis.survey()
                    analysis.partition(ontology)
                    analysis.label(ontology)
                    pages.append(structs.replace(analysis.page, fetch=Fetch(hour(at), "etag")))
                publish(store, at, *pages)
        with open(FOLDER / f"{schema.FORMAT}.db.gz", "xb") as file:
            file.write(gzip.compress(path.read_bytes(), mtime=0))


if __name__ == "__main__":
    save_this_format()
