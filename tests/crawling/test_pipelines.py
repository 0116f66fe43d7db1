"""The pipelines beside a user's own, and in a user's own Scrapy project."""

import json
import re
import sys

import pytest

from sitemodel.settings import ITEM_PIPELINES
from tests.crawling.pages import portal
from tests.loopback import ROOT

OWN_PIPELINE = """
import os
from scrapy.exceptions import DropItem
from sitemodel.analysis import Analysis

class Meddler:
    async def process_item(self, item):
        if item["url"].endswith("/health/"):
            raise DropItem("not wanted")
        if item["url"].endswith("/sport/"):
            raise ValueError("a fault of the user's")
        if (page := await item.page()).is_article:
            print(item["url"], len(list(page.tree.walk())))
        return item

partition, crawler = Analysis.partition, os.getpid()

def faulty(self, ontology):
    if self.page.url.endswith("/story/1"):
        raise ZeroDivisionError
    if self.page.url.endswith("/story/2") and os.getpid() != crawler:
        os._exit(1)
    partition(self, ontology)

Analysis.partition = faulty
"""


@pytest.mark.parametrize("workers", [0, 1, 2])
def test_a_fault_in_a_stage_a_pipeline_or_a_worker_costs_one_page(serve, crawl, tmp_path, workers):
    if workers and sys.platform != "linux":
        pytest.skip("only a forked worker inherits the fault")
    (tmp_path / "own.py").write_text(OWN_PIPELINE)
    site = serve(portal(stories=8))
    settings = {
        "ITEM_PIPELINES": json.dumps(ITEM_PIPELINES | {"own.Meddler": 250}),
        "SITEMODEL_WORKERS": workers,
    }
    done = crawl(site, settings=settings)
    faults = {"/health/": "dropped", "/sport/": "error", "/story/1": "error"}
    faults |= {"/story/2": "error"} if workers else {}
    assert done.statuses == dict.fromkeys(site.pages, "ok") | faults
    assert done.code == 0
    sizes = [int(line.split()[1]) for line in done.stdout.splitlines()]
    assert len(sizes) == 23 - bool(workers)
    assert min(sizes) > 5


def test_the_documented_project_works(serve, crawl, tmp_path):
    site = serve(portal(stories=3))
    manual = (ROOT / "docs/crawling.md").read_text()
    files = dict(re.findall(r"```python\n# myproject/(\S+)\n(.*?)```", manual, re.DOTALL))
    (tmp_path / "myproject/spiders").mkdir(parents=True)
    files["settings.py"] += "SPIDER_MODULES = ['myproject.spiders.paper']\n"
    files["settings.py"] += "TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False\n"
    for name, text in files.items():
        (tmp_path / "myproject" / name).write_text(text.replace("https://example.org/", site.url))
    done = crawl(
        site,
        "-Oitems.jl",
        program=("-m", "scrapy", "crawl", "paper"),
        start=None,
        env={"SCRAPY_SETTINGS_MODULE": "myproject.settings"},
    )
    assert "Traceback" not in done.stderr
    assert done.ok == set(site.pages)
    assert done.model.run == ("complete", "")
    assert done.model.parents[site.url + "story/4"] == site.url + "health/"
    assert len(done.model.select("SELECT ?n { ?n a news:DetailedNews }")) == 9
    items = [json.loads(line) for line in (tmp_path / "items.jl").read_text().splitlines()]
    assert {"url": site.url, "status": "ok"} in items
    assert {"title": "Health"} in items
    assert not list(tmp_path.glob("sitemodel-*"))


def test_scrapys_other_commands_work_in_the_project(serve, crawl):
    site = serve(portal())
    done = crawl(site, site.url, program=("-m", "scrapy", "fetch"), start=None, output=None)
    assert (done.code, done.stdout.strip()) == (0, site.pages["/"])
