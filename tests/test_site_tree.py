"""Each page under the parent that its authors meant."""

import random
from functools import partial

import pytest

from tests.sites import (
    Stitched,
    canonical,
    cards,
    headline,
    html,
    items,
    link,
    menu,
    moved,
    paragraphs,
    story,
)


@pytest.fixture
def stitched(tmp_path):
    return partial(Stitched, tmp_path)


def test_the_hemingway_site_of_the_paper(serve, crawl):
    back = "<p><a href='index.html'>Back to the main page</a></p>"
    contents = "<ul><li><a href=data.html>Personal data</a><li><a href=books.html>Bibliography</a>"
    facts = "<dl><dt>Born<dd>21 July 1899<dt>Died<dd>2 July 1961</dl>"
    books = "<h2>Novels</h2><ul><li>The Sun Also Rises<li>A Farewell to Arms</ul>"
    site = serve(
        {
            "/": html("Ernest Hemingway", contents + "</ul>"),
            "/data.html": html("Personal data", facts + back),
            "/books.html": html("Bibliography", books + back),
        }
    )
    model = crawl(site).model
    assert model.parents == {site.url + "data.html": site.url, site.url + "books.html": site.url}
    links = """SELECT ?position ?words { ?page sm:parentPage [] ; schema:position ?position ;
        sm:parent [ schema:text ?words ] } ORDER BY ?position"""
    assert model.select(links) == [("1", "Personal data"), ("2", "Bibliography")]
    under = """SELECT ?words { [] schema:text "A Farewell to Arms" ;
        sm:parent+ [ sm:target [] ; schema:text ?words ] }"""
    assert model.select(under) == [("Bibliography",)]


def test_a_crawl_that_starts_in_a_folder_hangs_its_stories_under_it(serve, crawl):
    stories = [f"/story/{n}" for n in range(1, 6)]
    top = menu("/science/", "/sport/")
    pages = {path: story(path, top=top) for path in stories}
    site = serve(pages | {"/science/": html("Science", cards(*stories), top=top)})
    model = crawl(site, start=site.url + "science/").model
    assert model.parents == {site.origin + path: site.url + "science/" for path in stories}


def portal():
    top = menu(("/business/", "/markets/"), "/sport/")
    listings = {
        "/": ["/bank", "/shares", "/derby", "/loose"],
        "/business/": ["/tax", "/bank", "/shares", "/stadium"],
        "/markets/": ["/shares", "/bonds"],
        "/sport/": ["/derby", "/stadium", "/final"],
        "/tag/money/": ["/bank", "/tax"],
        "/2021/03/": ["/derby", "/bank"],
    }
    pages = {p: html(p.strip("/") or "Home", cards(*own), top=top) for p, own in listings.items()}
    tags = f"<footer>{items('/tag/money/', '/2021/03/')}</footer>"
    for path in sorted({path for own in listings.values() for path in own}):
        pages[path] = story(path, after=tags, top=top)
    stated = '<meta property="article:section" content="Sport">'
    return pages | {"/stadium": story("/stadium", head=stated, top=top)}


def test_a_story_hangs_under_its_section_and_siblings_keep_the_sites_order(stitched):
    site = stitched(portal())
    assert site.children("/") == ["/business/", "/sport/", "/loose", "/2021/03/", "/tag/money/"]
    assert site.children("/business/") == ["/markets/", "/tax", "/bank"]
    assert site.children("/markets/") == ["/shares", "/bonds"]
    assert site.children("/sport/") == ["/derby", "/stadium", "/final"]
    assert (site.reason("/markets/"), site.reason("/tax")) == ("nesting", "listing")
    assert site.pages["/bonds"].trail == ("Home", "business", "markets")
    assert site.run.counts == {
        "pages": 14,
        "sections": 3,
        "headlines": 17,
        "articles": 8,
        "failures": 0,
    }


def test_all_articles_under_business_is_one_short_query(stitched):
    query = """SELECT DISTINCT ?page {
        [] a news:DetailedNews ; sm:page ?page .
        ?page (sm:parentPage|sm:alsoIn)+ [ schema:about news:Business ] }"""
    assert stitched(portal()).select(query) == ["/bank", "/bonds", "/shares", "/stadium", "/tax"]


