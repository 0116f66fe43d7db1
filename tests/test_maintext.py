import gzip
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import sitemodel
from sitemodel.page.maintext import find_main_text
from sitemodel.page.metadata import read_metadata
from sitemodel.page.parse import scan_page
from sitemodel.training.alignment import align
from sitemodel.training.overlap import overlap
from tests.trees import annotate

URL = "https://paper.test/news/harbour-bridge-reopens"
TITLE = "Harbour bridge reopens after two years of repairs"
STANDFIRST = "Buses and bicycles cross first, while lorries must wait until the spring"
TEXTS = [
    "The harbour bridge reopened on Monday morning, two years after inspectors found cracks in it.",
    "Engineers replaced all forty cables and laid a lighter deck, which should last sixty years.",
    "Shopkeepers on the north bank said that trade had fallen by a third during the closure.",
    "The ferry that stood in for the bridge will keep running until the end of the month.",
    "A second crossing, further up the river, is still waiting for money from the region.",
    "The council will publish the final cost of the work at its meeting in the autumn.",
]
MENU = "<nav>" + "".join(f'<a href="/{n}/">{n}</a> ' for n in ("World", "Sport", "Arts")) + "</nav>"
FOOTER = "<footer><p>© 2026 The Harbour Post. All rights reserved, here and abroad.</p></footer>"


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def page(main, title=TITLE, head=""):
    return f"<title>{title} | Harbour Post</title>{head}<body>{MENU}<main>{main}</main>{FOOTER}"


def story(body, top=""):
    return page(f"<article><h1>{TITLE}</h1>{top}{body}</article>")


def json_ld(**item):
    return f'<script type="application/ld+json">{json.dumps(item)}</script>'


def read(html, url=URL):
    scan = scan_page(html, url)
    claim = find_main_text(scan, read_metadata(scan), {})
    return claim and claim.features


def body_of(html, url=URL):
    features = read(html, url)
    return features and features["body"].splitlines()


def cards(form, count=6):
    return "".join(
        form.format(href=f"/story/{n}", title=f"Bridge story number {n} of the week", text=TEXTS[n])
        for n in range(count)
    )


@pytest.mark.parametrize("url", [URL, "http://paper.test/", "http://127.0.0.1:8000/a.html"])
@pytest.mark.parametrize(
    "wrapper", ["{}", "<article>{}</article>", MENU + "<div>{}</div>" + FOOTER]
)
@pytest.mark.parametrize(
    "byline",
    [
        "",
        "<p>By Ada Example</p>",
        '<p class="byline">Ada Example</p>',
        "<p>Published 3 May 2026</p>",
    ],
)
@pytest.mark.parametrize("texts", [TEXTS[:2], TEXTS[:3], ["It is open.", "Buses cross it again."]])
def test_a_short_hand_written_article_is_one(url, wrapper, byline, texts):
    assert body_of(wrapper.format(f"<h1>{TITLE}</h1>{byline}{paragraphs(texts)}"), url) == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["Die Brücke ist seit Montag wieder offen.", "Die Fähre fährt noch bis Ende des Monats."],
        ["Мост снова открыт с понедельника.", "Паром будет ходить до конца месяца."],
        ["港の橋は月曜日の朝に再び開通した。", "フェリーは今月末まで運航を続ける。"],
        ["أعيد افتتاح الجسر صباح الاثنين.", "ستواصل العبارة عملها حتى نهاية الشهر."],
    ],
)
def test_other_languages(texts):
    assert body_of(f"<h1>{texts[0][:12]}</h1>{paragraphs(texts)}") == texts


@pytest.mark.parametrize(
    ("html", "body"),
    [
        ("<article><h1>Hello</h1><p>One thing</p><p>Another</p></article>", "One thing|Another"),
        ("<article><h1>Hello</h1><p>It is open.</p></article>", "It is open."),
        ("<form><input></form><h1>Vote</h1><p>It was close.</p><p>Go.</p>", "It was close.|Go."),
        (
            "<h1>Vote</h1><p><a href=/ada>Ada</a> won the vote.</p><p>Go.</p>",
            "Ada won the vote.|Go.",
        ),
        ("<h1>Vote</h1><p>It was close.</p><p>Go.</p><a href=/>Back</a>", "It was close.|Go."),
        ("<h1>Vote</h1><p>By Ada and Ben.</p><p>It was close.</p><p>Go.</p>", "It was close.|Go."),
        (
            "<h1>Guide</h1><section><h2>One</h2><p>Look left.</p></section>"
            "<section><h2>Two</h2><p>Look right.</p></section>",
            "One|Look left.|Two|Look right.",
        ),
    ],
)
def test_the_least_of_articles(html, body):
    assert body_of(html, "http://paper.test/a.html") == body.split("|")


