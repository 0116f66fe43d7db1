"""What is one page, and what the site repeats."""

from functools import partial

import pytest

from sitemodel.semantics.views import article, headlines
from sitemodel.site import addresses
from sitemodel.site.tally import Tally
from tests.sites import (
    HOST,
    Stitched,
    canonical,
    cards,
    headline,
    html,
    items,
    menu,
    moved,
    name,
    paragraphs,
    story,
)


@pytest.fixture
def stitched(tmp_path):
    return partial(Stitched, tmp_path)


def paged(first, later, count, head=""):
    paths = [first, *map(later.format, range(2, count + 1))]
    pager = " ".join(f"<a href='{path}'>{n}</a>" for n, path in enumerate(paths, 1))
    pages = {"/": html("Home", paragraphs("us"), top=menu(first))}
    for n, path in enumerate(paths):
        own = [f"/s{n}a", f"/s{n}b"]
        pages[path] = html("News", cards("/pinned", *own) + f"<p>{pager}</p>", head)
        pages |= {each: story(each) for each in own}
    return pages


@pytest.mark.parametrize("later", ["/news/page/{}/", "/news/?page={}", "/news/index{}.html"])
@pytest.mark.parametrize("head", ["", canonical("/news/")])
def test_later_pages_fold_into_their_listing(stitched, later, head):
    site = stitched(paged("/news/", later, 11, head))
    stories = [f"/s{n}{letter}" for n in range(11) for letter in "ab"]
    assert site.order == ["/", "/news/", *stories]
    shown = [(each.rank, each.url.removeprefix(HOST)) for each in headlines(site.pages["/news/"])]
    assert shown == list(enumerate(["/pinned", *stories], 1))
    query = "SELECT ?from { </s1a> sm:parent/sm:parent+ [ sm:page </news/> ; sm:source ?from ] }"
    assert site.select(query) == [later.format(2)]


@pytest.mark.parametrize("later", ["/desk/12/page/{}", "/desk/12?page={}", "/desk/12/{}"])
def test_a_listing_whose_address_ends_in_a_number_folds_too(stitched, later):
    site = stitched(paged("/desk/12", later, 2) | {"/desk/13": html("News", cards("/other"))})
    assert site.children("/") == ["/desk/12", "/desk/13"]
    assert site.children("/desk/12") == ["/s0a", "/s0b", "/s1a", "/s1b"]


def test_a_pager_of_arrows_folds_pages_whose_number_is_joined_to_their_name(stitched):
    paths = ["/food.html", "/food2.html", "/food3.html"]
    pages = {"/": html("Home", paragraphs("us"), top=menu(paths[0]))}
    for n, path in enumerate(paths):
        onward = "".join(f"<p><a href={later}>»</a></p>" for later in paths[n + 1 : n + 2])
        pages[path] = html("Food", cards(f"/s{n}a", f"/s{n}b") + onward)
        pages |= {each: story(each) for each in (f"/s{n}a", f"/s{n}b")}
    assert stitched(pages).children("/food.html") == [f"/s{n}{x}" for n in range(3) for x in "ab"]


@pytest.mark.parametrize("pattern", ["/lesson{}.html", "/lesson-{}/"])
def test_the_numbered_parts_of_a_course_stay_apart(stitched, pattern):
    paths = [pattern.format(n) for n in (1, 2, 3)]
    parts = " ".join(f"<a href={path}>Part {n}</a>" for n, path in enumerate(paths, 1))
    pages = {"/": html("Home", items(*paths))}
    for n, path in enumerate(paths, 1):
        pages[path] = html(f"Sailing, part {n}", f"{paragraphs(n)}<p>{parts}</p>")
    assert stitched(pages).children("/") == paths


def test_a_very_long_listing_is_folded_in_volumes(stitched, monkeypatch):
    monkeypatch.setattr(addresses, "VOLUME", 2)
    site = stitched(paged("/news/", "/news/page/{}/", 4, canonical("/news/")))
    assert site.parents["/news/page/3/"] == "/news/"
    assert len(site.select("SELECT DISTINCT ?to { [] a news:Headline ; sm:target ?to }")) == 9


def test_numbered_stories_are_not_pages_of_one(stitched):
    pager = "<p><a href=/story/1>1</a> <a href=/story/2>2</a></p>"
    pages = {path: story(path, after=pager) for path in ("/story/1", "/story/2")}
    assert stitched(pages | {"/": html("Home", cards(*pages))}).children("/") == list(pages)


@pytest.mark.parametrize("second", ["/quay?page=2", "/quay/2/"])
def test_an_article_split_over_pages_is_one_article(stitched, second):
    first = story("/quay", after=f"<a rel=next href={second}>Next page</a>")
    rest = story("/quay").replace("on Quay", "on the sequel")
    site = stitched({"/": html("Home", cards("/quay")), "/quay": first, second: rest})
    assert site.order == ["/", "/quay"]
    lines = article(site.pages["/quay"]).body.split("\n")
    assert ["sequel" in line for line in lines] == [False] * 4 + [True] * 4
    leaves = 'SELECT ?leaf { ?leaf sm:role "body" ; sm:parent+ [ a news:DetailedNews ] }'
    assert len(site.select(leaves)) == 8
    assert site.run.counts["articles"] == 1


