"""Story placements, their fields and their blocks, on small pages as people write them."""

from itertools import combinations, product
from random import Random

import pytest

import sitemodel
from sitemodel.page.parse import scan_page
from sitemodel.page.records import find_records
from sitemodel.tree import Iri, Kind, Node, Time
from tests.trees import URL, annotate, instances

TITLES = [
    "Harbour bridge reopens after repairs",
    "Council votes to extend the night bus",
    "Rare orchid found behind the school",
    "Ferry fares will rise in the spring",
    "Library opens a room for musicians",
    "Bakers run short of rye flour",
]
SUMMARIES = [
    "Traffic crossed the river again on Monday, three weeks ahead of the plan.",
    "The last service will now leave the station at two in the morning.",
    "Botanists had thought that the plant died out in the region long ago.",
    "The operator blames the price of fuel and a fall in passengers.",
    "Anyone with a card can book the piano for an hour at a time.",
    "A wet summer has left the mills with half their usual grain.",
]
MENU = '<nav><a href="/">Home</a> <a href="/world/">World</a> <a href="/sport/">Sport</a></nav>'
FOOTER = '<footer><a href="/about">About us</a> <a href="/terms">Terms of use and sale</a></footer>'
CARDS = [
    '<article><h2><a href="{url}">{title}</a></h2><p>{summary}</p></article>',
    '<div class="card"><h3><a href="{url}">{title}</a></h3><p>{summary}</p></div>',
    '<div><a href="{url}"><h3>{title}</h3></a><p>{summary}</p></div>',
    '<a href="{url}"><h3>{title}</h3><p>{summary}</p></a>',
    '<h3><a href="{url}">{title}</a></h3><p>{summary}</p>',
    '<li><a href="{url}">{title}</a><p>{summary}</p></li>',
    '<div><h3>{title}</h3><p>{summary}</p><a href="{url}">Read more</a></div>',
    '<div><a href="{url}"></a><h3>{title}</h3><p>{summary}</p></div>',
    '<div><a href="{url}"><img src="/i.jpg"></a><h3><a href="{url}">{title}</a></h3>'
    '<p>{summary}</p><a href="{url}">Read more</a></div>',
    '<p><b><a href="{url}">{title}</a></b><br>{summary}</p>',
]
ITEM = '<li><a href="{url}">{title}</a></li>'


def cards(template, numbers, address="/story/{n}", titles=TITLES, summaries=SUMMARIES):
    return "".join(
        template.format(
            url=address.format(n=n, letter="abcdef"[n]), title=titles[n], summary=summaries[n]
        )
        for n in numbers
    )


def claims(html, kind=Kind.RECORD):
    return [c for c in find_records(scan_page(html, URL), None, {}) if c.kind is kind]


def field(html, name):
    return [record.features.get(name) for record in claims(html)]


def blocks(html):
    return {
        block.name: [
            r.features["title"] for r in claims(html) if block.start <= r.start < block.end
        ]
        for block in claims(html, Kind.BLOCK)
    }


@pytest.mark.parametrize("template", CARDS)
def test_cards_of_any_markup_on_a_tiny_page(template):
    addresses = ("/story/{n}", "/{letter}", "s{n}.html")
    for count, address, framed in product((2, 3, 6), addresses, (False, True)):
        html = "<h1>The Gazette</h1>" + cards(template, range(count), address)
        html = MENU + html + FOOTER if framed else html
        assert field(html, "title") == TITLES[:count], html
        assert field(html, "summary") == SUMMARIES[:count], html
        assert field(html, "rank") == list(range(1, count + 1))
        assert blocks(html) == {}


@pytest.mark.parametrize("template", CARDS[:5])
@pytest.mark.parametrize(
    ("titles", "summaries"),
    [
        (["Story 1", "Story 2", "Story 3"], [f"Summary of story {n}." for n in (1, 2, 3)]),
        (["First story", "Second story", "Third story"], SUMMARIES),
        (["Alpha", "Beta", "Gamma"], SUMMARIES),
        (
            ["港口大桥维修后重新开放", "市议会决定延长夜班车", "学校后山发现稀有兰花"],
            [
                "大桥星期一恢复通车，比原计划提前了三个星期。",
                "末班车今后将在凌晨两点从火车站发车。",
                "植物学家原以为这种植物早已在本地绝迹。",
            ],
        ),
    ],
)
def test_short_titles(template, titles, summaries):
    html = "<h1>News</h1>" + cards(template, range(3), "/{letter}", titles, summaries)
    assert field(html, "title") == titles
    assert field(html, "summary") == summaries[:3]