def test_a_declared_article_may_be_one_paragraph():
    head = json_ld(**{"@type": "NewsArticle", "headline": TITLE})
    assert body_of(page(f"<h1>{TITLE}</h1><p>{TEXTS[0]}</p>", head=head)) == TEXTS[:1]


INTRUSIONS = [
    '<figure><img src="b.jpg"><figcaption>The bridge, seen from the pier.</figcaption></figure>',
    '<div><img src="b.jpg"><p class="caption">Workers tighten the last new cable.</p></div>',
    '<div class="ad">Advertisement</div>',
    '<div class="share"><a href="/s">Share on social media</a> <button>Copy link</button></div>',
    '<div class="newsletter"><p>Get the morning briefing in your inbox every day.</p>'
    "<form><input><button>Sign up</button></form></div>",
    '<aside><h2>Related</h2><ul><li><a href="/story/1">Tunnel plan is dropped for good</a></li>'
    '<li><a href="/story/2">Ferry fares rise again this winter</a></li></ul></aside>',
    '<p>Read more: <a href="/story/3">How the old bridge was built in a single summer</a></p>',
    '<div style="display:none"><p>Your link has been copied to the clipboard.</p></div>',
]


@pytest.mark.parametrize("intrusion", INTRUSIONS)
@pytest.mark.parametrize("wrapper", ["{}", '<div class="text">{}</div>'])
def test_what_splits_the_body_is_left_out_and_cuts_nothing(intrusion, wrapper):
    halves = [wrapper.format(paragraphs(half)) for half in (TEXTS[:4], TEXTS[4:])]
    assert body_of(story(intrusion.join(halves))) == TEXTS


def test_any_mixture_of_intrusions_is_left_out():
    chance = random.Random(5)
    for _ in range(40):
        texts = chance.sample(TEXTS, chance.randint(3, 6))
        parts = [f"<p>{text}</p>" for text in texts]
        for intrusion in chance.sample(INTRUSIONS, 3):
            parts.insert(chance.randint(1, len(parts)), intrusion)
        assert body_of(story("".join(parts))) == texts


def test_comments_and_teasers_stay_out_although_they_are_longer():
    comment = "<li class='comment'><b>Reader {0}</b><p>I have crossed it {0} times. {1}</p></li>"
    talk = "".join(comment.format(n, "It was never this quiet before. " * 5) for n in range(12))
    more = cards('<div><h3><a href="{href}">{title}</a></h3><p>{text}</p></div>', 3)
    main = f"<article><h1>{TITLE}</h1>{paragraphs(TEXTS[3:])}</article>"
    main += f'<section><h2>More stories</h2>{more}</section><ol id="comments">{talk}</ol>'
    assert body_of(page(main)) == TEXTS[3:]


STRUCTURED = story(
    f"<p>{TEXTS[0]}</p><h2>What changed</h2><p>{TEXTS[1]}</p>"
    "<ul><li>New cables</li><li>A wider <em>cycle</em> lane</li></ul>"
    f"<blockquote><p>We have our town back.</p></blockquote><p>{TEXTS[2]}</p>"
    "<table><tr><th>Year</th><th>Crossings</th></tr><tr><td>2023</td><td>9000</td></tr>"
    f"<tr><td>2024</td><td>0</td></tr></table><pre>load = 40\n  axles = 5</pre><p>{TEXTS[3]}</p>"
)


def test_each_subheading_item_quote_and_row_is_a_line():
    assert body_of(STRUCTURED) == [
        *(TEXTS[0], "What changed", TEXTS[1], "New cables", "A wider cycle lane"),
        *("We have our town back.", TEXTS[2], "Year | Crossings", "2023 | 9000", "2024 | 0"),
        *("load = 40", "  axles = 5", TEXTS[3]),
    ]


