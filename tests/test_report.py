"""The HTML report, in real Chromium."""

import tracemalloc
from datetime import UTC, datetime, timedelta
from itertools import chain
from urllib.parse import quote

import pytest

import sitemodel
from sitemodel.analysis import Analysis
from sitemodel.crawl.browser import ISOLATION, find_chromium
from sitemodel.demo.portal import NAME, load_portal
from sitemodel.model import Page
from sitemodel.output.report import write_report
from sitemodel.semantics import views
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import stitch
from sitemodel.store import open_store
from sitemodel.tree import Kind, Node

ROOT = "https://gazette.test/"
PORTAL = load_portal()
WITH_TABLE = next(story for story in PORTAL.story if story.table)


def analysed(url, html):
    ontology = load_ontology("news")
    analysis = Analysis.begin(html, url)
    analysis.survey()
    analysis.partition(ontology)
    analysis.label(ontology)
    return analysis.page


def site_parts(folder, root, *editions):
    """The model and history after one run, an hour apart, for each dict of pages by path."""
    with open_store(folder / "store.db") as store:
        for hour, pages in enumerate(editions):
            recording = store.begin(root, "news")
            run = recording.run
            run.started, run.status = (
                datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=hour),
                "complete",
            )
            for path, html in pages.items():
                url = root + path[1:]
                recording.add(analysed(url, html) if html else Page(url, "HTTP 404"))
            model = stitch(recording, run)
            recording.finish()
        return [*model.parts(), *store.history_parts(root)]


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    earlier = load_portal()
    earlier.story[:3] = reversed(earlier.story[:3])
    broken = {PORTAL.story[-1].path: None}
    return site_parts(
        tmp_path_factory.mktemp("site"), ROOT, earlier.pages() | broken, PORTAL.pages() | broken
    )


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := find_chromium()):
        pytest.skip("needs Chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=ISOLATION)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Any request, script error or breach of its policy fails the test."""
    context, faults = browser.new_context(), []
    context.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))

    def open_report(source, place="", detail="full"):
        path = tmp_path / f"report-{len(context.pages)}.html"
        if isinstance(source, str):
            path.write_text(source, encoding="utf-8")
        else:
            with path.open("wb") as file:
                write_report(source, file, detail)
        tab = context.new_page()
        tab.goto(path.as_uri() + place)
        tab.wait_for_selector("main[aria-busy=false]")
        return tab

    yield open_report
    context.close()
    assert not faults


def place_of(url, part=""):
    return f"#page/{quote(url, safe='')}/{part}"


def texts(tab, selector):
    tab.wait_for_selector(selector, state="attached")
    return tab.locator(selector).all_text_contents()


def arrives(tab, title):
    tab.get_by_role("heading", level=1, name=title, exact=True).wait_for()


def each_tab(tab):
    for at in range(tab.locator(".tabs a").count()):
        tab.locator(".tabs a").nth(at).click()
        tab.wait_for_selector(f".tabs a:nth-child({at + 1})[aria-current]")
        yield


def test_the_overview_has_the_status_and_counts(show, parts):
    tab = show(parts)
    assert texts(tab, "h1") == [NAME]
    assert texts(tab, "h1 + .details .badge") == ["Complete"]
    tiles = texts(tab, ".tiles li")
    assert {f"{len(PORTAL.pages()) - 1} Pages", "1 Failures"} <= set(tiles)
    tab.get_by_role("link", name="1 Failures").click()
    arrives(tab, "Failures")
    assert texts(tab, ".rubric") == ["HTTP 4041"]
    assert texts(tab, ".rows .headline") == [PORTAL.story[-1].title]


def test_a_front_page_is_its_ranked_blocks(show, parts):
    front = next(part for part in parts if isinstance(part, Page))
    headlines = views.headlines(front)
    tab = show(parts, place_of(ROOT))
    assert texts(tab, ".headline") == [headline.title for headline in headlines]
    assert texts(tab, ".rank") == [str(headline.rank) for headline in headlines]
    assert texts(tab, ".block h3 bdi")[0] == "Top stories"
    tab.locator(".lead a").click()
    arrives(tab, PORTAL.story[0].title)
    assert texts(tab, ".prose > p")[: len(PORTAL.story[0].body)] == PORTAL.story[0].body
    tab.go_back()
    assert texts(tab, ".lead .headline") == [PORTAL.story[0].title]


