"""`sitemodel query`, on a crawl of the example portal."""

import csv
import io
import json
import subprocess
import sys

import pytest

from sitemodel.cli import main
from sitemodel.demo.portal import load_portal
from sitemodel.demo.server import serve
from sitemodel.query.named import named_queries
from tests.trees import annotate

FERRY = "Night ferry returns after six years"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Three runs into one store: the portal, the portal with a new lead story, and nothing."""
    folder, portal = tmp_path_factory.mktemp("query"), load_portal()
    pages = portal.pages()
    with serve(pages.get) as url:
        command = [sys.executable, "-m", "sitemodel", "crawl", url, "-a", "store=news.db"]
        command += ["-s", "DOWNLOAD_DELAY=0", "-s", "AUTOTHROTTLE_ENABLED=0"]
        subprocess.run([*command, "-O", "site.ttl", "-O", "site.nq"], cwd=folder, check=True)
        portal.story.insert(2, portal.story.pop(0))
        pages.update(portal.pages())
        subprocess.run([*command, "-O", "second.nt"], cwd=folder, check=True)
        pages.clear()
        assert subprocess.run([*command, "-O", "third.nt"], cwd=folder).returncode
    return folder


@pytest.fixture
def ask(folder, capsys, monkeypatch):
    monkeypatch.chdir(folder)

    def rows(*arguments):
        assert main(["query", *arguments, "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    return rows


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize("file", ["site.ttl", "site.nq"])
def test_lead_stories(ask, file):
    rows = ask(file, "lead-stories")
    assert column(rows, "rank") == list(range(1, 11))
    assert rows[0]["headline"] == FERRY


def test_new_articles(ask):
    assert len(ask("site.ttl", "new-articles")) == 13
    rows = ask("site.ttl", "new-articles", "2026-05-14")
    assert column(rows, "section") == ["Local", "Business"]


def test_mentions_takes_its_word_as_text(ask):
    assert column(ask("site.ttl", "mentions", "FERRY"), "headline") == [FERRY]
    assert ask("site.ttl", "mentions", '")) } #\\') == []


def test_sections_and_their_articles(ask):
    parents = {row["section"]: row["parent"] for row in ask("site.ttl", "sections")}
    assert (parents["Shipping"], parents["Sport"]) == ("Business", "The Harbour Gazette")
    assert len(ask("site.ttl", "articles-under", "business")) == 4


def test_topics(ask):
    shares = {row["topic"]: (row["stories"], row["share"]) for row in ask("site.ttl", "topics")}
    assert (shares["Sports"], shares["Business"]) == ((3, 23), (4, 31))


def test_a_store_has_history_and_failed_runs(ask):
    rows = ask("--store", "news.db", "history", "night ferry")
    front = [(row["event"], row["rank"]) for row in rows if row["page"].count("/") == 3]
    assert (front[0], front[-1][1]) == (("entered", 1), 3)
    assert column(ask("--store", "news.db", "failed-runs"), "status") == ["failed"]
    assert ask("--store", "news.db", "lead-stories")[2]["headline"] == FERRY
    assert ask("site.ttl", "failed-pages") == []


def test_sparql_needs_no_prefixes(ask):
    assert ask("site.ttl", "SELECT (COUNT(*) AS ?n) { ?a a news:DetailedNews }") == [{"n": 13}]
    assert ask("site.ttl", "ASK { ?t a schema:Table }") == [{"answer": True}]


def test_page_text_in_a_csv_is_no_formula(tmp_path, capsys):
    (tmp_path / "p.nt").write_text(annotate("<p>=1+1</p>").serialize("nt"), "utf-8")
    main(["query", str(tmp_path / "p.nt"), "SELECT ?t { ?n schema:text ?t }", "--format", "csv"])
    assert list(csv.reader(io.StringIO(capsys.readouterr().out))) == [["t"], ["'=1+1"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["site.ttl", "SELECT nothing"], "not valid SPARQL"),
        (["site.ttl", "leads"], ", ".join(named_queries())),
        (["site.ttl", "mentions"], "mentions needs a WORD"),
        (["site.ttl", "new-articles", "01/02/2026"], "is not a day such as"),
        (["missing.ttl", "sections"], "missing.ttl"),
        (["news.db", "sections"], "--store"),
        (["sections"], "give a model file or --store"),
    ],
)
def test_a_mistake_gets_one_line(ask, capsys, arguments, cause):
    assert main(["query", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
