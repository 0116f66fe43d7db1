import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from sitemodel.errors import SitemodelError
from sitemodel.model import REDIRECTED, WALLED, Fetch, Page
from sitemodel.store import open_store, schema
from sitemodel.store.codec import encode_page
from sitemodel.store.database import Database
from tests.monitoring.portals import (
    PASSWORD,
    SITE,
    begin,
    events,
    hour,
    listing,
    publish,
    story,
    texts,
)


def count(location, table):
    with closing(Database(location, create=False)) as database:
        return database.read(select(func.count()).select_from(table))[0][0]


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_pages_come_back_whole_and_in_order_of_address(store):
    names = ["B", "a", "_", "a-b", "a/b", "x" * 5000, *map(str, range(150))]
    pages = [story(name, f"Brücke \0 {name}") for name in names]
    publish(store, 0, *pages[:3], *map(encode_page, pages[3:]))
    latest = store.latest("www.paper.test/index.html")
    assert list(latest.pages()) == sorted(pages, key=lambda page: page.url)
    assert not any(page.tree for page in latest.pages(trees=False))
    assert latest.page(pages[5].url).tree.children[0].text.endswith("xxx")
    assert latest.page(SITE + "missing") is None
    assert store.sites() == [SITE]


def test_a_page_added_twice_keeps_its_last_form(store):
    recording = begin(store, 0, story("a", "first"))
    recording.flush()
    recording.add(story("a", "second"))
    assert recording.page(SITE + "a").tree.children[0].text == "second"
    assert texts(recording) == {"a": "second"}


def test_a_run_is_the_whole_current_model(store):
    publish(store, 0, story("gone", "old"), story("edited", "old"), story("same", "old"))
    publish(store, 0, Page("https://other.test/"), site="other.test")
    recording = begin(store, 1, story("edited", "new"), story("new", "new"))
    assert recording.previous(SITE + "new") is None
    assert recording.previous(SITE + "same").fetch.etag == "first"
    recording.keep(SITE + "same", Fetch(hour(1), etag="second"))
    assert [page.url[len(SITE) :] for page in recording.visited()] == ["edited", "new", "same"]
    whole = {"gone": "old", "edited": "new", "same": "old", "new": "new"}
    assert texts(recording) == whole
    assert "new" not in texts(store.latest(SITE))
    recording.finish()
    assert texts(recording) == texts(store.latest(SITE)) == whole
    assert begin(store, 2).previous(SITE + "same").fetch.etag == "second"


def test_labels_of_another_ontology_are_not_reused(store):
    publish(store, 0, story("a"))
    assert store.begin(SITE, "shop").previous(SITE + "a") is None


@pytest.mark.parametrize("status", ["HTTP 404", WALLED, REDIRECTED])
def test_a_failure_leaves_the_last_good_copy(file_store, status):
    publish(file_store, 0, story("a", "good"))
    for at in 1, 2, 3:
        publish(file_store, at, Page(SITE + "a", status), Page(SITE + "b", status))
    assert texts(file_store.latest(SITE)) == {"a": "good", "b": status}
    assert status in file_store.latest(SITE).page(SITE + "a").reason
    mended = begin(file_store, 4)
    mended.keep(SITE + "a", Fetch(hour(4)))
    assert mended.page(SITE + "a").reason == ""


def test_the_current_model_belongs_to_the_last_run_that_did_not_fail(store):
    good = publish(store, 0, listing("a"))
    failed = begin(store, 1, Page(SITE, "HTTP 503"))
    failed.run.status = "failed"
    failed.finish()
    assert store.latest(SITE).run == good
    assert store.runs(SITE) == [failed.run, good]


def test_resuming_takes_the_run_from_its_former_process(store):
    assert not store.begin(SITE, "shop", resume=True).resumed
    first = begin(store, 0, story("a"))
    first.flush()
    second = store.begin(SITE, "news", resume=True)
    assert second.resumed
    assert second.run.started == hour(0)
    assert [page.url for page in second.visited()] == [SITE + "a"]
    first.add(story("b"))
    with pytest.raises(SitemodelError, match="taken over"):
        first.finish()
    second.finish()
    assert list(texts(store.latest(SITE))) == ["a"]


def test_an_overtaken_run_is_not_resumed(store):
    begin(store, 0, story("a")).flush()
    publish(store, 1, story("b"))
    assert not store.begin(SITE, "news", resume=True).resumed


def test_runs_alone_do_not_fill_the_store(store, location):
    for at in range(8):
        publish(store, at, listing("ab"), story("a"), story("b"))
    assert count(location, schema.pages) == count(location, schema.trees) == 2 * 3
    assert count(location, schema.revisions) == 1


