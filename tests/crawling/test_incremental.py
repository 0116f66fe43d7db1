"""With a store, a run asks only for listings and for what is new or changed."""

import zlib
from datetime import UTC, datetime, timedelta

import pytest

from sitemodel.store import open_store
from tests.crawling.pages import listing, menu, portal, story
from tests.loopback import Reply, redirect

SECTIONS = ("world", "health", "sport")
LISTINGS = dict.fromkeys(("/", "/world/", "/health/", "/sport/"), 1)
HEALTH = [f"/story/{n}" for n in range(5, 10)]


@pytest.fixture
def rerun(crawl):
    def run(site, **arguments):
        site.hits.clear()
        return crawl(site, store="news.db", **arguments)

    return run


def bodies(done):
    query = "SELECT ?p ?b { ?n sm:page ?p ; schema:articleBody ?b }"
    return {url.removeprefix(done.site.origin): body for url, body in done.model.select(query)}


@pytest.mark.parametrize(
    ("header", "condition"),
    [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since"), ("X-None", None)],
)
def test_an_unchanged_portal_costs_only_its_listings(serve, rerun, header, condition):
    pages, unsent = portal(), []

    def answer(request):
        html = pages[request.path]
        mark = f'"{zlib.crc32(html.encode())}"'
        if condition and request.headers.get(condition) == mark:
            unsent.append(request.path)
            return Reply(status=304)
        return Reply(html, headers={header: mark})

    site = serve({"/robots.txt": "", "/story/3": redirect("/story/3/")}, answer)
    pages["/story/3/"] = pages["/story/3"]
    first = rerun(site).model.timeless()
    second = rerun(site)
    assert site.asked == LISTINGS
    assert set(unsent) == (set(LISTINGS) if condition else set())
    assert second.model.timeless() == first
    assert "19 pages unchanged" in second.stderr


def test_new_and_retitled_stories_are_fetched_and_old_ones_stay(serve, rerun):
    site = serve(portal())
    rerun(site)
    # The front page lists /story/5 as before, so its edit shows only later, in its section.
    titles = dict.fromkeys(("/story/5", "/story/7"), "Corrected: the clinic stays open after all")
    site.pages["/health/"] = listing("Health", ["/new", *HEALTH[:-1]], menu(SECTIONS), "", titles)
    site.pages |= {url: story(url, menu(SECTIONS), text="Fresh.") for url in ("/new", *HEALTH)}
    done = rerun(site)
    assert site.asked == LISTINGS | {"/new": 1, "/story/5": 1, "/story/7": 1}
    assert {url for url, body in bodies(done).items() if "Fresh" in body} == {"/new", *titles}
    assert done.ok == set(site.pages)


def test_an_edit_is_noticed_through_a_sitemap_or_after_a_time(serve, rerun):
    site = serve(portal(stories=2))
    rerun(site)
    soon = datetime.now(UTC) + timedelta(seconds=1)
    entries = {"/story/1": soon.isoformat(), "/story/2": "2001-01-01"}
    urls = "".join(f"<url><loc>{u}</loc><lastmod>{t}</lastmod></url>" for u, t in entries.items())
    site.pages["/sitemap.xml"] = f"<urlset>{urls}</urlset>"
    site.pages |= {url: story(url, text="Fresh.") for url in entries}
    rerun(site, sitemap=True)
    assert site.asked == LISTINGS | {"/sitemap.xml": 1, "/story/1": 1}
    assert "Fresh" in bodies(rerun(site, recheck="0.001s"))["/story/2"]


def test_a_run_that_meets_an_empty_page_is_flagged_and_changes_nothing(serve, rerun, tmp_path):
    stories = [f"/story/{n}" for n in range(10)]
    pages = {url: story(url) for url in stories} | {"/": listing("Front", stories)}
    site = serve(dict(pages))
    first = rerun(site).output.read_text()
    site.pages["/"] = ""
    second = rerun(site)
    assert second.code == 1
    assert second.output.read_text() == first
    site.pages["/"] = pages["/"]
    assert rerun(site).ok == set(pages)
    assert site.asked == {"/": 1}
    with open_store(tmp_path / "news.db") as store:
        assert [run.status for run in store.runs(site.url)] == ["complete", "failed", "complete"]


def test_a_failing_listing_keeps_its_last_copy_and_failures_are_tried_again(serve, rerun):
    pages = portal()
    site = serve(pages | {"/story/6": Reply(status=503)})
    assert rerun(site).statuses["/story/6"] == "HTTP 503"
    site.pages |= {"/health/": Reply(status=500), "/story/6": pages["/story/6"]}
    done = rerun(site)
    assert done.ok == set(pages)
    assert "HTTP 500 (1)" in done.stderr


def test_another_ontology_analyses_every_page_again(serve, rerun):
    site = serve(portal(stories=1))
    rerun(site)
    rerun(site, ontology="shop")
    assert set(site.asked) == set(site.pages)


def test_later_pages_are_read_only_while_they_bring_new_stories(serve, rerun):
    site = serve({"/robots.txt": "", "/": listing("Front", ["/s/0"], menu(["news"]))})
    site.otherwise = lambda request: story(request.path)

    def publish(numbers):
        paths = ["/news/", *(f"/news/page/{n}/" for n in range(2, 6))]
        for place, (path, following) in enumerate(zip(paths, [*paths[1:], "/"], strict=True)):
            urls = [f"/s/{n}" for n in numbers[place * 4 : place * 4 + 4]]
            pager = f'<a rel="next" href="{following}">Older</a> <a href="/gone">Imprint</a>'
            site.pages[path] = listing("News", urls, menu(["news"]), pager)

    site.pages["/gone"] = Reply(status=404)
    publish(range(20))
    rerun(site)
    rerun(site)
    assert set(site.asked) == {"/", "/news/"}
    publish(range(-6, 14))
    rerun(site)
    pages = {"/", "/news/", "/news/page/2/", "/news/page/3/"}
    assert set(site.asked) == pages | {f"/s/{n}" for n in range(-6, 0)}