def test_the_structure_reaches_the_rdf():
    triples = sitemodel.annotate(STRUCTURED, URL).serialize("nt")
    for name in (
        "news#DetailedNews",
        "core#Section",
        "core#List",
        "core#Quote",
        "schema.org/Table",
    ):
        assert f"{name}>" in triples


@pytest.mark.parametrize(
    "top",
    [
        f'<p class="standfirst">{STANDFIRST}</p>',
        f'<h2>{STANDFIRST}</h2><p class="byline">By Ada Example</p>',
        f'<div class="article-lead"><p>{STANDFIRST}</p></div>{INTRUSIONS[0]}',
    ],
)
def test_the_standfirst_is_kept_apart(top):
    features = read(story(f"<div>{paragraphs(TEXTS)}</div>", top))
    assert (features["standfirst"], features["body"].splitlines()) == (STANDFIRST, TEXTS)


def test_a_first_paragraph_that_is_also_the_description_stays_in_the_body():
    head = f'<meta name="description" content="{TEXTS[0]}">'
    features = read(page(f"<h1>{TITLE}</h1>{paragraphs(TEXTS)}", head=head))
    assert "standfirst" not in features
    assert features["body"].splitlines() == TEXTS


def test_the_claim_runs_from_the_headline_to_the_last_paragraph():
    scan = scan_page(story(paragraphs(TEXTS[:2]), f'<p class="dek">{STANDFIRST}</p>'), URL)
    roles = {}
    claim = find_main_text(scan, read_metadata(scan), roles)
    assert scan.text[claim.start : claim.end] == [TITLE, STANDFIRST, *TEXTS[:2]]
    assert [roles[run] for run in sorted(roles)] == ["title", "standfirst", "body", "body"]
    assert scan.tag[claim.element] == "article"


def test_a_pull_quote_is_not_repeated():
    quote = "<blockquote>“trade had fallen by a third during the closure”</blockquote>"
    assert body_of(story(paragraphs(TEXTS[:2]) + quote + paragraphs(TEXTS[2:]))) == TEXTS


def test_unseen_words_are_dropped_from_a_paragraph():
    link = '<a href="/r">report<span class="sr-only"> (opens a new tab)</span></a>'
    found = body_of(story(f"{paragraphs(TEXTS)}<p>The full {link} runs to ninety pages.</p>"))
    assert found[-1] == "The full report runs to ninety pages."


def test_an_old_page_of_tables_and_breaks():
    menu = "<br>".join(f'<a href="/{n}.html">Section {n}</a>' for n in range(8))
    text = f'<font size="5"><b>{TITLE}</b></font><br><br>' + "<br><br>".join(TEXTS)
    html = f"<title>{TITLE}</title><table><tr><td>{menu}</td><td>{text}</td></tr></table>"
    assert body_of(html) == TEXTS


@pytest.mark.parametrize("shown", ["<div id='root'></div>", f"<h1>{TITLE}</h1><p>{TEXTS[0]}</p>"])
@pytest.mark.parametrize("embedded", ["\n\n".join(TEXTS), paragraphs(TEXTS)])
def test_a_body_that_is_only_in_json_ld(shown, embedded):
    head = json_ld(**{"@type": "NewsArticle", "headline": TITLE, "articleBody": embedded})
    features = read(head + shown)
    assert (features["title"], features["body"].splitlines()) == (TITLE, TEXTS)
    assert TEXTS[-1] in sitemodel.annotate(head + shown, URL).serialize("nt")


def test_the_visible_body_wins_over_a_copy_in_json_ld():
    head = json_ld(**{"@type": "NewsArticle", "articleBody": " ".join(TEXTS) + " Sign up."})
    assert body_of(head + story(paragraphs(TEXTS))) == TEXTS


CARDS = [
    '<article><h2><a href="{href}">{title}</a></h2><p>{text}</p></article>',
    '<div class="card"><h3><a href="{href}">{title}</a></h3><p>{text}</p></div>',
    '<h2><a href="{href}">{title}</a></h2><p>By Ada Example</p><p>{text}</p><p>{text}</p>',
    '<li><a href="{href}">{title}</a><p>{text}</p></li>',
    '<a href="{href}"><h3>{title}</h3><p>{text}</p></a>',
    '<p><a href="{href}">{title}</a> {text}</p>',
    '<div><h3>{title}</h3><p>{text}</p><a href="{href}">Read more</a></div>',
]


