"""robots.txt, and slowing down when a site asks or suffers."""

import itertools
from email.utils import formatdate

import pytest
from scrapy.http import Headers

from sitemodel.crawl.politeness import retry_after
from tests.crawling.pages import links, portal, story
from tests.loopback import FULL_SPEED, Reply

# The server's threads note a request a little after it was sent, and later still under load.
SLACK = 0.5


def test_the_defaults_are_polite_and_robots_tags_are_recorded(serve, crawl):
    rules = (
        "\ufeffUser-agent: crawler\r\nDisallow: /\r\n\r\nUser-agent: SiteModel\r\nDisallow: /no\r\n"
    )
    tag = {"X-Robots-Tag": "NoArchive, max-snippet:20, otherbot: noindex, nofollow"}
    site = serve(
        {
            "/robots.txt": Reply(rules, headers={"Content-Type": "text/plain"}),
            "/": links(
                "/no", "/hop", "/a", head='<meta name="robots" content="noindex, nofollow">'
            ),
            "/hop": Reply(status=302, headers={"Location": "/no/2"}),
            "/a": Reply(story("a"), headers=tag),
        }
    )
    done = crawl(site, settings=dict.fromkeys(FULL_SPEED))
    assert set(site.asked) == {"/", "/hop", "/a"}
    assert done.statuses["/no"] == done.statuses["/no/2"] == "disallowed"
    assert all(hit.headers["User-Agent"].startswith("sitemodel/") for hit in site.hits)
    assert site.hits[-1].time - site.hits[0].time > 3 * 0.125 * SLACK
    assert set(done.model.select("SELECT ?p ?r { ?p sm:robots ?r }")) == {
        (site.url, "noindex"),
        (site.url, "nofollow"),
        (site.url + "a", "noarchive"),
        (site.url + "a", "max-snippet:20"),
    }


@pytest.mark.parametrize(
    ("robots", "reason"),
    [
        (Reply("User-agent: *\nDisallow: /"), "disallowed (by robots.txt)"),
        (Reply(status=503), "robots.txt answers HTTP 503"),
        (Reply("User-agent: *\nCrawl-delay: 86400"), "86400 seconds between requests"),
    ],
)
def test_a_refusal_by_robots_txt_fails_the_run(serve, crawl, robots, reason):
    site = serve(portal() | {"/robots.txt": robots})
    done = crawl(site)
    assert done.code == 1
    assert not site.asked
    assert done.model.run[0] == "failed"
    assert reason in done.model.run[1]


def test_robots_txt_can_be_ignored(serve, crawl):
    site = serve({"/": story("a"), "/robots.txt": "User-agent: *\nDisallow: /"})
    assert crawl(site, settings={"ROBOTSTXT_OBEY": 0}).ok == {"/"}
    assert len(site.hits) == 1


def test_crawl_delay_outlasts_autothrottle(serve, crawl):
    site = serve(otherwise=lambda request: story(request.path))
    site.pages |= {"/": links("/a", "/b", "/c"), "/robots.txt": "User-agent: *\nCrawl-delay: 1"}
    crawl(site, settings={"AUTOTHROTTLE_ENABLED": 1, "AUTOTHROTTLE_START_DELAY": 0})
    gaps = [b.time - a.time for a, b in itertools.pairwise(site.hits)]
    assert len(gaps) == 4
    assert min(gaps) > SLACK
    assert sum(gaps) > 4 - SLACK


@pytest.mark.parametrize("delay", [0, 0.05])
def test_retry_after_holds_back_every_request_to_the_host(serve, crawl, delay):
    answers = iter([Reply(status=429, headers={"Retry-After": "2"})])
    site = serve(otherwise=lambda request: story(request.path))
    site.pages["/"] = links(*(f"/{name}" for name in "abcde"))
    site.pages["/b"] = lambda request: next(answers, story("b"))
    done = crawl(site, settings={"CONCURRENT_REQUESTS_PER_DOMAIN": 1, "DOWNLOAD_DELAY": delay})
    refused = next(n for n, hit in enumerate(site.hits) if hit.target == "/b")
    assert site.hits[refused + 1].time - site.hits[refused].time >= 2
    assert len(done.ok) == 6


def test_retry_after_is_seconds_or_a_date_on_the_servers_clock():
    dated = {"Date": formatdate(1000, usegmt=True), "Retry-After": formatdate(1090, usegmt=True)}
    assert retry_after(Headers(dated)) == 90
    for value, seconds in {" 7 ": 7, "1.5": 1.5, "-3": 0, "soon": 0, "nan": 0, "²": 0}.items():
        assert retry_after(Headers({"Retry-After": value})) == seconds


def test_a_very_long_retry_after_ends_the_run(serve, crawl):
    site = serve(portal() | {"/health/": Reply(status=503, headers={"Retry-After": "7200"})})
    done = crawl(site)
    assert done.model.run == ("partial", "the site asks for a pause of 7,200 seconds")
    assert site.asked["/health/"] == 1


@pytest.mark.parametrize("recovers", [False, True])
def test_a_site_that_goes_down_is_left_but_a_broken_section_is_not(serve, crawl, recovers):
    broken = [f"/broken/{n}" for n in range(40)]
    fronts = iter([links(*broken, "/last")])
    site = serve({"/robots.txt": "", "/last": story("last")}, Reply(status=503))
    site.pages["/"] = lambda request: next(fronts, links() if recovers else Reply(status=503))
    done = crawl(site, settings={"CONCURRENT_REQUESTS": 1, "SITEMODEL_BACKOFF": 0.002})
    assert ("/last" in done.ok) == recovers
    reason = "40 of 42 pages failed" if recovers else "the site stopped answering"
    assert done.model.run == ("partial", reason)
    times = [hit.time for hit in site.hits]
    assert max(b - a for a, b in itertools.pairwise(times)) >= 0.002 * 2**7