def test_a_page_hangs_under_its_teaser_and_keeps_its_other_placements(stitched):
    site = stitched(portal())
    teaser = "SELECT ?on ?title { </bank> sm:parent [ sm:page ?on ; schema:headline ?title ] }"
    assert site.select(teaser) == [("/business/", headline("/bank"))]
    placements = (
        "SELECT ?on { [] sm:page ?on ; sm:article [ a news:DetailedNews ; sm:page </bank> ] }"
    )
    assert site.select(placements) == ["/", "/2021/03/", "/business/", "/tag/money/"]
    assert site.select("SELECT ?to { </tag/money/> sm:crossReference ?to }") == ["/bank", "/tax"]


def test_a_most_read_box_on_every_page_gives_no_members(stitched):
    popular = [f"/popular{n}" for n in range(5)]
    own = ["/flu", "/diet", "/sleep"]
    top = menu("/health/", "/sport/")
    box = f"<div><h2>Most read</h2>{cards(*popular)}</div>"
    pages = {path: story(path, top=top).replace("</main>", box) for path in popular + own}
    pages["/health/"] = html("Health", cards(*own) + box, top=top)
    pages["/sport/"] = html("Sport", cards(*popular[:2]) + box, top=top)
    site = stitched(pages | {"/": html("Home", box, top=top)})
    assert site.children("/health/") == own
    assert site.children("/sport/") == popular[:2]
    assert len(site.select("SELECT ?box { ?box a sm:SiteWideBox }")) == 1


def test_a_breadcrumb_outweighs_a_listing_unless_it_skips_the_section(stitched):
    def crumbs(*paths):
        return f"<div class=breadcrumb>{' '.join(map(link, paths))}</div>"

    site = stitched(
        {
            "/": html("Home", paragraphs("us"), top=menu("/category/arts/", "/film/")),
            "/category/arts/": html("Arts", cards("/one", "/two", "/three")),
            "/film/": html("Film", paragraphs("film")),
            "/tag/rain/": html("Rain", cards("/three")),
            "/one": story("/one", before=crumbs("/", "/film/")),
            "/two": story("/two", before=crumbs("/")),
            "/three": story("/three", before=crumbs("/", "/film/", "/tag/rain/")),
        }
    )
    assert site.children("/film/") == ["/one", "/three"]
    assert site.parents["/two"] == "/category/arts/"
    assert site.reason("/one") == "breadcrumb"


def test_a_manual_follows_its_contents_and_not_its_index_or_references(stitched):
    def page(title, following, body=""):
        return html(title, body + paragraphs(title), f"<link rel=next href={following}>")

    site = stitched(
        {
            "/": page("Manual", "/setup", items(("/setup", "/linux"), "/usage", "/terms")),
            "/setup": page("Setup", "/linux", items("/linux")),
            "/linux": page("Linux", "/usage", "<h2>See also</h2>" + items("/flags")),
            "/usage": page("Usage", "/files", items("/files", "/flags")),
            "/files": page("Files", "/flags"),
            "/flags": page("Flags", "/terms"),
            "/terms": html("Terms", items("/files", "/flags", "/linux", "/setup", "/usage")),
        }
    )
    assert site.order == ["/", "/setup", "/linux", "/usage", "/files", "/flags", "/terms"]
    assert site.children("/") == ["/setup", "/usage", "/terms"]
    assert site.children("/usage") == ["/files", "/flags"]


def test_related_products_do_not_take_a_product_from_its_category(stitched):
    products = [f"/product/p{n}" for n in range(30)]
    pages = {
        path: html(path, cards(*(products * 2)[n + 1 : n + 3])) for n, path in enumerate(products)
    }
    site = stitched(
        pages | {"/": html("Shop", items("/pans")), "/pans": html("Pans", cards(*products))}
    )
    assert site.children("/pans") == products


def test_a_story_does_not_hang_under_the_one_before_it(stitched):
    following = "<link rel=next href=/b>"
    site = stitched(
        {
            "/": html("Home", paragraphs("us"), top=menu("/news/")),
            "/news/": html("News", cards("/a", "/b", "/c")),
            "/a": story("/a", after=items("/b", "/c"), head=following),
            "/b": story("/b"),
            "/c": story("/c"),
        }
    )
    assert site.children("/news/") == ["/a", "/b", "/c"]


def test_the_label_on_a_listings_first_card_is_not_the_listings_section(stitched):
    labelled = cards("/a", "/b").replace("article>", "div>")
    labelled = labelled.replace("<h2>", "<a class=category href=/category/arts/>Arts</a><h2>")
    pages = {path: html(path, labelled) for path in ("/", "/category/arts/", "/tag/rain/")}
    assert stitched(pages).parents["/tag/rain/"] == "/"