def test_every_spelling_is_one_page(stitched):
    links = ["/old", "/b/index.html", "http://www.paper.test/c", "/print/d"]
    site = stitched(
        {
            "/start": moved("/"),
            "/": html("Home", cards(*links)),
            "/old": moved("/older"),
            "/older": moved("/a"),
            "/b": moved("/b/"),
            "/print/d": story("/d", head=canonical("/d")),
            **{path: story(path) for path in ("/a", "/b/", "/c", "/d")},
        },
        start="/start",
    )
    assert site.order == ["/", "/a", "/b/", "/c", "/d"]
    assert site.select("SELECT ?to { [] a news:Headline ; sm:target ?to }") == site.order[1:]
    assert site.select("SELECT ?alias { </a> sm:alias ?alias }") == ["/old", "/older"]


@pytest.mark.parametrize(
    "target", ["https://other.test/a", "/gone", "/unknown", "/", "/news", "/a"]
)
def test_a_canonical_link_that_is_not_believable_merges_nothing(stitched, target):
    pages = {path: story(path, head=canonical(target)) for path in ("/a", "/b", "/c")}
    listing = cards(*pages)
    pages |= {"/": html("Home", listing), "/news": html("News", listing), "/gone": {"status": "x"}}
    assert sorted(stitched(pages).order) == sorted(pages)


def test_pages_with_one_title_that_all_name_the_root_stay_apart(stitched):
    pages = {p: html("Paper", paragraphs(p), canonical("/")) for p in ("/", "/a", "/b")}
    assert stitched(pages).order == ["/", "/a", "/b"]


PLEA = "Our reporting is free for everyone to read, so please think about supporting it today."
FOOTER = f"<footer><p>Printed on the quay since 1901.</p>{items('/legal', '/terms')}</footer>"


def templated():
    top = menu(("/business/", "/markets/"), "/sport/", "/health/")
    stories = ["/a", "/b", "/c", "/d"]
    pages = {p: story(p, after=f"<p>{PLEA}</p>{paragraphs(p, 1)}", top=top) for p in stories}
    for path in ("/", "/business/", "/markets/", "/sport/", "/health/"):
        here = top.replace(f'<a href="{path}">{name(path)}</a>', f"<b>{name(path)}</b>")
        pages[path] = html(name(path), cards(*stories) if path == "/sport/" else "", top=here)
    return {path: page.replace("</body>", FOOTER) for path, page in pages.items()}


def test_the_template_is_written_once_and_referred_to(stitched):
    site = stitched(templated())
    printed = '[] schema:text "Printed on the quay since 1901."'
    assert site.select(f"SELECT ?on {{ {printed} ; sm:page ?on }}") == ["/"]
    showing = site.select(f"SELECT ?page {{ {printed} ; sm:parent* ?p . ?page sm:template ?p }}")
    assert showing == sorted(site.order[1:])


def test_the_menu_is_written_once_and_as_a_concept_scheme(stitched):
    site = stitched(templated())
    assert site.select("SELECT ?on { [] a news:Taxonomy ; sm:page ?on }") == ["/"]
    showing = "SELECT ?page { ?page a schema:WebPage ; sm:menu [ a news:Taxonomy ] }"
    assert site.select(showing) == sorted(site.order)
    tops = "SELECT ?name { [] a skos:ConceptScheme ; skos:hasTopConcept/skos:prefLabel ?name }"
    assert site.select(tops) == ["Business", "Health", "Sport"]
    below = 'SELECT ?url { [] schema:url ?url ; skos:broader/skos:prefLabel "Business" }'
    assert site.select(below) == ["/markets/"]
    assert site.select("SELECT ?p { ?p a schema:WebPage ; schema:about news:Sports }") == [
        "/sport/"
    ]


def test_text_that_every_article_repeats_leaves_the_body_but_not_the_tree(stitched):
    site = stitched(templated())
    body = article(site.pages["/a"]).body
    assert PLEA not in body
    assert len(body.split("\n")) == 5
    assert (
        site.select(f'SELECT ?role {{ [] schema:text "{PLEA}" ; sm:role ?role }}')
        == ["template"] * 4
    )


def test_articles_that_are_all_the_same_text_keep_it(stitched):
    pages = {p: story("/same").replace(headline("/same"), headline(p)) for p in ("/a", "/b", "/c")}
    site = stitched(pages | {"/": html("Home", cards(*pages))})
    assert len(article(site.pages["/a"]).body.split("\n")) == 4


def test_a_tally_stays_small_and_keeps_what_recurs():
    tally = Tally()
    for page in range(3_000):
        tally.add([-1, -1, *([-2] if page % 2 else []), *range(page * 50, page * 50 + 50)])
    assert tally.at_least(2) == {-1: 3_000, -2: 1_500}
    assert len(tally.counts) < 25_000


