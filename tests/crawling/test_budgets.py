"""Budgets, priorities and traps."""

import calendar
import itertools
import random
import re
import time

import pytest

from tests.crawling.pages import links, listing, menu, page, portal, story, words
from tests.loopback import Reply


@pytest.mark.parametrize("budget", [{"max_pages": 10}, {"settings": {"CLOSESPIDER_PAGECOUNT": 10}}])
def test_the_server_sees_exactly_the_budget_of_pages(serve, crawl, budget):
    site = serve(otherwise=lambda request: story(request.path))
    site.pages["/"] = links("/private", *(f"/p/{n}" for n in range(100)))
    site.pages["/robots.txt"] = Reply("User-agent: *\nDisallow: /private")
    done = crawl(site, **budget)
    assert site.asked.total() == len(done.ok) == 10
    assert done.code == 0
    assert done.model.run == ("partial", "the budget of 10 pages was spent (max_pages)")
    assert "max_pages" in done.stderr


def test_a_budget_that_just_suffices_gives_a_complete_run(serve, crawl):
    site = serve(portal(stories=2))
    assert crawl(site, max_pages=len(site.pages)).model.run == ("complete", "")


def test_the_budget_of_time_is_not_spent_waiting_for_one_page(serve, crawl):
    site = serve(portal(stories=2))
    site.pages["/world/"] = lambda request: site.closing.wait() and None
    done = crawl(site, max_time="8s", settings={"DOWNLOAD_TIMEOUT": 3600})
    assert done.code == 0
    assert done.model.run == ("partial", "the budget of 8 seconds was spent (max_time)")
    assert done.statuses == dict.fromkeys(site.pages.keys() - {"/world/", "/story/1"}, "ok")


def test_the_budget_of_bytes_is_never_exceeded(serve, crawl):
    site = serve(portal(stories=20))
    done = crawl(site, max_bytes="30kB", settings={"CONCURRENT_REQUESTS": 1})
    sizes = [len(site.pages[path]) for path in done.ok]
    assert 30_000 - max(map(len, site.pages.values())) < sum(sizes) <= 30_000
    assert set(done.statuses.values()) == {"ok"}
    assert "max_bytes" in done.model.run[1]


def with_archives():
    tags = "".join(f'<li><a href="/tag/{name}/">{name}</a></li>' for name in ("a", "b", "c", "d"))
    aside = f'<aside><ul>{tags}</ul></aside><p>Read our <a href="/terms">terms</a> of use.</p>'
    return portal(stories=6, after=aside)


def test_sections_and_their_leading_stories_come_first(serve, crawl):
    site = serve(with_archives())
    crawl(site, max_pages=13)
    leading = {f"/story/{section * 6 + n}" for section in range(3) for n in range(3)}
    assert len(leading - set(site.asked)) <= 1
    assert {"/", "/world/", "/health/", "/sport/"} < set(site.asked)
    assert not any(path.startswith(("/tag", "/terms")) for path in site.asked)


def test_links_outside_guide_posts_come_last_or_not_at_all(serve, crawl):
    site = serve(with_archives())
    crawl(site, settings={"CONCURRENT_REQUESTS": 1})
    assert site.hits[-1].target == "/terms"
    site.hits.clear()
    done = crawl(site, follow="significant")
    assert "/terms" not in site.asked
    assert done.ok == set(site.pages)


def test_the_model_is_the_same_whatever_the_order_of_downloads(serve, crawl):
    pages = with_archives() | portal(("world", "health", "sport", "arts"), 12)
    models = []
    site = serve()
    for seed, workers in enumerate((0, 2)):
        chance = random.Random(seed)

        def slowly(request, chance=chance):
            time.sleep(chance.random() * 0.1)
            return pages.get(request.path, Reply(status=404))

        site.otherwise = slowly
        done = crawl(site, max_pages=40, settings={"SITEMODEL_WORKERS": workers})
        models.append(done.model.timeless())
    assert models[0] == models[1]
    assert len(done.ok) == 40


def month(request):
    year, number, *day = map(int, re.findall(r"\d+", request.path) or (2026, 1))
    near = [divmod(year * 12 + number - 1 + step, 12) for step in (-1, 1)]
    targets = [f"/events/{y}/{m + 1}" for y, m in near]
    targets += [f"/events/{year}/{number}/{n}" for n in range(1, 29)]
    anchors = " ".join(f'<a href="{url}">{url.rpartition("/")[2]}</a>' for url in targets)
    return page("Events", f"<h1>{day} {calendar.month_name[number]} {year}</h1>{anchors}")


def month_with_day_views(request):
    return re.sub(r"/events/(?=\d+/\d+/\d)", "/events/day/", month(request))


