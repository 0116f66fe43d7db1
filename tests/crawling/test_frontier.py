"""The frontier on generated site graphs, and traps on generated addresses."""

import random
from collections import deque
from datetime import UTC, datetime

import pytest

from sitemodel.crawl.arguments import Arguments
from sitemodel.crawl.digests import Digest
from sitemodel.crawl.frontier import Frontier, Visit
from sitemodel.crawl.traps import is_runaway
from sitemodel.model import Fetch, Page
from sitemodel.page.survey import Lead, Survey
from sitemodel.site.bounds import Bounds

ROOT = "http://paper.test/"
SPELLINGS = (
    "http://paper.test/{}",
    "https://www.paper.test/{}/",
    "http://paper.test/{}/index.html",
)


def generated(seed):
    """Each page's links, by number. Page 0 is the root."""
    chance = random.Random(seed)
    size = chance.choice((5, 60, 900))
    return {n: chance.sample(range(size), chance.randrange(not n, 5)) for n in range(size)}


def crawled(graph, **arguments):
    chance = random.Random(1)
    frontier = Frontier(ROOT, Bounds(ROOT), Arguments(ROOT, **arguments))
    open_, order = deque([Visit(ROOT)]), []
    while open_:
        visit = open_.popleft()
        order.append(int(visit.url.split("/")[3] or 0))
        urls = [chance.choice(SPELLINGS).format(n) if n else ROOT for n in graph[order[-1]]]
        leads = [Lead(url, chance.randrange(4), True) for url in (*urls, "http://other.test/1")]
        frontier.settle(
            visit, Page(visit.url, fetch=Fetch(datetime.now(UTC)), survey=Survey(leads))
        )
        open_ += frontier.admit()
    return order, frontier.is_exhausted()


def depths(graph):
    found, queue = {0: 0}, [0]
    for page in queue:
        queue += (new := [n for n in graph[page] if n not in found])
        found |= dict.fromkeys(new, found[page] + 1)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_each_reachable_page_is_visited_once_within_budget_and_depth(seed):
    graph = generated(seed)
    reachable = depths(graph)
    order, exhausted = crawled(graph, max_pages=0)
    assert (sorted(order), exhausted) == (sorted(reachable), True)
    for budget in (1, 7, len(reachable), 600):
        order, exhausted = crawled(graph, max_pages=budget)
        assert len(order) == len(set(order)) == min(budget, len(reachable))
        assert exhausted == (budget >= len(reachable))
    order, _ = crawled(graph, max_pages=0, max_depth=4)
    assert set(order) == {page for page, depth in reachable.items() if depth <= 4}


@pytest.mark.parametrize(
    ("path", "runaway"),
    [
        ("2011/11/11/11/story", False),
        ("news/news/news", False),
        ("search?tag=a&tag=b&tag=c", False),
        ("a/b/a/b/a/b/a/b", True),
        ("list?p=1?p=2?p=3?p=4", True),
        ("login?next=%2Flogin%3Fnext%3D%252Flogin%253Fnext%253D%25252F", True),
        ("x" * 3000, True),
    ],
)
def test_runaway_addresses(path, runaway):
    assert is_runaway(ROOT + path) == runaway


@pytest.mark.parametrize("form", ["p/{}", "page{}.html", "item?id={}"])
def test_a_large_site_of_pages_that_differ_only_in_numbers_is_no_trap(form):
    size, now = 6000, datetime.now(UTC)
    frontier = Frontier(ROOT, Bounds(ROOT), Arguments(ROOT, max_pages=0))
    open_, visited = deque([Visit(ROOT)]), 0
    while open_:
        visit, visited = open_.popleft(), visited + 1
        number = int("".join(filter(str.isdigit, visit.url)) or 0)
        below = range(3 * number + 1, min(3 * number + 4, size))
        survey = Survey([Lead(ROOT + form.format(n), 1, True) for n in below])
        fetch = Fetch(now, digest=str(Digest.of_content(b"", [f"Page {number}"])))
        frontier.settle(visit, Page(visit.url, fetch=fetch, survey=survey))
        open_ += frontier.admit()
    assert (visited, frontier.traps_left) == (size, 0)
