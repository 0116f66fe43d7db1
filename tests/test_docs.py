"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sitemodel.demo.portal import load_portal
from sitemodel.demo.server import serve
from sitemodel.semantics.ontology import load_ontology
from tests.test_annotate_command import warc_record

ROOT = Path(__file__).parent.parent
PAGES = load_portal().pages()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def shell(script, folder):
    commands = "".join(
        f'{name}() {{ "{sys.executable}" -m {name} "$@"; }}\n' for name in ("sitemodel", "scrapy")
    )
    env = os.environ | {"no_proxy": "127.0.0.1,localhost", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["bash", "-ec", commands + script], cwd=folder, env=env, text=True, stdout=-1, stderr=-2
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def portal():
    with serve(PAGES.get) as url:
        yield url


def test_the_readmes_crawl(portal, tmp_path):
    command = blocks("README.md", "sh")[0].splitlines()[0].partition("&& ")[2]
    (tmp_path / "scrapy.cfg").write_bytes((ROOT / "scrapy.cfg").read_bytes())
    assert "13 articles" in shell(command.replace("https://example.org/", portal), tmp_path)
    assert "news:MajorHeadline" in (tmp_path / "site.ttl").read_text("utf-8")


def test_the_readme_shows_real_output(tmp_path):
    def steady(text):
        text = re.sub(r"127\.0\.0\.1:\d+|after [\d.]+ s|-{3,}|\bn:\d+", "", text)
        return " ".join(text.split())

    [session] = blocks("README.md", "console")
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        assert steady(shell(command, tmp_path)) == steady(shown)
    [placement] = blocks("README.md", "turtle")
    assert steady(placement) in steady((tmp_path / "demo.ttl").read_text("utf-8"))


def test_the_tutorial_and_the_queries(portal, tmp_path):
    (tmp_path / "mine.ttl").write_text(blocks("docs/tutorial.md", "turtle")[0], "utf-8")
    script = "".join(blocks("docs/tutorial.md", "sh")[1:])
    output = shell(script.replace("localhost:8642", portal + " -s DOWNLOAD_DELAY=0"), tmp_path)
    assert all(word in output for word in ("Sports,3", "18 minutes", "entered"))
    assert output.rstrip().endswith(tuple(story.title for story in load_portal().story[:4]))
    script = "".join(blocks("docs/queries.md", "sh")).replace("demo.ttl", "site.ttl")
    assert shell(script, tmp_path).count("Night ferry returns") >= 5


def test_the_saved_page_examples(tmp_path):
    (tmp_path / "example.org").mkdir()
    for name in ("front.html", "example.org/index.html"):
        (tmp_path / name).write_text(PAGES["/"], "utf-8")
    (tmp_path / "crawl.warc.gz").write_bytes(warc_record("https://example.org/", PAGES["/"], True))
    assert "MajorHeadline" in shell(blocks("docs/pages.md", "sh")[0], tmp_path)
    assert all(
        (tmp_path / name).stat().st_size for name in ("site.ttl", "site.html", "pages.jsonl")
    )
    names = {}
    exec(blocks("docs/pages.md", "python")[0], names)
    assert len(names["graph"]) > 100


def test_the_ontology_examples_load(tmp_path):
    for number, text in enumerate(blocks("docs/ontologies.md", "turtle")):
        (tmp_path / f"{number}.ttl").write_text(text, "utf-8")
        assert load_ontology(tmp_path / f"{number}.ttl").classes


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