@pytest.mark.parametrize("address", ["/story/{n}", "/{letter}", "s{n}.html"])
@pytest.mark.parametrize(
    "titles", [TITLES, ["Bridge reopens today", "Night bus extended", "Rare orchid found"]]
)
def test_a_bare_list_of_headlines(address, titles):
    html = f"<ul>{cards(ITEM, range(3), address, titles)}</ul>"
    assert field(html, "title") == titles[:3]
    assert field(html, "summary") == [None] * 3


def test_an_address_can_tell_two_words_from_a_menu_entry():
    titles = ["Story 1", "Story 2", "Story 3"]
    assert field(f"<ul>{cards(ITEM, range(3), titles=titles)}</ul>", "title") == titles


@pytest.mark.parametrize(
    ("image", "address"),
    [
        ('src="/p.jpg?w=300&amp;h=200"', URL + "p.jpg?w=300&h=200"),
        ('src="//cdn.test/p.jpg"', "http://cdn.test/p.jpg"),
        ('src="img/a b.jpg"', URL + "img/a%20b.jpg"),
        ('srcset="https://cdn.test/s.jpg 1x, https://cdn.test/l.jpg 2x"', "https://cdn.test/s.jpg"),
        ('src="/arrow.gif" width="12"', None),
    ],
)
def test_images(image, address):
    html = cards(CARDS[0].replace("<h2>", f"<img {image}><h2>"), range(2))
    assert field(html, "image") == [address and Iri(address)] * 2


def test_a_lone_card_leaves_the_menu_and_the_footer_alone():
    html = MENU + "<h1>The Gazette</h1>" + cards(CARDS[0], [0]) + FOOTER
    [record] = claims(html)
    assert scan_page(html, URL).text[record.start : record.end] == [TITLES[0], SUMMARIES[0]]


def test_each_field_is_clean():
    card = (
        '<article><a href="{url}"><img src="data:," data-src="/p.jpg"></a>'
        '<h3><a href="{url}"><span class="kicker">Transport</span> '
        '<span class="title">{title}</span></a></h3><p>{summary}</p>'
        '<div><span>By <a href="/author/quill">Ada Quill</a></span> '
        '<time datetime="2026-03-01T09:30:00Z">5 minutes ago</time></div></article>'
    )
    assert claims(cards(card, range(3)))[1].features == {
        "teaser": True,
        "rank": 2,
        "title": TITLES[1],
        "summary": SUMMARIES[1],
        "byline": "By Ada Quill",
        "kicker": "Transport",
        "time": Time("2026-03-01T09:30:00Z"),
        "image": Iri(URL + "p.jpg"),
    }


@pytest.mark.parametrize(
    ("line", "byline", "time"),
    [
        ('<p class="byline">By Ada Quill</p>', "By Ada Quill", None),
        ("<span>Reuters</span>", "Reuters", None),
        ("<div>By Ada Quill on March 3, 2026</div>", "By Ada Quill", Time("2026-03-03")),
        ("<span>5 minutes ago</span>", None, "5 minutes ago"),
        ('<span class="date">3 March 2026</span>', None, Time("2026-03-03")),
    ],
)
def test_bylines_and_times(line, byline, time):
    html = cards(CARDS[0].replace("<p>", line + "<p>"), range(3))
    assert field(html, "summary") == SUMMARIES[:3]
    assert field(html, "byline") == [byline] * 3
    assert field(html, "time") == [time] * 3


def test_a_rank_is_no_part_of_a_title_but_a_word_in_italics_is():
    item = '<li><a href="{url}"><span>1</span> <span>{title} for <i>Dune</i> fans</span></a></li>'
    titles = field(f"<ol>{cards(item, range(4))}</ol>", "title")
    assert titles == [f"{title} for Dune fans" for title in TITLES[:4]]


def test_a_rank_typed_into_a_title_is_cut_but_a_number_is_kept():
    ranked = [f"{n}. {title}" for n, title in enumerate(TITLES, 1)]
    assert field(cards(CARDS[0], range(3), titles=ranked), "title") == TITLES[:3]
    numbered = ["1. FC Harbour win the cup at last", *TITLES[1:]]
    assert field(cards(CARDS[0], range(3), titles=numbered), "title") == numbered[:3]


def test_a_title_with_each_word_in_a_span():
    spans = [" ".join(f"<span>{word}</span>" for word in title.split()) for title in TITLES]
    assert field(cards(CARDS[0], range(3), titles=spans), "title") == TITLES[:3]


