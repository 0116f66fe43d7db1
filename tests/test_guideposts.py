import random

import pytest

from sitemodel.page.survey import HERE, TOP, Post
from sitemodel.urls import is_archive, series_of
from tests.generated import RandomPage
from tests.sites import HOST, analyse, cards, html, items, link, menu, paragraphs, story


class Seen:
    def __init__(self, source, path="/here/"):
        self.survey = analyse(path, source).survey
        self.leads = {lead.url.removeprefix(HOST): lead for lead in self.survey.leads}

    def path(self, lead):
        return {HERE: "here", TOP: None}[lead] if lead < 0 else list(self.leads)[lead]

    def entries(self, kind):
        return [self.path(lead) for lead in self.survey.entries(kind)]

    def nesting(self):
        return {self.path(e): self.path(a) for p in self.survey.posts for e, a in p.nesting()}


def test_a_menu_survives_a_highlighted_word_a_badge_and_an_unlinked_entry():
    top = """<div class=menu><div><a href=/a>Arts</a></div><div><b><a href=/b>Books</a></b></div>
        <div>Cars</div><div><a href=/d>Food <em>and</em> drink</a> <span>New</span></div>
        <div><span>New</span> <a href=/e>Film</a></div></div>"""
    seen = Seen(html("Cars", paragraphs("cars"), top=top))
    assert seen.entries(Post.MENU) == ["/a", "/b", "/d", "/e"]


def test_each_kind_of_guide_post():
    crumbs = "<p><a href='/'>Home</a> » <a href='/world/'>World</a> » Europe</p>"
    pager = "<p>1 <a href='page/2/'>2</a> <a href='page/3/'>3</a></p>"
    box = f"<aside><h2>Most read</h2>{cards('/x', '/y')}</aside>"
    steps = "<a rel=prev href=/world/asia/>Asia</a>"
    body = cards("/s1", "/s2", "/s3") + pager + box + steps
    seen = Seen(html("Europe", body, top=menu("/world/", "/sport/") + crumbs), "/world/europe/")
    assert seen.entries(Post.MENU) == ["/world/", "/sport/"]
    assert seen.entries(Post.BREADCRUMB) == ["/", "/world/"]
    assert seen.entries(Post.LISTING) == ["/s1", "/s2", "/s3"]
    assert seen.entries(Post.PAGINATION) == ["/world/europe/page/2/", "/world/europe/page/3/"]
    assert seen.entries(Post.BOX) == ["/x", "/y"]
    assert seen.entries(Post.STEPS) == ["/world/asia/"]


def test_an_index_is_not_a_table_of_contents():
    letters = "".join(f"<h2>{c}</h2>{items(f'/{c}1', f'/{c}2')}" for c in "ABCDEFGHIJ")
    assert len(Seen(html("Index", letters)).entries(Post.INDEX)) == 20
    assert Seen(html("Guide", items("/b", "/a"))).entries(Post.CONTENTS) == ["/b", "/a"]


@pytest.mark.parametrize(
    "contents",
    [
        items(("/a", "/a1"), "/b"),
        "<ol><li><a href=/a>A</a><li><ol><li><a href=/a1>A1</a></ol><li><a href=/b>B</a></ol>",
        "<dl><dt><a href=/a>A</a><dd><dl><dt><a href=/a1>A1</a></dl><dt><a href=/b>B</a></dl>",
        "<ul><li><a href=/a>A</a></li><ul><li><a href=/a1>A1</a></ul><li><a href=/b>B</a></ul>",
    ],
)
def test_nesting_in_any_list_markup(contents):
    assert Seen(html("Guide", contents)).nesting() == {"/a": None, "/a1": "/a", "/b": None}


def test_an_unlinked_entry_heads_a_group_unless_it_is_the_page_itself():
    top = f"<nav><ul><li><a href=/a>Arts</a><li>More{items('/m')}<li>Cars{items('/c')}</ul></nav>"
    nesting = Seen(html("Cars", paragraphs("cars"), top=top)).nesting()
    assert nesting == {"/a": None, "/m": None, "/c": "here"}