@pytest.mark.parametrize("later", ["/news/?after={}", "/news/?count=25&cursor={}"])
def test_pages_behind_cursors_fold_in_the_order_in_which_they_are_reached(stitched, later):
    paths = ["/news/", *map(later.format, ("zq7", "m2x", "t0a", "b9k"))]
    pages = {"/": html("Home", paragraphs("us"), top=menu("/news/"))}
    for n, path in enumerate(paths):
        more = "".join(f"<a href='{onward}'>Older stories</a>" for onward in paths[n + 1 : n + 2])
        pages[path] = html("News", cards(f"/s{n}a", f"/s{n}b") + more)
        pages |= {each: story(each) for each in (f"/s{n}a", f"/s{n}b")}
    stories = [f"/s{n}{letter}" for n in range(5) for letter in "ab"]
    assert stitched(pages).order == ["/", "/news/", *stories]


def test_a_sorted_view_of_a_later_page_is_no_page_of_its_own(stitched):
    pages = paged("/news/", "/news/page/{}/", 2)
    title = "News - Page 2 of 2 - The Paper"
    pages["/news/page/2/"] = pages["/news/page/2/"].replace(">News<", f">{title}<")
    pages["/news/"] = pages["/news/"].replace(">News<", ">News - The Paper<")
    pages["/news/page/2/popular"] = html(title, cards("/s1b", "/s0a"), canonical("/news/page/2/"))
    assert "/news/page/2/popular" not in stitched(pages).order


def test_the_run_counts_the_headlines_that_the_model_holds(stitched):
    box = f"<aside><h2>Most read</h2>{cards('/ferry', '/quay', '/tolls')}</aside></body>"
    pages = paged("/news/", "/news/page/{}/", 3)
    site = stitched({path: page.replace("</body>", box) for path, page in pages.items()})
    written = site.select("SELECT ?headline { ?headline a news:Headline }")
    assert site.run.counts["headlines"] == len(written) == 10


@pytest.mark.parametrize("pattern", ["/page/{}", "/page{}.html", "/?page={}"])
@pytest.mark.parametrize("as_cards", [False, True])
def test_pages_with_subjects_of_their_own_do_not_fold_whatever_their_address(
    stitched, pattern, as_cards
):
    paths = [pattern.format(n) for n in range(1, 6)]
    plain = "".join(f"<li><a href='{p}'>Page {n}</a></li>" for n, p in enumerate(paths, 1))
    pages = {"/": html("Home", cards(*paths) if as_cards else f"<ul>{plain}</ul>")}
    for n, path in enumerate(paths, 1):
        pages[path] = html(f"Page {n}", f"<article>{paragraphs(n)}</article>")
    site = stitched(pages)
    assert site.children("/") == paths
    assert site.run.counts["pages"] == 6


@pytest.mark.parametrize("folder", ["page", "n"])
def test_numbered_pages_that_do_not_fold_hang_under_those_that_link_to_them(stitched, folder):
    def numbered(title, *below):
        links = "".join(f"<li><a href=/{folder}/{n}>Page {n}</a></li>" for n in below if n < 8)
        return html(title, f"<p>All about {title}.</p><ul>{links}</ul>")

    pages = {f"/{folder}/{n}": numbered(f"Page {n}", 2 * n, 2 * n + 1) for n in range(1, 8)}
    site = stitched(pages | {"/": numbered("Home", 1)})
    assert [site.parents[f"/{folder}/{n}"] for n in range(2, 8)] == [
        f"/{folder}/{n // 2}" for n in range(2, 8)
    ]


def test_a_headline_that_ends_in_its_own_number_is_no_pager(stitched):
    stories = "".join(f"<li><a href=/world/{n}>World story {n}</a></li>" for n in (1, 2))
    pages = {
        "/": html("Home", f"<ul>{stories}</ul>", top=menu("/world/")),
        "/world/": html("World", f"<ul>{stories}</ul>"),
    }
    site = stitched(pages | {path: story(path) for path in ("/world/1", "/world/2")})
    assert site.children("/world/") == ["/world/1", "/world/2"]
    assert site.reason("/world/1") == "contents"


def test_pages_that_are_numbered_from_the_oldest_fold_from_the_newest(tmp_path):
    order = ["/", "/index-3.html", "/index-2.html", "/index-1.html"]
    pages = {}
    for place, path in enumerate(order):
        steps = "".join(
            f"<a rel={rel} href={order[other]}>{rel}</a>"
            for rel, other in (("prev", place - 1), ("next", place + 1))
            if 0 <= other < len(order)
        )
        title = f"Old posts, page {len(order) - place}" if place else "Home"
        pages[path] = html(title, cards(f"/a{place}", f"/b{place}") + steps)
    stories = [f"/{letter}{place}" for place in range(len(order)) for letter in "ab"]
    site = Stitched(tmp_path, pages | {path: story(path) for path in stories})
    assert site.select("SELECT ?later { </> sm:laterPage ?later }") == sorted(order[1:])
    assert site.children("/") == stories