def test_a_signature_at_the_end_of_a_summary_is_the_byline():
    signed = [f"{summary} By Ada Quill." for summary in SUMMARIES]
    assert field(cards(CARDS[0], range(3), summaries=signed), "byline") == ["By Ada Quill"] * 3


def test_a_summary_keeps_its_links_and_loses_its_read_more():
    card = (
        '<article><h2><a href="{url}">{title}</a></h2><p>As <a href="https://other.test{url}">'
        "a report by the county engineers</a> said: {summary} "
        '<a href="{url}">Read more</a></p></article>'
    )
    said = "As a report by the county engineers said: "
    assert field(cards(card, range(3)), "summary") == [said + text for text in SUMMARIES[:3]]


@pytest.mark.parametrize("frame", ["<section>{}</section>", "<div>{}</div>", "{}"])
@pytest.mark.parametrize("heading", ["<h2>{}</h2>", '<h2><a href="/{0}/">{0}</a></h2>'])
def test_blocks_reach_from_heading_to_heading(frame, heading):
    html = (
        "<h1>The Gazette</h1>"
        + frame.format(heading.format("Harbour") + cards(CARDS[1], range(3)))
        + frame.format(heading.format("Most read") + f"<ul>{cards(ITEM, range(3, 6))}</ul>")
    )
    assert blocks(html) == {"Harbour": TITLES[:3], "Most read": TITLES[3:]}


def test_a_block_of_one_story_and_a_heading_for_screen_readers():
    html = (
        f'<h1>The Gazette</h1><section><h2 class="sr-only">Lead</h2>'
        f"{cards(CARDS[1], [0, 1])}</section>"
        f"<section><h2>Sport</h2>{cards(CARDS[1], [2])}</section>"
    )
    assert blocks(html) == {"Sport": [TITLES[2]]}


def test_related_links_hang_under_their_story():
    lead = cards(CARDS[0], [0]).replace("</article>", f"<ul>{cards(ITEM, [1, 2])}</ul></article>")
    page = annotate("<h1>The Gazette</h1>" + lead + cards(CARDS[0], [3, 4]))
    majors = instances(page, "MajorHeadline")
    below = [[n.target for n in major.walk() if n.kind is Kind.RECORD][1:] for major in majors]
    assert below == [[URL + "story/1", URL + "story/2"], [], []]


@pytest.mark.parametrize("copy", ['class="mobile-only"', "hidden"])
def test_a_copy_for_small_screens_is_no_second_placement(copy):
    html = f"<ul {copy}>{cards(ITEM, range(3))}</ul><div>{cards(CARDS[0], range(3))}</div>"
    assert field(html, "summary") == SUMMARIES[:3]
    assert field(html, "rank") == [1, 2, 3]


def test_a_story_in_two_blocks_is_two_placements():
    html = (
        f"<section><h2>Local</h2>{cards(CARDS[1], range(3))}</section>"
        f"<aside><h2>Most read</h2><ol>{cards(ITEM, [2, 0, 4])}</ol></aside>"
    )
    assert blocks(html) == {"Local": TITLES[:3], "Most read": [TITLES[n] for n in (2, 0, 4)]}


def test_an_article_keeps_its_links_and_its_paragraphs():
    prose = f"<p>{' '.join(SUMMARIES)} See <a href='/story/5'>{TITLES[5]}</a> for more.</p>" * 4
    related = f"<aside><h2>Related stories</h2><ul>{cards(ITEM, [1, 2, 3])}</ul></aside>"
    page = annotate(f"{MENU}<article><h1>{TITLES[0]}</h1>{prose}</article>{related}{FOOTER}")
    assert instances(page, "DetailedNews")
    assert not instances(page, "MajorHeadline")
    targets = [node.target for node in instances(page, "MinorHeadline")]
    assert targets == [f"{URL}story/{n}" for n in (1, 2, 3)]


def test_a_listing_taken_for_an_article_keeps_its_headlines():
    scan = scan_page(cards(CARDS[0], range(6)), URL)
    roles = dict.fromkeys(scan.lines[:-1], "body")
    found = find_records(scan, Node(Kind.MAIN, 0, len(scan.text)), roles)
    assert [record.features["summary"] for record in found] == SUMMARIES