def test_a_page_that_nothing_links_to_goes_by_its_path(stitched):
    paths = ("/", "/world/", "/world/2021/vote", "/world/2021/poll", "/alone")
    pages = {path: html(path, paragraphs(path)) for path in paths}
    site = stitched(pages | {"/world/2021/": html("2021", cards("/world/2021/poll", "/x", "/y"))})
    assert site.parents["/world/2021/vote"] == "/world/"
    assert (site.reason("/world/2021/vote"), site.reason("/alone")) == ("URL path", "no evidence")


def test_failed_and_walled_stories_keep_their_place_and_headline(stitched):
    site = stitched(
        {
            "/": html("Home", cards("/gone", "/one", "/two")),
            "/gone": {"status": "HTTP 404"},
            "/one": moved("/gate"),
            "/two": moved("/gate"),
            "/gate": {"status": "walled", "title": "Your privacy"},
        }
    )
    for path, status in (("/gone", "HTTP 404"), ("/one", "walled"), ("/two", "walled")):
        page = site.pages[path]
        assert (page.status, page.title, site.parents[path]) == (status, headline(path), "/")


def test_a_run_with_no_pages_still_has_a_site_and_a_run(stitched):
    site = stitched({})
    assert site.select("SELECT ?name { [] a schema:WebSite ; schema:name ?name }") == ["paper.test"]
    assert site.select("SELECT ?n { [] a sm:Run, prov:Activity ; sm:pageCount ?n }") == ["0"]


def random_site(rng):
    folders = ("/", "/a/", "/a/b/", "/tag/", "/category/", "/a/page/")
    paths = ["/", "/a/", *{f"{rng.choice(folders)}{rng.randrange(1, 9)}": 0 for _ in range(14)}]

    def some():
        return rng.sample(paths, rng.randrange(1, 5))

    def source():
        chance = rng.random()
        if chance < 0.25:
            return moved(rng.choice(paths)) if chance < 0.18 else {"status": "HTTP 500"}
        parts = [
            cards(*some()),
            items(tuple(some() * 2), *some()),
            f"<p class=breadcrumb>{' '.join(map(link, some()))}</p>",
            f"<a rel={rng.choice(('up', 'next'))} href={rng.choice(paths)}>2</a>",
            paragraphs(chance),
        ]
        head = canonical(rng.choice(paths)) if chance > 0.7 else ""
        return html(rng.choice("AB"), "".join(rng.sample(parts, 3)), head, menu(*some()))

    return {path: source() for path in paths}


@pytest.mark.parametrize("seed", range(20))
def test_any_site_gives_one_tree_whatever_the_order_of_downloads(tmp_path, seed):
    rng = random.Random(seed)
    pages = random_site(rng)
    site = Stitched(tmp_path / "first", pages)
    assert site.parents[site.order[0]] == ""
    for place, path in enumerate(site.order[1:], 1):
        assert site.parents[path] in site.order[:place]
    merged = site.select("SELECT ?other { [] sm:alias|sm:laterPage ?other }")
    assert sorted(site.order + merged) == sorted(pages)
    dangling = """SELECT ?node { [] sm:parent|sm:template|sm:menu|sm:article ?node
        FILTER NOT EXISTS { ?node sm:page|sm:status [] } }"""
    assert site.select(dangling) == []

    shuffled = Stitched(tmp_path / "second", dict(rng.sample(list(pages.items()), len(pages))))
    assert shuffled.graph.timeless() == site.graph.timeless()


def test_a_trail_that_is_only_ever_a_link_home_yields_to_the_contents(stitched):
    home = "<p><a href='/'>Manual</a> »</p>"
    chapter = items("/tides.html", "/winds.html")
    pages = {
        "/": html("Manual", items(("/sea.html", "/tides.html", "/winds.html"), "/land.html")),
        "/sea.html": html("Sea", chapter, top=home),
    }
    pages |= {
        path: html(path, paragraphs(path), top=home)
        for path in ("/tides.html", "/winds.html", "/land.html")
    }
    assert stitched(pages).children("/sea.html") == ["/tides.html", "/winds.html"]