@pytest.mark.parametrize(
    "markup",
    [
        "<ol class=breadcrumb><li><a href=/>Home</a><li><a href=/w/>World</a><li>Here</ol>",
        "<nav aria-label=Breadcrumb><a href=/>Home</a> <a href=/w/ accesskey=U>World</a></nav>",
        "<div><a href=/>Home</a> / <a href=/w/>World</a></div>",
        """<script type="application/ld+json">{"@type": "BreadcrumbList", "itemListElement": [
        {"position": 2, "item": {"@id": "/w/"}}, {"position": 1, "item": "/"},
        {"position": 3, "item": "/here/"}]}</script>""",
    ],
)
def test_breadcrumbs(markup):
    assert Seen(story("/here/", before=markup)).entries(Post.BREADCRUMB) == ["/", "/w/"]


def test_a_breadcrumb_of_one_link_does_not_take_in_the_menu():
    top = menu("/a", "/b") + "<div class=breadcrumb><a href=/>Home</a> > Here</div>"
    assert Seen(f"<body>{top}{paragraphs('it')}").entries(Post.BREADCRUMB) == ["/"]


def test_tiers():
    stories = [f"/s{n}" for n in range(12)]
    prose = "<p>The members were told that they could <a href=/aside>read more</a> later on.</p>"
    body = cards(*stories) + prose + "<a rel=next href='?page=2'>Older</a>"
    leads = Seen(html("Here", body, top=menu(("/world/", "/asia/"), "/tag/rain/"))).leads
    tiers = {"/world/": 0, "/s9": 0, "/s10": 1, "/asia/": 1, "/tag/rain/": 2, "/here/?page=2": 2}
    assert {path: leads[path].tier for path in [*tiers, "/aside"]} == tiers | {"/aside": 3}
    assert [path for path, lead in leads.items() if not lead.significant] == ["/aside"]
    assert [path for path, lead in leads.items() if lead.listed] == stories


def test_leads_that_are_not_links():
    head = """<link rel=up href=/up><link rel=next href=/next>
        <meta http-equiv=Refresh content="5; URL='/moved'">
        <link rel=alternate type=application/rss+xml href=/feed>"""
    seen = Seen(html("Here", paragraphs("it") + "<iframe src=/inner></iframe>", head))
    assert set(seen.leads) == {"/up", "/next", "/moved", "/inner"}
    assert seen.survey.feeds == [HOST + "/feed"]


def test_the_days_of_a_calendar_and_the_next_story_are_no_pager():
    days = "".join(f"<a href='/2021/03/{day}/'>{day}</a> " for day in (14, 15))
    assert not Seen(html("March", paragraphs("it") + days), "/2021/03/").entries(Post.PAGINATION)
    following = story("/story/1", after="<a rel=next href=/story/2>Next</a>")
    assert not Seen(following, "/story/1").entries(Post.PAGINATION)


@pytest.mark.parametrize(
    ("path", "first", "number", "explicit"),
    [
        ("/page/2/", "", 2, True),
        ("/a/page/3/index.html", "/a", 3, True),
        ("/a/page-2.html", "/a", 2, True),
        ("/a?page=2&sort=new", "/a?sort=new", 2, True),
        ("/?cat=4&paged=5", "?cat=4", 5, True),
        ("/a/index2.html", "/a", 2, False),
        ("/story-2.html", "/story.html", 2, False),
        ("/homepage2", "/homepage2", 0, False),
        ("/2021/03/", "/2021/03", 0, False),
    ],
)
def test_series(path, first, number, explicit):
    assert series_of(HOST + path) == ("paper.test" + first, number, explicit)


def test_archives():
    assert all(is_archive(HOST + p) for p in ("/tag/rain/", "/2021/03/", "/author/x", "/?m=202103"))
    assert not any(is_archive(HOST + p) for p in ("/2021/03/a-story/", "/heritage/x", "/?q=node/4"))


def test_any_page_gives_a_consistent_survey():
    for seed in range(60):
        maker = RandomPage(random.Random(seed), odd=True)
        survey = analyse("/", "".join(maker.block(4) for _ in range(6))).survey
        for post in survey.posts if survey else ():
            assert len(set(post.entries)) == len(post.entries) > 0
            assert len(post.above) in (0, len(post.entries))
            assert all(TOP <= lead < len(survey.leads) for lead in post.entries + post.above)