@pytest.mark.parametrize("form", CARDS)
@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.parametrize("introduction", ["", "<p>The latest news from our reporters abroad.</p>"])
@pytest.mark.parametrize("url", ["http://paper.test/", "http://paper.test/world/"])
def test_a_heading_and_cards_is_no_article(form, count, introduction, url):
    main = f"<h1>World</h1>{introduction}{cards(form, count)}"
    assert read(main, url) is None
    assert read(page(main, "World"), url) is None


def test_a_listing_that_embeds_one_of_its_stories_is_no_article():
    item = {"@type": "NewsArticle", "url": "/story/1", "articleBody": " ".join(TEXTS)}
    html = page(f"<h1>World</h1>{cards(CARDS[0])}", "World", json_ld(**item))
    assert read(html, "http://paper.test/world/") is None


@pytest.mark.parametrize(
    "name",
    [
        *("Contact us", "Kontakt", "Privacy Policy", "Search results for “bridge”"),
        *("404", "Error 404: Not Found", "Sorry, this page can’t be found", "Seite nicht gefunden"),
    ],
)
def test_service_pages_are_no_articles(name):
    assert read(page(f"<h1>{name}</h1>{paragraphs(TEXTS[:2])}", name)) is None


def test_an_address_can_name_a_service_page():
    html = page(f"<h1>Talk to the Post</h1>{paragraphs(TEXTS[:2])}", "Talk to the Post")
    assert read(html, "https://paper.test/help/contact-us.html") is None


@pytest.mark.parametrize(
    "name", ["Contact lenses recalled", "500 jobs go at the harbour", "Search for sailor goes on"]
)
def test_stories_with_such_words_are_articles(name):
    assert body_of(page(f"<h1>{name}</h1>{paragraphs(TEXTS[:2])}", name)) == TEXTS[:2]


@pytest.mark.parametrize(
    "main",
    [
        "<p>Send us a line.</p><form><label>Name</label><input><button>Send</button></form>",
        "<p>1 Example Street<br>Exampleton</p><p>Phone: 555 0100</p>",
        f"<p>$19.99</p><div><button>Add to cart</button></div>{paragraphs(TEXTS[:3])}",
        "<table><tr><th>Team</th><th>Points</th></tr><tr><td>Reds</td><td>4</td></tr></table>",
        "",
    ],
)
def test_forms_products_and_tables_are_no_articles(main):
    assert read(page(f"<h1>Harbour desk</h1>{main}", "Harbour desk"), "http://paper.test/d") is None


def test_odd_pages_give_a_claim_within_the_page_or_none():
    chance = random.Random(1)
    pieces = ["<p>", "<h1>", "</h1>", "<a href=/x>", "</a>", "<table><td>", "<li>", "<pre>", "<br>"]
    pieces += ["<blockquote>", "<div hidden>", "</div>", "<article>", "x", "橋。", "😀", *TEXTS[:2]]
    for _ in range(400):
        scan = scan_page("".join(chance.choices(pieces, k=chance.randint(0, 25))), URL)
        roles = {}
        if claim := find_main_text(scan, read_metadata(scan), roles):
            assert claim.features["body"].strip()
            assert all(claim.start <= run < claim.end <= len(scan.text) for run in roles)
        else:
            assert not roles


def test_a_very_long_and_deep_article_is_whole():
    texts = [f"{TEXTS[n % 6][:-1]}, said report {n}." for n in range(3000)]
    assert body_of(story("<div>" * 500 + paragraphs(texts))) == texts


@pytest.mark.parametrize("rows", [30, 300, 3000])
def test_an_article_with_a_long_table_is_whole(rows):
    table = "<table>" + "".join(f"<tr><td>Bus {n}</td><td>{n}</td></tr>" for n in range(rows))
    html = f"<h1>{TITLE}</h1>{paragraphs(TEXTS[:5])}{table}</table>{paragraphs(TEXTS[5:])}"
    cells = [f"Bus {n} | {n}" for n in range(rows)]
    assert body_of(html, "http://paper.test/a") == [*TEXTS[:5], *cells, TEXTS[5]]