@pytest.mark.parametrize(
    "html",
    [
        MENU + "<h1>Contact</h1><p>Write to us.</p>" + FOOTER,
        '<ul><li><a href="/world/">World</a><li><a href="/sport/">Sport</a>'
        '<li><a href="/arts/">Arts</a></ul>',
        '<h1>Manual</h1><div class="toc"><ul><li><a href="a.html">1. Installing the program</a>'
        '<li><a href="b.html">2. Writing your first script</a>'
        '<li><a href="c.html">3. Reading and writing files</a></ul></div>',
        "<h1>Loops</h1><p>A loop repeats.</p><div>"
        '<a rel="prev" href="a.html">Previous: Installing the program</a> '
        '<a rel="next" href="c.html">Next: Reading and writing files</a></div>',
        '<ul><li><a href="/a/">Getting started with the program</a><ul><li>'
        '<a href="/a/b/">Installing it on your own machine</a><ul>'
        '<li><a href="/a/b/c/">Building the program from its source</a>'
        '<li><a href="/a/b/d/">Using the installer for your system</a></ul></ul></ul>',
        '<div><a href="/big.jpg"><img src="/i.jpg"></a><h3>The harbour bridge at dawn</h3></div>',
        '<a href="/a"></a>',
        '<a href="mailto:desk@paper.test">Write to the news desk about this</a>',
    ],
)
def test_menus_contents_and_steps_are_no_teasers(html):
    assert claims(html) == []


def test_a_long_list_and_a_deep_one():
    items = "".join(f'<li><a href="/story/{n}">{TITLES[n % 6]} {n}</a>' for n in range(3000))
    assert len(claims(f"<ul>{items}</ul>")) == 3000
    assert field("<div>" * 2000 + cards(CARDS[0], range(3)), "title") == TITLES[:3]


def soup(random):
    """Cards, headings and stray tags in any order and nesting."""
    tags = "div div section article ul li p span b i h1 h2 h3 nav footer time table td".split()
    parts = []
    for _ in range(random.randint(1, 40)):
        tag, n = random.choice(tags), random.randrange(6)
        link = f'<a href="/story/{n}">'
        text = random.choice((TITLES[n], SUMMARIES[n], "By", "Ada Quill", "Sport", "|", "10:30"))
        card = cards(random.choice([*CARDS, ITEM]), [n])
        heading = f"<h2>Block {n}</h2>"
        choices = (f"<{tag}>", f"<{tag}>", f"</{tag}>", link, "</a>", "<br>", text, card, heading)
        parts.append(random.choice(choices))
    return " ".join(parts)


def test_claims_nest_and_hold_their_titles_whatever_the_markup():
    random, records = Random(4), 0
    for _ in range(300):
        html = soup(random)
        scan = scan_page(html, URL)
        found = find_records(scan, None, {})
        for one, other in combinations(found, 2):
            apart = one.end <= other.start or other.end <= one.start
            assert (
                apart
                or one.start <= other.start < other.end <= one.end
                or (other.start <= one.start < one.end <= other.end)
            ), html
        for claim in found:
            shown = scan.text_between(claim.start, claim.end)
            assert (claim.name or claim.features["title"]) in shown, html
            records += claim.kind is Kind.RECORD
    assert records > 300


def shown(html):
    return [(h.title, h.summary, h.byline) for h in annotate(html).headlines]


def test_a_summary_may_be_two_words():
    cards = "".join(
        CARDS[0].format(url=f"/s{n}", title=f"Story {n}", summary=f"Summary {n}") for n in range(6)
    )
    assert shown(cards) == [(f"Story {n}", f"Summary {n}", "") for n in range(6)]


def test_a_dash_between_title_and_summary_is_no_part_of_either():
    items = "".join(
        f'<li><a href="/story/{n}">{TITLES[n]}</a> - {SUMMARIES[n]}</li>' for n in range(4)
    )
    assert shown(f"<ul>{items}</ul>") == [(TITLES[n], SUMMARIES[n], "") for n in range(4)]


def test_like_links_of_three_words_are_headlines():
    lines = "".join(f'<p><a href="/a{n}.html">World story {n}</a></p>' for n in range(4))
    assert [title for title, *_ in shown(lines)] == [f"World story {n}" for n in range(4)]


@pytest.mark.parametrize("url", ["/", "/index.html", "/login?next=/a"])
def test_a_link_home_or_to_a_form_is_no_story(url):
    odd = CARDS[0].format(url=url, title=TITLES[5], summary=SUMMARIES[5])
    cards = "".join(
        CARDS[0].format(url=f"/s{n}", title=TITLES[n], summary=SUMMARIES[n]) for n in range(3)
    )
    page = sitemodel.annotate(odd + cards, URL + "world/")
    assert [headline.title for headline in page.headlines] == TITLES[:3]