def test_a_table_keeps_its_cells_in_place(show, parts):
    tab = show(parts, place_of(ROOT + WITH_TABLE.path[1:], "tables"))
    assert texts(tab, "th, td") == list(chain(*WITH_TABLE.table))
    html = """<table><tr><th>Pier<th>Boat<th>Seats<tr><td rowspan=2>North<td>Gull<td>40
        <tr><td><td>55<tr><td>South<td>Tern<td>60</table>"""
    tab = show(sitemodel.annotate(html, ROOT).serialize("html"), place_of(ROOT, "tables"))
    cells = (tab.get_by_role("cell", name=seats) for seats in ("40", "55", "60"))
    assert len({cell.bounding_box()["x"] for cell in cells}) == 1


def test_the_page_tree_gives_each_node_its_identifier(show, parts):
    front = next(part for part in parts if isinstance(part, Page))
    last = [headline for headline in views.headlines(front) if headline.major][-1]
    tab = show(parts, place_of(ROOT, "tree"))
    tab.locator(".split .line", has_text="MajorHeadline").last.click()
    assert {last.iri, last.title, last.summary} <= set(texts(tab, ".inspector dd"))


def test_the_history_shows_each_storys_ranks(show, parts):
    tab = show(parts, "#history")
    assert texts(tab, ".stays .headline")[:3] == [story.title for story in PORTAL.story[:3]]
    assert texts(tab, ".stays .details > :first-child")[:3] == [
        "Rank 3 → 1",
        "Rank 2",
        "Rank 1 → 3",
    ]
    assert PORTAL.story[0].title in texts(tab, ".chart title")


def test_the_keyboard_reaches_pages_and_search(show, parts):
    tab = show(parts)
    for _ in range(20):
        tab.keyboard.press("Tab")
        if tab.locator("#side :focus").count():
            break
    for key in "End Home ArrowDown ArrowLeft ArrowDown ArrowUp ArrowRight Enter".split():
        tab.keyboard.press(key)
    arrives(tab, PORTAL.section[0].name)
    tab.keyboard.type(f'/"{WITH_TABLE.body[0][:40].upper()}"\n')
    tab.wait_for_selector(".results a:focus")
    tab.keyboard.press("Enter")
    arrives(tab, WITH_TABLE.title)
    assert texts(tab, "#side [aria-selected] > .line") == [WITH_TABLE.title]


def plain_page(number, text, parent=ROOT):
    tree = Node(Kind.PAGE, children=[Node(Kind.TEXT, text=text, number=1)])
    return Page(f"{ROOT}{number}", title=f"Page {number}", parent=parent, tree=tree)


@pytest.mark.parametrize(
    ("query", "found", "marks"),
    [
        ("cafe", ["Page 1"], ["Café"]),
        ("CAFÉ pier", ["Page 1"], ["Café", "pier"]),
        ("c++ (a", ["Page 2"], ["C++", "(a"]),
        ("港口", ["Page 3"], ["港口"]),
        ("l'eau", ["Page 3"], ["l’eau"]),
        ('"pier cafe"', [], []),
    ],
)
def test_search(show, query, found, marks):
    contents = ("Café on the pier", "C++ (a language)", "新港口开放 l’eau")
    pages = [plain_page(number, text) for number, text in enumerate(contents, 1)]
    tab = show(pages, f"#search/{quote(query, safe='')}")
    assert tab.locator(".results .headline").all_text_contents() == found
    assert tab.locator(".summary mark").all_text_contents() == marks


def test_page_text_and_links_stay_inert(show):
    text = "</script><img src=http://127.0.0.1:9/ onerror=alert(1)><!-- ${1} and more words"
    shown = text.replace("<", "&lt;")
    cards = "".join(
        f'<article><h2><a href="{url}">{shown}</a></h2><img src="/a.png"><p>{shown}</p></article>'
        for url in ("https://other.test/a-story", "/b-story", "/c-story", "javascript:alert(1)")
    )
    table = f"<table><tr><th>{shown}<th>b<tr><td>{shown}<td>1<tr><td>c<td>2</table>"
    report = sitemodel.annotate(f"<title>{shown}</title>{cards}{table}", ROOT).serialize("html")
    assert "onerror" not in report
    tab = show(report)
    assert tab.locator(".tabs a").count() >= 3
    assert text in texts(tab, ".tab")[0]
    for _ in each_tab(tab):
        assert not tab.locator("img, main script, a:not([href^='#'])").count()