@pytest.mark.parametrize(
    "bar",
    [
        "<b>Next:</b> <a href=/n>Winds</a> <b>Up:</b> <a href=/u>The sea</a>",
        "<a href=/n><img alt=next src=n.png></a><a href=/u><img alt=Up src=u.png></a>",
        "<a href=/n aria-label='Next page'></a><a href=/u title=Up><i></i></a>",
    ],
)
def test_a_step_may_be_named_before_its_link_or_by_its_icon(bar):
    seen = Seen(html("Tides", paragraphs("tides"), top=f"<div>{bar}</div>"))
    assert (seen.path(seen.survey.next), seen.path(seen.survey.up)) == ("/n", "/u")


def test_a_table_of_members_is_found_among_the_links_in_its_descriptions():
    rows = "".join(
        f"<tr><td><a href=/{word}>{word}</a></td></tr><tr><td>Like a <a href=/x{word}>clock</a> "
        f"but wound by a <a href=/y{word}>spring</a> instead.</td></tr>"
        for word in ("timer", "alarm", "bell")
    )
    seen = Seen(html("Clocks", f"<table>{rows}</table>"))
    assert seen.entries(Post.CONTENTS) == ["/timer", "/alarm", "/bell"]


def test_a_menu_that_is_no_list_holds_the_page_itself():
    top = "<nav><a href=/a>Arts</a> <a href=/here/>Books</a> <a href=/c>Cars</a></nav>"
    seen = Seen(html("Books", paragraphs("books"), top=top))
    assert seen.entries(Post.MENU) == ["/a", "here", "/c"]


def test_a_toggle_is_not_the_page_whose_title_begins_with_its_name():
    top = f"<nav><ul><li><a href=#>Options</a>{items('/here/', '/flags/')}</ul></nav>"
    assert Seen(html("Options with help", paragraphs("help"), top=top)).nesting()["/flags/"] is None
    top = f"<nav><ul><li><a href=#>Options</a>{items('/help/', '/flags/')}</ul></nav>"
    assert Seen(html("Options | Guide", paragraphs("all"), top=top)).nesting()["/flags/"] == "here"


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td style='padding-left: {depth}em'>{link}<td><a href=/other>Other</a>",
        "<tr><td><span style='width:{pixels}px'>&nbsp;</span>{toggle}{link}<td>Text",
    ],
)
def test_indented_rows_are_nested(row):
    depths = {"/sea": 0, "/tides": 1, "/neap": 2, "/waves": 1, "/air": 0}
    rows = ""
    for path, depth in depths.items():
        opens = path in ("/sea", "/tides")
        pixels, toggle = 16 * (depth + (not opens)), "<span>▼</span>" * opens
        rows += row.format(depth=depth, pixels=pixels, toggle=toggle, link=link(path))
    assert Seen(html("Topics", f"<table>{rows}</table>")).nesting() == {
        "/sea": None,
        "/tides": "/sea",
        "/neap": "/tides",
        "/waves": "/sea",
        "/air": None,
    }


def test_a_link_inside_the_title_is_a_breadcrumb_but_not_one_inside_the_masthead():
    title = "<div class=title>{}<div><a href=/sea>The sea</a></div></div>"
    page = "<title>Almanac: Tides</title>{}" + paragraphs("tides")
    assert Seen(page.format(title.format("Tides"))).entries(Post.BREADCRUMB) == ["/sea"]
    masthead = title.format("Almanac") + "<h1>Tides</h1>"
    assert Seen(page.format(masthead)).entries(Post.BREADCRUMB) == []


def test_a_breadcrumb_may_begin_on_another_site():
    top = "<p><a href=https://trust.example/>The trust</a> &gt; <a href=/>Almanac</a></p>"
    assert Seen(html("Tides", paragraphs("tides"), top=top)).entries(Post.BREADCRUMB) == ["/"]


def test_the_regions_of_a_picture_are_not_members():
    regions = "<map><area href=/a><area href=/b><area href=/c></map>"
    seen = Seen(html("Diagram", paragraphs("parts") + regions))
    assert (seen.entries(Post.BOX), seen.entries(Post.LISTING)) == (["/a", "/b", "/c"], [])


def test_long_names_from_a_program_are_contents_and_not_headlines():
    paths = [f"/harbour_tide_gauge_calibration_record_{n}" for n in range(3)]
    assert Seen(html("Gauges", items(*paths))).entries(Post.CONTENTS) == paths