def test_alignment_prefers_the_paragraph_to_its_pull_quote():
    scan = scan_page(f"<p>{TEXTS[1][:50]}</p><p>{TEXTS[0]}</p><p>{TEXTS[1]}</p>", URL)
    assert align(scan, "\n".join(TEXTS[:2]))[0].tolist() == [0, 1, 1]


def test_overlap_averages_over_the_pages_where_it_is_defined():
    pages = [("a b c d e", "a b c d"), ("one two", "one, two!"), ("lost text", "")]
    assert overlap(pages) == pytest.approx((1, 0.5, 2 / 3))


def test_the_benchmark_scores_a_folder_in_zytes_layout(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "a.html.gz").write_bytes(gzip.compress(story(paragraphs(TEXTS)).encode()))
    (tmp_path / "html" / "b.html.gz").write_bytes(gzip.compress(b""))
    truth = {name: {"articleBody": "\n".join(TEXTS), "url": URL} for name in "ab"}
    (tmp_path / "ground-truth.json").write_text(json.dumps(truth))
    command = [sys.executable, "-m", "benchmarks.zyte", tmp_path, "--no-trafilatura"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parent.parent, text=True)
    assert printed.splitlines()[1].split()[:4] == ["sitemodel", "1.000", "0.500", "0.667"]


@pytest.mark.parametrize("credit", ["By Ada Example", "Published March 5, 2024", "03/05/2024"])
def test_a_paragraph_above_the_byline_is_the_standfirst(credit):
    features = read(story(paragraphs([STANDFIRST + ".", credit, *TEXTS])))
    assert features["standfirst"] == STANDFIRST + "."
    assert features["body"].splitlines() == TEXTS


def test_a_paragraph_in_the_header_is_the_standfirst():
    head = f"<header><h1>{TITLE}</h1><p>{STANDFIRST}.</p></header>"
    features = read(page(f"<article>{head}{paragraphs(TEXTS)}</article>"))
    assert features["standfirst"] == STANDFIRST + "."
    assert features["body"].splitlines() == TEXTS


def test_a_story_in_a_layout_cell_keeps_its_lines_and_loses_its_head():
    top = f"<font size=5><b>{TITLE}</b></font><br>By ADA EXAMPLE<br><br>"
    side = '<td><a href="/">Home</a><br><a href="/a">News</a>'
    features = read(f"<title>Post</title><table><tr>{side}<td>{top}{'<br><br>'.join(TEXTS[:3])}")
    assert (features["title"], features["body"].splitlines()) == (TITLE, TEXTS[:3])


def test_one_long_paragraph_is_an_article():
    text = " ".join(TEXTS * 2)
    assert body_of(f"<h1>{TITLE}</h1><p>{text}</p>") == [text]


@pytest.mark.parametrize(
    ("name", "path", "is_article"),
    [
        ("Customer service & Contact", "/help", False),
        ("Kontakt und Anfahrt", "/seite", False),
        ("Harbour Fences", "/contact-2", False),
        ("Contact tracing", "/contact-tracing", True),
    ],
)
def test_contact_pages_by_other_names(name, path, is_article):
    html = page(f"<h1>{name}</h1>{paragraphs(TEXTS)}", name)
    assert bool(read(html, "https://paper.test" + path)) == is_article


def test_a_front_page_whose_canonical_address_is_a_folder_elsewhere():
    head = '<link rel=canonical href="https://host.test/shop/">'
    head += '<meta property="og:type" content="website">'
    links = "".join(f'<a href="/fence/{n}">Fence {n}</a> ' for n in range(30))
    html = page(f"<h1>{TITLE}</h1>{paragraphs(TEXTS)}<nav>{links}</nav>", head=head)
    assert not read(html, "https://shop.test/")


def test_a_listing_of_long_excerpts_linked_by_overlays_is_no_article():
    excerpt = "The choir will sing at the market on day {}, and many say that it is long overdue. "
    posts = "".join(
        f"<article><header><h2>Notes from the harbour, part {n}</h2></header>"
        f'<p>{excerpt.format(n) * 3}</p><a href="/posts/notes-{n}/"></a></article>'
        for n in range(6)
    )
    page = annotate(f"<main><h1>Field notes</h1>{posts}</main>")
    assert (page.article, len(page.headlines)) == (None, 6)