def test_a_narrow_screen_needs_no_sideways_scrolling(show, parts):
    tab = show(parts)
    tab.set_viewport_size({"width": 320, "height": 640})

    def fits():
        return tab.evaluate("document.documentElement.scrollWidth") <= 320

    for view in ("History", "Articles", "Failures", "Overview"):
        tab.locator("#views").get_by_text(view).click()
        tab.wait_for_selector(f"#views [aria-current]:text('{view}')")
        assert fits(), view
    tab.get_by_role("button", name="Pages").click()
    tab.locator("#side .line").first.click()
    tab.wait_for_selector("#side", state="hidden")
    assert [fits() for _ in each_tab(tab)].count(True) == tab.locator(".tabs a").count() > 3


def test_right_to_left_text_runs_from_the_right(show):
    titles = [f"BBC מדווח על הנמל החדש ועל המעבורת מספר {number}" for number in range(5)]
    html = "".join(f'<h2><a href="/news/{n}">{title}</a></h2>' for n, title in enumerate(titles))
    tab = show(sitemodel.annotate(html, ROOT).serialize("html"))
    rank, headline = (tab.locator(f".lead .{part}").bounding_box() for part in ("rank", "headline"))
    assert rank["x"] > headline["x"]


def test_concepts_of_another_ontology_are_listed(show):
    products = {"Oar": "€25", "Anchor": "€80", "Compass": "€12"}
    html = "".join(
        f'<li><h2><a href="/{name}">{name}</a></h2><p>{price}' for name, price in products.items()
    )
    tab = show(sitemodel.annotate(f"<ul>{html}</ul>", ROOT, ontology="shop").serialize("html"))
    teasers = "section:has(h2:has-text('Product teaser'))"
    assert texts(tab, f"{teasers} .headline") == list(products)
    assert texts(tab, f"{teasers} .details") == [f"price: {each}" for each in products.values()]


def test_an_earlier_copy_of_a_page_says_so(show, tmp_path):
    front = {"/": '<p><a href="/about">About us</a>'}
    editions = (front | {"/about": "<p>We print news."}, front | {"/about": None})
    tab = show(site_parts(tmp_path, ROOT, *editions), place_of(ROOT + "about"))
    assert "HTTP 404" in texts(tab, ".notice")[0]
    assert texts(tab, ".prose") == ["We print news."]


def test_several_sites_each_have_an_overview(show, parts, tmp_path):
    other = site_parts(tmp_path, "https://other.test/", {"/": "<title>Other</title><p>A page."})
    tab = show([*parts, *other])
    tab.wait_for_selector(".site:nth-child(2) .title")
    assert texts(tab, ".site .title") == [NAME, "Other"]
    assert tab.locator("#side .tree > li").count() == 2


@pytest.mark.parametrize(
    ("detail", "tabs"), [("outline", []), ("concepts", ["Article", "In the site"])]
)
def test_less_detail_leaves_parts_out(show, parts, detail, tabs):
    tab = show(parts, place_of(ROOT + PORTAL.story[0].path[1:]), detail)
    shown = tab.locator(".tabs a").all_text_contents()
    assert shown[:1] + shown[-1:] == tabs
    assert "Tree" not in shown


def test_nothing_to_show_is_said(show):
    arrives(show([]), "No pages")
    arrives(show([plain_page(1, "Text")], "#page/%"), "Not in this report")
    assert "render=true" in texts(show([Page(ROOT, "script shell")]), ".notice")[0]


def many_pages(count):
    yield Page(ROOT, title="Front")
    for number in range(count):
        yield plain_page(number, f"Text of page{number}. " * 100)


def test_a_large_site_is_drawn_as_it_is_needed(show):
    tab = show(many_pages(5000), place_of(f"{ROOT}4321"))
    assert texts(tab, ".prose")[0].startswith("Text of page4321.")
    assert texts(tab, "#side [aria-selected]") == ["Page 4321"]
    assert tab.locator("*").count() < 3000
    tab.locator("#side .gap").first.click()
    assert texts(tab, "#side :focus") == ["Page 200"]
    tab.fill("#query", "page4999.")
    assert texts(tab, ".results .headline") == ["Page 4999"]


def test_writing_takes_flat_memory(tmp_path):
    def peak(count):
        tracemalloc.start()
        with (tmp_path / "report.html").open("wb") as file:
            write_report(many_pages(count), file)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(4000) < 1.5 * peak(1000)
