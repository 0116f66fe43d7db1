"""`changes` and `prune`."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from pyoxigraph import RdfFormat, parse

from sitemodel.cli import main
from sitemodel.model import EMPTY, Page
from sitemodel.semantics.turtle import shipped_terms
from sitemodel.vocabulary import SM
from tests.monitoring.portals import SITE, listing, publish, story, texts

OTHER = "https://other.test/"


@pytest.fixture
def changes(file_store, capsys):
    publish(file_store, 0, listing("abc", blocks={"a": "Top", "b": "Top"}, menu=["World"]))
    publish(file_store, 1, listing("z", OTHER), site=OTHER)
    publish(file_store, 2, listing("Ba", titles={"a": "=1+1"}, blocks={"a": "Top"}, menu=["Arts"]))
    publish(file_store, 3, Page(SITE, EMPTY))

    def run(*arguments, status=0):
        assert main(["changes", "--store", file_store.name, *arguments]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_events_of_all_sites_in_order_of_time(changes):
    rows = [json.loads(line) for line in changes("--format", "jsonl").splitlines()]
    assert [(row["time"], row["event"], row["url"], row["page"]) for row in rows[3:6]] == [
        ("2026-03-01T06:00:00Z", "section-added", SITE + "world/", SITE),
        ("2026-03-01T07:00:00Z", "entered", SITE + "z", OTHER),
        ("2026-03-01T08:00:00Z", "promoted", SITE + "b", SITE),
    ]
    left = next(row for row in rows if row["event"] == "left")
    assert (left["headline"], left["rank"], left["last_seen"]) == ("Story c", 3, rows[0]["time"])


def test_selecting_events(changes):
    chosen = changes("--site", "PAPER.test", "--since", "2026-03-01T07:00", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(chosen)))
    kinds = "promoted moved retitled left section-added section-removed flagged"
    assert [row["event"] for row in rows] == kinds.split()
    assert (rows[2]["headline"], rows[2]["previous"]) == ("'=1+1", "Story a")
    assert changes("--event", "retitled").splitlines()[2].endswith("=1+1 (was Story a)")
    assert changes("--since", "1h ago", "--format", "jsonl") == ""


def test_history_as_a_named_graph_for_each_run(changes, file_store):
    quads = list(parse(changes("--format", "nq", "--site", SITE), RdfFormat.N_QUADS))
    runs = {run.iri for run in file_store.runs(SITE)}
    assert {quad.graph_name.value for quad in quads} == runs | {SITE + "#model"}
    assert {q.graph_name.value for q in quads if q.object.value == SM + "Run"} == runs
    used = {term.value for quad in quads for term in quad if term.value.startswith(SM)}
    assert used <= shipped_terms()


def test_mistakes_get_one_line(changes):
    assert "has no run of https://third.test/; it has" in changes("--site", "third.test", status=1)
    assert "'01/02/2026' is not a time" in changes("--since", "01/02/2026", status=1)


def test_prune(file_store, capsys):
    now = datetime.now(UTC)
    publish(file_store, now - timedelta(days=40), story("old"))
    publish(file_store, now, story("new"))
    assert main(["prune", "--store", file_store.name]) == 1
    assert main(["prune", "--store", file_store.name, "--keep", "30d"]) == 0
    assert capsys.readouterr().out.splitlines()[2].split() == [SITE, "1", "0"]
    assert list(texts(file_store.latest(SITE))) == ["new"]