def test_a_dead_run_is_cleared_away_once_overtaken(store, location, monkeypatch):
    dead = begin(store, 0, story("a"))
    dead.flush()
    monkeypatch.setattr("sitemodel.store.retention.ABANDONED_AFTER", timedelta(0))
    publish(store, 1, story("b"))
    assert count(location, schema.pages) == count(location, schema.trees) == 1
    with pytest.raises(SitemodelError, match="given up"):
        dead.finish()


def test_a_reader_outlasts_one_run_and_is_told_if_more_pass_it(store):
    publish(store, 0, story("a", "0"))
    reader = store.latest(SITE)
    publish(store, 1, story("a", "1"))
    assert texts(reader) == {"a": "0"}
    publish(store, 2, story("a", "2"))
    with pytest.raises(SitemodelError, match="replaced pages"):
        texts(reader)


def test_pruning_takes_only_what_is_older_than_asked(store, location):
    publish(store, days_ago(100), listing("ab"), story("a"), story("b"))
    publish(store, days_ago(20), listing("cb"), story("c"))
    recording = begin(store, days_ago(10), listing("db"), story("d"))
    recording.keep(SITE + "b")
    recording.flush()
    assert store.prune(SITE, pages=timedelta(days=30)) == (0, 0, True)
    recording.finish()
    assert store.prune(SITE) == (0, 0, False)
    assert store.prune(SITE, pages=timedelta(days=30)) == (1, 0, False)
    assert list(texts(store.latest(SITE))) == ["", "b", "c", "d"]
    assert store.prune(SITE, history=timedelta(days=15)) == (0, 2, False)
    assert events(store) == ["entered d", "left c"]

    store.prune(SITE, timedelta(0), timedelta(0))
    assert texts(store.latest(SITE))["b"] == "Once upon a time."
    assert [count(location, t) for t in (schema.pages, schema.trees, schema.runs)] == [3, 3, 1]
    publish(store, days_ago(0), listing("db"))
    assert events(store) == []


def test_a_temporary_store_keeps_no_history(tmp_path):
    with open_store(tmp_path / "scratch.db", temporary=True) as store:
        publish(store, 0, listing("ab"))
        assert list(store.history_parts(SITE)) == []
        assert texts(store.latest(SITE)) == {"": "Story a"}


@pytest.mark.parametrize("content", [b"x", b"@prefix a: <b> .\n" * 99, None])
def test_a_file_that_is_no_store_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "other"
    if content:
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as other:
            other.execute("CREATE TABLE accounts (name)")
    before = path.read_bytes()
    with pytest.raises(SitemodelError, match=r"other is not a sitemodel store$"):
        open_store(path)
    assert path.read_bytes() == before


def test_reading_makes_no_store(tmp_path):
    with pytest.raises(SitemodelError, match="there is no store at"):
        open_store(tmp_path / "typo.db", create=False)
    with pytest.raises(SitemodelError, match="is a folder"):
        open_store(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("form", ["{}", " {} ", "sqlite:///{}", "file://{}"])
def test_spellings_of_a_file(tmp_path, form):
    path = tmp_path / "new folder" / "bär@2.db"
    open_store(form.format(path)).close()
    assert path.exists()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda url: url.replace("monitor", "nobody"),
        lambda url: url + "_missing",
        lambda url: url + "?no_such_option=1",
        lambda url: url.replace("postgresql", "mysql"),
        lambda url: url.replace("://", ":/"),
        lambda url: url.replace("postgresql://", ""),
        lambda url: url.replace("monitor:", "monitor:p@"),
        lambda url: url.replace("@", "/"),
        lambda url: f"host=127.0.0.1 password={PASSWORD}",
    ],
)
def test_no_error_shows_a_password(postgres, mistake):
    with pytest.raises(SitemodelError) as caught:
        open_store(mistake(postgres))
    assert PASSWORD not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_migration_is_applied_whole_or_not_at_all(location, monkeypatch):
    with open_store(location) as store:
        publish(store, 0, listing("a"))
    today = schema.FORMAT

    def add_column(connection):
        connection.exec_driver_sql("ALTER TABLE sitemodel_sites ADD COLUMN colour TEXT")

    with monkeypatch.context() as future:
        future.setattr(schema, "FORMAT", today + 2)
        # The second step fails, and the first must be undone or it could not run again.
        future.setattr(schema, "MIGRATIONS", {today: add_column, today + 1: add_column})
        with pytest.raises(SitemodelError, match="colour"):
            open_store(location)
        future.setitem(schema.MIGRATIONS, today + 1, lambda connection: None)
        for _ in range(2):
            with open_store(location) as store:
                assert events(store) == ["entered a"]
    with pytest.raises(SitemodelError, match=f"has format {today + 2}.*upgrade"):
        open_store(location)


def test_every_earlier_format_has_its_step():
    assert sorted(schema.MIGRATIONS) == list(range(1, schema.FORMAT))