def growing_pager(request):
    joint = "&" if "?" in request.path else "?"
    more = f'<a rel="next" href="{request.path}{joint}page=2">Next</a>'
    return page("Events", f"<h1>{words(request.path, 9)}</h1>{more}")


def endless_pager(request):
    number = int(request.path.partition("=")[2] or 1)
    more = f'<a rel="next" href="?page={number + 1}">Next</a>'
    return listing(f"Events, page {number}", ["/story/0", "/story/1", "/story/2"], after=more)


def growing_path(request):
    return page("Events", f'<h1>{words(request.path, 9)}</h1><a href="more/events/">More</a>')


@pytest.mark.parametrize(
    ("trap", "most"),
    [
        (month, 70),
        (month_with_day_views, 100),
        (growing_pager, 5),
        (endless_pager, 35),
        (growing_path, 5),
    ],
)
def test_a_trap_is_left_even_without_a_budget(serve, crawl, trap, most):
    pages = portal(("events", "world", "sport"))
    real = {path for path in pages if not re.fullmatch("/events/|/story/[1-4]", path)}
    site = serve({path: html for path, html in pages.items() if path != "/events/"}, trap)
    site.pages["/robots.txt"] = Reply(status=404)
    done = crawl(site, max_pages=0)
    assert real <= done.ok
    assert sum(path.startswith("/events") for path in site.asked) <= most
    assert done.model.run == ("complete", "links into traps were not followed")


def test_a_trap_is_followed_on_request(serve, crawl):
    site = serve({"/robots.txt": ""}, endless_pager)
    crawl(site, max_pages=60, leave_traps=False)
    assert site.asked.total() == 60


def test_a_trap_leaves_the_budget_to_other_sections(serve, crawl):
    pages = portal(("events", "world", "sport"), 12)
    del pages["/events/"]
    site = serve(pages | {"/robots.txt": ""}, month)
    assert {f"/story/{n}" for n in range(12, 36)} <= crawl(site, max_pages=40).ok


@pytest.mark.parametrize("form", ["?PHPSESSID={}", "?visitor={}", "?s=7abc{}", ";jsessionid={}"])
def test_a_session_id_in_each_link_does_not_multiply_pages(serve, crawl, form):
    pages, numbers = portal(stories=12), itertools.count(70_001)

    def with_sessions(request):
        html = pages.get(re.split("[?;]", request.path)[0], "")
        if "abc" in form:
            html = html.replace("</main>", f"</main><footer>Made in {next(numbers)} ms</footer>")
        return re.sub(r'(?<=href=")[^"]*', lambda m: m[0] + form.format(f"k{next(numbers)}"), html)

    site = serve(otherwise=with_sessions)
    done = crawl(site, max_pages=0)
    assert {re.split("[?;]", path)[0] for path in done.ok} == set(pages)
    assert site.asked.total() <= 2 * len(pages)


def test_a_long_real_chain_or_archive_is_no_trap(serve, crawl):
    pages = {"/": links("/chapter/1", "/2020/1/", "/p1.html", "/lot?id=1", title="Contents")}
    for n in range(1, 61):
        onward = f'<a rel="next" href="/chapter/{n + 1}">Next</a>' * (n < 60)
        pages[f"/chapter/{n}"] = story(f"chapter {n}", menu(()), onward)
        # These differ from one another in their numbers alone.
        for form in ("/p{}.html", "/lot?id={}"):
            onward = f'<a href="{form.format(n + 1)}">Next</a>' * (n < 60)
            pages[form.format(n)] = page(
                f"Lot {n}", f"<h1>Lot {n}</h1><p>For {n}0 pounds</p>{onward}"
            )
    days = [f"/{year}/{number}/" for year in range(2020, 2024) for number in range(1, 13)]
    for this, following in itertools.pairwise([*days, "/"]):
        pages[this] = links(following, title=words(this, 5))
    done = crawl(serve(pages))
    assert done.ok == set(pages)
    assert done.model.run == ("complete", "")


def test_a_gallerys_pictures_are_not_requested_and_spend_no_budget(serve, crawl):
    pictures = [f"/uploads/regatta-{n}.jpg" for n in range(8)]
    items = "".join(
        f'<li><a href="{path}">The regatta as seen from the pier, picture {n}</a></li>'
        for n, path in enumerate(pictures)
    )
    site = serve({"/": f'<h1>Regatta</h1><ul>{items}</ul><p>See <a href="/about">who we are</a>.'})
    site.pages["/about"] = story("/about")
    done = crawl(site, max_pages=2)
    assert set(site.asked) == {"/", "/about"}
    assert done.statuses == {"/": "ok", "/about": "ok"} | dict.fromkeys(pictures, "not HTML")
    assert done.model.run == ("complete", "")