@pytest.mark.parametrize("trail", [False, True])
def test_a_category_is_preferred_to_the_stream_of_all_stories(stitched, trail):
    top = menu("/blog/", "/category/food/", "/category/travel/")
    posts = [f"/blog/{word}/" for word in ("soup", "bread", "rail", "ferry")]
    crumbs = "<p><a href='/'>Home</a> » <a href='/blog/'>Blog</a> »</p>" if trail else ""
    pages = {
        "/": html("Home", paragraphs("us"), top=top),
        "/blog/": html("Blog", cards(*posts), top=top),
        "/category/food/": html("Food", cards(*posts[:2]), top=top),
        "/category/travel/": html("Travel", cards(*posts[2:]), top=top),
    }
    site = stitched(pages | {path: story(path, crumbs, top=top) for path in posts})
    assert site.children("/category/food/") == ([] if trail else posts[:2])
    assert site.children("/blog/") == (posts if trail else [])


def test_in_a_folder_that_is_no_page_the_page_that_lists_the_rest_stands_in(stitched):
    top = menu("/", "/retired.html")
    types = [f"/api/net/{word}.html" for word in ("socket", "port", "route", "packet")]
    pages = {
        "/": html("Home", items("/api/net/summary.html"), top=top),
        "/retired.html": html("Retired", items(*types[:2]), top=top),
        "/api/net/summary.html": html("Net", paragraphs("nets") + items(*types), top=top),
    }
    site = stitched(pages | {path: html(path, paragraphs(path), top=top) for path in types})
    assert site.children("/api/net/summary.html") == types


def test_no_page_stands_in_for_a_folder_whose_pages_all_list_one_another(stitched):
    goods = [f"/product/{word}" for word in ("cup", "jug", "pot", "pan")]
    pages = {"/": html("Home", top=menu("/kitchen")), "/kitchen": html("Kitchen", cards(*goods))}
    for path in goods:
        pages[path] = html(path, paragraphs(path) + cards(*(g for g in goods if g != path)))
    assert stitched(pages).children("/kitchen") == goods


def test_a_list_whose_first_entry_comes_next_in_reading_is_the_pages_own(stitched):
    def after(path):
        return f"<link rel=prev href={path}>"

    pages = {
        "/": html("Manual", items("/n1", "/n4")),
        "/n1": html("Sea", paragraphs("the sea", 12) + items("/n2", "/n3")),
        "/n2": html("Tides", paragraphs("tides"), after("/n1")),
        "/n3": html("Winds", paragraphs("winds"), after("/n2")),
        "/n4": html("Further reading", items("/n3", "/n2"), after("/n3")),
    }
    assert stitched(pages).children("/n1") == ["/n2", "/n3"]


def test_a_most_read_box_of_short_titles_is_not_the_menu(stitched):
    box = f"<aside><h2>Most read</h2>{items('/comet', '/derby')}</aside></body>"
    top = menu("/science/", "/sport/")
    pages = {
        "/": html("Home", top=top),
        "/science/": html("Science", items("/comet", "/tides"), top=top),
        "/sport/": html("Sport", items("/derby"), top=top),
    }
    pages |= {path: story(path, top=top) for path in ("/comet", "/tides", "/derby")}
    site = stitched({path: page.replace("</body>", box) for path, page in pages.items()})
    assert site.children("/science/") == ["/comet", "/tides"]
    assert site.children("/sport/") == ["/derby"]


def test_pages_that_no_list_holds_go_to_the_page_that_links_to_most_of_them(stitched):
    calls = [f"/{word}" for word in ("open", "read", "seek", "close")]
    prose = "<p>When the file is ready, a program may call {} and then carry on.</p>"
    pages = {
        "/": html("Manual", items("/guide", "/reference")),
        "/guide": html("Guide", prose.format(link("/read"))),
        "/reference": html("Reference", prose.format(" or else ".join(map(link, calls)))),
    }
    site = stitched(pages | {path: html(path, paragraphs(path)) for path in calls})
    assert site.children("/reference") == calls


def test_a_section_keeps_its_stories_when_the_most_read_box_shows_just_those(stitched):
    sport = ("/derby", "/final", "/regatta")
    box = f"<aside><h2>Most read</h2>{items(*sport)}</aside></body>"
    top = menu("/science/", "/sport/")
    pages = {
        "/": html("Home", top=top),
        "/science/": html("Science", items("/comet", "/tides"), top=top),
        "/sport/": html("Sport", items(*sport), top=top),
    }
    pages |= {path: story(path, top=top) for path in ("/comet", "/tides", *sport)}
    site = stitched({path: page.replace("</body>", box) for path, page in pages.items()})
    assert site.children("/sport/") == list(sport)


