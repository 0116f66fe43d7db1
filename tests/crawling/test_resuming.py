"""With JOBDIR, a crawl that is stopped in any way goes on to the model of an unbroken one."""

import signal

import pytest

from tests.crawling.pages import links, portal
from tests.loopback import Reply, redirect

IN_FLIGHT = 4
SETTINGS = {"JOBDIR": "job", "CONCURRENT_REQUESTS": IN_FLIGHT, "RETRY_ENABLED": 0}


@pytest.fixture
def site(serve):
    pages = portal(stories=30, after='<a href="/more">More</a>')
    pages |= {"/more": redirect("/more/"), "/more/": links("/old", "/gone", "/broken")}
    pages |= {"/old": redirect("/story/7"), "/broken": Reply(status=500)}
    return serve(pages | {"/start": redirect("/")})


@pytest.mark.parametrize(
    "arguments", [{"max_pages": 0}, {"max_pages": 80, "store": "news.db"}], ids=["whole", "store"]
)
def test_a_crawl_killed_again_and_again_gives_the_same_model(site, launch, crawl, arguments):
    arguments = arguments | {"start": site.origin + "/start"}
    unbroken = crawl(site, **arguments | {"store": None}, settings={"RETRY_ENABLED": 0})
    expected, requests = unbroken.model.timeless(), site.asked.total()
    site.hits.clear()
    stops = {2: signal.SIGKILL, 15: signal.SIGKILL, 35: signal.SIGINT, 55: signal.SIGKILL}
    for count, number in stops.items():
        running = launch(site, settings=SETTINGS | {"DOWNLOAD_DELAY": 0.02}, **arguments)
        running.wait_until(lambda count=count: site.asked.total() >= count)
        running.process.send_signal(number)
        assert running.wait().code != 0
    done = crawl(site, settings=SETTINGS, output="resumed.nt", **arguments)
    assert done.model.timeless() == expected
    assert done.model.run == unbroken.model.run
    assert site.asked.total() <= requests + IN_FLIGHT * len(stops)


def test_a_larger_budget_goes_on_and_a_finished_job_starts_afresh(site, crawl):
    assert "same JOBDIR" in crawl(site, max_pages=20, settings=SETTINGS).stderr
    assert crawl(site, max_pages=0, settings=SETTINGS).model.run[0] == "complete"
    assert set(site.asked.values()) == {1}
    crawl(site, max_pages=1, settings=SETTINGS)
    assert site.asked["/"] == 2


def test_a_dead_start_is_not_remembered(site, crawl):
    front, site.pages["/"] = site.pages["/"], Reply(status=503)
    assert crawl(site, max_pages=3, settings=SETTINGS).code == 1
    site.pages["/"] = front
    assert len(crawl(site, max_pages=3, settings=SETTINGS).ok) == 3


def test_pages_lost_to_an_outage_are_tried_again(site, crawl):
    pages = dict(site.pages)
    site.pages |= {path: Reply(status=503) for path in pages if path.startswith("/story/")}
    assert crawl(site, settings=SETTINGS | {"SITEMODEL_BACKOFF": 0}).model.run[0] == "partial"
    site.pages = pages
    done = crawl(site, settings=SETTINGS)
    assert sum(path.startswith("/story/") for path in done.ok) == 90
    assert site.asked["/world/"] == 1