@pytest.mark.parametrize(
    "mention",
    [
        "<tr><td>{}<td><a href=#field>field</a>",
        "<tr><td><a id=field></a>{}<td>field",
        "<tr><td>{} * field",
        "<tr><td>{} Port::field",
    ],
)
def test_a_declaration_does_not_hold_the_types_that_it_names(stitched, mention):
    types = ["/port", "/berth", "/crane"]
    fields = "".join(mention.format(link(path)) for path in types[1:])
    pages = {path: html(path, paragraphs(path, 1)) for path in types}
    pages["/port"] = html("Port", f"<table>{fields}</table>")
    pages["/module"] = html("Module", items(*types) + paragraphs("the module", 8))
    site = stitched(pages | {"/": html("Home", items("/module"))})
    assert site.children("/module") == types


def test_teasers_outweigh_a_bare_list_of_references(stitched):
    types = ["/berth", "/crane"]
    teaser = "<dt>{}<dd>One of the things that a harbour has. <a href={}#text>More...</a>"
    teasers = "".join(teaser.format(link(path), path) for path in types)
    pages = {path: html(path, paragraphs(path, 1)) for path in types}
    pages["/module"] = html("Module", f"<dl>{teasers}</dl>" + paragraphs("the module", 40))
    pages["/changes"] = html("Changes", items(*reversed(types)))
    site = stitched(pages | {"/": html("Home", items("/module", "/changes"))})
    assert site.children("/module") == types


def test_a_trail_of_unlinked_sections_does_not_put_a_page_under_the_root(stitched):
    trail = "<ul class=breadcrumb><li><a href=/>Home</a><li>Guide<li>Tides</ul>"
    flat = "<ul class=breadcrumb><li><a href=/>Home</a><li>Waves</ul>"
    pages = {
        "/": html("Home", items("/guide/")),
        "/guide/": html("Guide", paragraphs("the guide")),
        "/guide/tides": html("Tides", paragraphs("tides"), top=trail),
        "/guide/waves": html("Waves", paragraphs("waves"), top=flat),
    }
    parents = stitched(pages).parents
    assert (parents["/guide/tides"], parents["/guide/waves"]) == ("/guide/", "/")


def test_a_marked_tag_yields_to_a_category_in_the_same_folder(stitched):
    stories = ["/one", "/two", "/three", "/four"]
    tag = "<p><a rel=tag href=/categories/rain/>rain</a></p>"
    pages = {path: story(path, after=tag * (path != "/four")) for path in [*stories, "/five"]}
    pages["/categories/travel/"] = html("Travel", cards(*stories))
    pages["/categories/rain/"] = html("Rain", cards("/one", "/five"))
    site = stitched(pages | {"/": html("Home", items("/categories/travel/"))})
    assert site.children("/categories/travel/") == stories
    assert site.children("/categories/rain/") == ["/five"]


def test_categories_that_are_all_marked_as_tags_keep_their_stories(stitched):
    stories = [f"/story{n}" for n in range(6)]
    pages = {path: story(path) for path in stories}
    pages["/category/travel/"] = html("Travel", cards(*stories))
    label = "<p><a rel=tag href=/category/travel/>Travel</a></p>"
    site = stitched(pages | {"/": html("Home", cards(*stories[:2]) + label)})
    assert site.children("/category/travel/") == stories


def test_a_chapter_that_cites_its_siblings_does_not_take_them(stitched):
    chapters = ["/guide/tides", "/guide/waves", "/guide/winds"]
    top = menu(("/guide/", *chapters))
    pages = {path: html(path, paragraphs(path), top=top) for path in chapters}
    pages["/guide/tides"] = html("Tides", paragraphs("tides", 2) + items(*chapters[1:]), top=top)
    pages["/guide/"] = html("Guide", items(*reversed(chapters)), top=top)
    site = stitched(pages | {"/": html("Home", paragraphs("us"), top=top)})
    assert sorted(site.children("/guide/")) == chapters


def test_a_list_is_the_pages_own_though_a_menu_repeats_it(stitched):
    calls = [f"/call{n}" for n in range(6)]
    top = menu(*calls)
    pages = {path: html(path, paragraphs(path), top=top) for path in calls}
    pages["/type"] = html("Type", items(*calls), top=top)
    pages |= {f"/other{n}": html("Other", paragraphs(n, 1)) for n in range(20)}
    site = stitched(pages | {"/": html("Home", items("/type"))})
    assert site.children("/type") == calls
