"""All people and papers on these pages are fictional."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from sitemodel.page.metadata import describe_article, read_metadata
from sitemodel.page.parse import scan_page
from sitemodel.tree import Iri, Time
from tests.test_dates import assert_valid
from tests.trees import annotate

URL = "https://www.harbourpost.test/local/bridge"
HEADLINE = "Old bridge reopens after two years"
H1 = f"<h1>{HEADLINE}</h1>"
BODY = (
    "<div id='story'>"
    + "<p>The crossing, which was closed after a flood, carried traffic from the town and the "
    "farms that lie beyond it this morning, with a band playing.</p>" * 5 + "</div>"
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def scan(head="", body="", url=URL, lang="en"):
    return scan_page(f"<html lang='{lang}'><head>{head}</head><body>{body}</body></html>", url)


def describe(head="", top=H1, after="", body=BODY, **options):
    page = scan(head, top + body + after, **options)
    story = next(e for e, attrs in enumerate(page.attrs) if attrs.get("id") == "story")
    return describe_article(page, read_metadata(page), page.start[story], page.end[story])


def script(text):
    return f"<script type='application/ld+json'>{text}</script>"


def article(**properties):
    return script(json.dumps({"@type": "NewsArticle", **properties}))


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def authors(features):
    """Names, with organisations in brackets."""
    return [
        f"[{name}]" if author.classes[0].endswith("Organization") else name
        for author in features.get("authors", [])
        for _, name in author.properties
    ]


@pytest.mark.parametrize(
    ("written", "title", "site"),
    [
        ("Tides | Harbour Post", "Tides", "Harbour Post"),
        ("The Harbour Post - Tides", "Tides", "The Harbour Post"),
        (
            "Tides - a guide - harbourpost.test - News since 1901",
            "Tides - a guide",
            "harbourpost.test",
        ),
        (f"{HEADLINE} — Coastal Gazette", HEADLINE, "Coastal Gazette"),
        ("Win-win for north - south trade", "Win-win for north - south trade", ""),
    ],
)
def test_the_title_loses_the_sites_name_and_nothing_else(written, title, site):
    metadata = read_metadata(scan(f"<title>{written}</title>", H1))
    assert (metadata.title, metadata.site_name) == (title, site)


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("en_us", "en-US"),
        ("ZH-hant-tw", "zh-Hant-TW"),
        ("deu", "de"),
        ("{{lang}}", ""),
        ("utf-8", ""),
    ],
)
def test_the_language_is_well_formed_or_empty(written, tag):
    assert read_metadata(scan(lang=written)).language == tag


def test_an_undeclared_language_is_read_from_the_text():
    assert describe(lang="")["language"] == "en"
    assert "language" not in describe(lang="", body="<p id='story'>Lorem ipsum dolor sit.</p>")


def test_canonical_and_robots():
    metadata = read_metadata(
        scan(
            "<link rel='Canonical' href=' /a b?utm_source=x#top'><meta name='ROBOTS' "
            "content='NoArchive, max-snippet: 20'><meta name='robots' content='none'>"
        )
    )
    assert metadata.canonical == "https://www.harbourpost.test/a%20b"
    assert {"noarchive", "max-snippet:20", "noindex", "nofollow"} <= set(metadata.robots)


@pytest.mark.parametrize(
    "block",
    [
        '{"@type": "Article", "headline": "Tides", "text": "two\nlines"}',
        '{"@type": ["https://schema.org/Article"], "headline": "Tides", "about": [1,],}',
        '//<![CDATA[\n{"@type": "Article", /* note */ "headline": "Tides"};\n//]]>',
        '{"@type": "Thing"}\n{"@type": "Article", "headline": "Tides"}',
        '{"@type": "Article", "headline": "Tides", "text": "it\\\'s C:\\docs"}',
        '{"@type": "Article",\n"text": "the "big" one",\n"headline": "Tides"}',
        "{&quot;@type&quot;: &quot;Article&quot;, &quot;headline&quot;: &quot;Tides&quot;}",
    ],
)
def test_common_faults_in_json_ld_are_mended(block):
    assert read_metadata(scan(script(block))).headline == "Tides"


@pytest.mark.parametrize(
    "broken",
    [
        '{"@type": ',
        "[" * 100_000,
        '{"a":' * 5000 + "1" + "}" * 5000,
        "9" * 9000,
        "[1e999999]",
        '"' * 50_001,
    ],
    ids=range(6),
)
def test_a_broken_block_costs_only_itself(broken):
    assert authors(describe(script(broken) + article(author="Ada Quill"))) == ["Ada Quill"]


def test_references_in_a_graph_are_followed():
    graph = [
        {"@type": "Article", "author": [{"@id": "#ada"}], "image": {"@id": "#lead"}},
        {"@type": "Person", "@id": "#ada", "name": "Ada O&#039;Quill"},
        {"@type": "ImageObject", "@id": "#lead", "url": "/lead.jpg"},
    ]
    features = describe(script(json.dumps({"@graph": graph})))
    assert authors(features) == ["Ada O'Quill"]
    assert features["image"] == Iri("https://www.harbourpost.test/lead.jpg")


def test_teasers_in_json_ld_are_not_the_article():
    other = article(url="/other", author="Bo Fable", datePublished="2020-01-02")
    features = describe(other + article(url=URL, author="Ada Quill"))
    assert authors(features) == ["Ada Quill"] and "published" not in features


@pytest.mark.parametrize(
    "top",
    [
        f"<h1><a href='/'>Harbour Post</a></h1><h2>{HEADLINE}</h2>",
        f"<h1><span class='kicker'>Transport</span> {HEADLINE}</h1>",
        f"<h1>Newsletter</h1><div class='title'>{HEADLINE}</div>",
        f"<ol><li><a href='/'>Home</a><li><h1>Bridge news: it is open</h1></ol><h2>{HEADLINE}</h2>",
        f"<aside><a href='/x'>{HEADLINE}</a></aside><font size=5><b>{HEADLINE}</b></font>",
    ],
)
def test_the_headline_and_its_place(top):
    page = scan(f"<title>{HEADLINE} | Harbour Post</title>", top + BODY)
    metadata = read_metadata(page)
    assert metadata.headline == HEADLINE
    assert page.text[metadata.headline_runs[1]].startswith("The crossing")


def test_the_shown_headline_beats_a_cut_or_reworded_title():
    assert describe(article(headline="Old bridge reopens aft..."))["title"] == HEADLINE
    assert describe("<title>Bridge: all you need to know</title>")["title"] == HEADLINE
    assert describe("<title>Untitled</title>", f"<h3>{HEADLINE}</h3>")["title"] == HEADLINE


@pytest.mark.parametrize(
    ("credit", "names"),
    [
        ("By Ada Quill and Bo Fable, Staff Writers", ["Ada Quill", "Bo Fable"]),
        ("Ada Quill, Bo Fable & Cy de Novel", ["Ada Quill", "Bo Fable", "Cy de Novel"]),
        ("Dr. Ada Quill, PhD, Senior Science Editor", ["Ada Quill"]),
        ("Ada Quill Political Correspondent", ["Ada Quill"]),
        ("Ada Quill, Associated Press", ["Ada Quill"]),
        ("Ada Quill and Reuters", ["Ada Quill", "[Reuters]"]),
        ("Bo Fable, Jr.", ["Bo Fable Jr."]),
        ("Quill, Ada", ["Ada Quill"]),
        ("Ana Pluma y Tinta", ["Ana Pluma y Tinta"]),
        ("Von Ida Feder und Jo Tinte", ["Ida Feder", "Jo Tinte"]),
        ("Di Fable", ["Di Fable"]),
        ("ada@harbourpost.test (Ada Quill)", ["Ada Quill"]),
        ("홍길동 기자", ["홍길동"]),
        ("记者 张三、李四", ["张三", "李四"]),
        ("Harbour Post", ["[Harbour Post]"]),
        ("dpa/AFP", ["[dpa]", "[AFP]"]),
        ("Robert (Bob) Fable", ["Robert Fable"]),
        ("Ada Quill, Head of Sales and Customer Care", ["Ada Quill"]),
        ("Ada Quill, Head of Sales and Bo Fable, Analyst", ["Ada Quill", "Bo Fable"]),
        ("Office of Roads and Bridges", ["[Office of Roads and Bridges]"]),
        ("admin", []),
        ("https://social.test/ada", []),
    ],
)
def test_a_declared_credit_gives_bare_names(credit, names):
    assert authors(describe(article(author=credit))) == names


@pytest.mark.parametrize(
    "byline",
    [
        "<p>By Ada Quill and Bo Fable</p>",
        "<p><i>Posted on 3 May 2026 by Ada Quill &amp; Bo Fable</i></p>",
        "<div>Written by</div><div><a href='/a'>Ada Quill</a><a href='/b'>Bo Fable</a></div>",
        "<a href='/author/ada'>Ada Quill</a> <a href='/author/bo'>Bo Fable</a>",
        "<div class='byline'>Ada Quill, Bo Fable | 3 May 2026</div>",
        "<p>Photo by Cy Lens</p><p>By Ada Quill and Bo Fable<br>Reviewed by Di Check</p>",
        "<p itemprop='author'><b itemprop='name'>Ada Quill</b> (Oslo)</p>"
        "<p property='schema:author'><b property='schema:name'>Bo Fable</b></p>",
        "<div>Ada Quill and Bo Fable</div><div>3 May 2026</div>",
    ],
)
def test_shown_bylines(byline):
    assert authors(describe(top=H1 + byline)) == ["Ada Quill", "Bo Fable"]


@pytest.mark.parametrize(
    ("top", "after"),
    [
        ("<p>By Monday, the queue had gone.</p>", ""),
        ("<p><b>Key Points</b></p>", ""),
        ("<p><i>The Long Crossing</i> by Cy Novel</p>", ""),
        ("<p>The toll was put at ten pence in <a href='/r'>a new report</a> by Cy Novel</p>", ""),
        ("<p class='byline'><a class='category' href='/roads'>Roads &amp; Rail</a></p>", ""),
        (
            "<p class='author-description'>Pilot of the harbour ferry, Civil Works</p>",
            "",
        ),
        ("<img src='a.jpg'><p class='caption'>By Cy Lens, 3 May 2019</p>", ""),
        ("", "<a href='https://clips.test/@harbourpost'>Clips</a>"),
        ("", "<div class='testimonial-author'><p>Cy Reader</p></div>"),
        ("<figure><figcaption>By Cy Lens, 3 May 2019</figcaption></figure>", ""),
        ("<p>The ferry last ran on 3 May 2019, when the river was high.</p>", ""),
        ("", "<div class='comments'><b class='author'>Cy Reader</b><time>3 May 2026</time></div>"),
        (
            "",
            "<h3><a href='/x'>Ferry fares to rise next year</a></h3><p>By Cy Novel, 3 May 2026",
        ),
    ],
)
def test_other_peoples_names_and_dates_are_left_alone(top, after):
    features = describe(top=H1 + top, after=after)
    assert not {"authors", "published", "modified"} & set(features)


def test_the_mastheads_date_is_not_the_articles():
    masthead = "<header><p>Friday 8 May 2026</p><a href='/'>Harbour Post</a></header>"
    assert "published" not in describe(top=masthead + H1)


def test_the_byline_beats_the_publisher_and_completes_the_markup():
    paper = article(author={"@type": "Organization", "name": "Harbour Post"})
    byline = H1 + "<p>By Ada Quill and Bo Fable</p>"
    assert authors(describe(paper)) == ["[Harbour Post]"]
    assert authors(describe(paper, byline)) == ["Ada Quill", "Bo Fable"]
    assert authors(describe(article(author="Bo Fable"), byline)) == ["Ada Quill", "Bo Fable"]


def test_the_owner_of_a_personal_site_is_a_person():
    owner = {"@type": ["Person", "Organization"], "name": "Ada Quill"}
    assert authors(describe(article(author=owner, publisher=owner))) == ["Ada Quill"]


def test_an_agency_in_the_dateline_is_credited():
    assert authors(describe(body=BODY.replace("<p>", "<p>OSLO (Reuters) - ", 1))) == ["[Reuters]"]


def test_an_author_has_one_iri_across_the_site():
    one = describe(article(author="Åsa Quill"))["authors"][0]
    two = describe(top=H1 + "<p>By ÅSA QUILL</p>", url=URL + "/2")["authors"][0]
    assert one.iri == two.iri == "https://www.harbourpost.test/#author-%C3%A5sa-quill"


@pytest.mark.parametrize(
    ("head", "line", "published", "modified"),
    [
        (
            article(datePublished="2026-05-03T22:30:00Z", dateModified="2026-05-05")
            + meta("article:published_time", "2026-05-04T00:30:00+02:00"),
            "",
            "2026-05-04T00:30:00+02:00",
            "2026-05-05",
        ),
        (article(datePublished="soon") + meta("pubdate", "20260503"), "", "2026-05-03", None),
        (
            "",
            "<time datetime='2026-05-03T08:00+01:00'>Today</time>",
            "2026-05-03T08:00:00+01:00",
            None,
        ),
        ("", "<p>Updated 5 May 2026 | First published 3 May 2026</p>", "2026-05-03", "2026-05-05"),
        ("", "<p>Last updated: <time>May 5, 2026</time></p>", None, "2026-05-05"),
        ("", "<span property='dc:issued' content='2026-05-03'>Sunday</span>", "2026-05-03", None),
        ("", "<p>2 hours ago</p>", None, None),
    ],
)
def test_times(head, line, published, modified):
    features = describe(head, H1 + line)
    assert features.get("published") == (published and Time(published))
    assert features.get("modified") == (modified and Time(modified))


def test_a_whole_date_in_the_address_is_the_last_resort():
    assert describe(url="https://a.test/2026/05/03/bridge")["published"] == Time("2026-05-03")
    assert "published" not in describe(url="https://a.test/2026/05/bridge")


def test_section_and_image_from_the_visible_page():
    features = describe(
        top="<p class='breadcrumb'><a href='/'>Home</a> <a href='/local/'>Local</a></p>"
        + H1
        + "<img src='/face.png' width=40><img src='data:,' data-src='span.jpg'>"
    )
    assert features["section"] == "Local"
    assert features["image"] == Iri("https://www.harbourpost.test/local/span.jpg")


def test_the_front_page_is_no_articles_canonical_address():
    assert "canonical" not in describe("<link rel=canonical href='/'>")
    assert describe(meta("og:url", URL))["canonical"] == Iri(URL)


def test_the_paywall_flag():
    assert "free" not in describe()
    assert describe(article(isAccessibleForFree=True))["free"] is True
    assert describe(article(hasPart={"isAccessibleForFree": "False"}))["free"] is False
    assert describe(meta("article:content_tier", "locked"))["free"] is False
    assert describe(after="<p>Subscribe now to continue reading.</p>")["free"] is False


def check(page, start, end):
    metadata = read_metadata(page)
    features = describe_article(page, metadata, start, end)
    texts = [metadata.title, metadata.site_name, metadata.description, metadata.headline]
    for value in features.values():
        if isinstance(value, Time):
            assert_valid(value)
        elif isinstance(value, Iri):
            NamedNode(value.value)
        elif isinstance(value, str):
            texts.append(value)
    for author in features.get("authors", []):
        NamedNode(author.iri)
        assert author.properties[0][1]
    for text in texts + authors(features):
        assert text.encode().decode() == text.strip()


KEYS = st.sampled_from(
    "@type @id @graph @value name headline author publisher image url datePublished dateModified "
    "articleSection inLanguage hasPart isAccessibleForFree mainEntityOfPage itemListElement item "
    "description givenName".split()
)
WORDS = [
    "NewsArticle",
    "Person",
    "Organization",
    "WebSite",
    "WebPage",
    "BreadcrumbList",
    "#a",
    "By",
    "\ud800",
    "Ada \udc00Quill",
    "http://[",
    "2026-05-03",
    "&#" + "9" * 5000 + ";",
    "...",
    "A - B",
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.sampled_from([*WORDS, 0, 10**400])
    | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@seeded
@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS[:6]), st.dictionaries(KEYS, VALUES, max_size=8)), max_size=3
    ),
    st.integers(0, 400),
)
def test_any_json_gives_valid_values(items, cut):
    block = json.dumps([{"@type": kind} | item for kind, item in items])
    check(scan(script(block) + script(block[:cut] + block[cut + 1 :]), H1 + BODY), 1, 6)


MARKUP = (
    "<h1>|</h1>|<h2>|</h2>|<p>|<b>|<li>|<br>|<aside>|<header>|<time datetime=2026-05-03>|</time>|"
    "<a href=/author/a>|<a href=mailto:a>|</a>|<i class=author>|<i itemprop=author>|</i>|<img src>|"
    "<i itemprop=datePublished>|<img alt='Ada Quill'>|<title>Ada Quill - By</title>|By|By |"
    "Ada Quill| and |, |3 May 2026|Updated|Editor|(AP) -|<pre>\t</pre>"
)


@settings(seeded, max_examples=400)
@given(
    st.lists(st.sampled_from(MARKUP.split("|")), max_size=16), st.integers(0, 8), st.integers(0, 8)
)
def test_any_page_and_body_range_give_valid_values(pieces, one, two):
    page = scan(body="".join(pieces))
    check(page, *sorted(min(run, len(page.text)) for run in (one, two)))


def test_a_byline_pasted_into_the_text_beats_the_sites_own_account():
    body = BODY.replace("<p>", "<p><b>Ada Quill/Bo Fable</b></p><p>", 1)
    assert authors(describe(meta("author", "Harbour Post"), body=body)) == ["Ada Quill", "Bo Fable"]


def test_a_name_followed_by_the_host_is_the_publisher():
    head = meta("author", "Coastal Gazette (www.harbourpost.test)")
    assert authors(describe(head)) == ["[Coastal Gazette]"]


def test_a_masthead_right_above_the_article_does_not_date_it():
    top = f"<header>Tuesday, 5 March 2024</header><article>{H1}"
    assert "published" not in describe(top=top, after="</article>")


def test_an_address_in_the_article_names_its_author():
    top = f"<article>{H1}<address>Ada Example</address>"
    assert authors(describe(top=top, after="</article>")) == ["Ada Example"]


def test_a_kicker_on_its_own_line_is_no_part_of_the_headline():
    head = article(headline="Bridge open again") + meta("og:title", f"Floods: {HEADLINE}")
    top = f"<h1><span>Floods</span><div>{HEADLINE}</div></h1>"
    assert describe(head, top)["title"] == HEADLINE


def test_a_lazily_loaded_picture():
    top = H1 + '<img src="data:," data-lazy-src="/bridge.jpg">'
    assert describe(top=top)["image"] == Iri("https://www.harbourpost.test/bridge.jpg")


@pytest.mark.parametrize(
    ("credit", "authors"),
    [("<p>By Channel 4</p>", ("Channel 4",)), ('<p class="author">March 4</p>', ())],
)
def test_a_name_may_end_in_a_number_but_a_date_is_no_name(credit, authors):
    body = "<p>The bridge opened again on Monday, three weeks ahead of the plan.</p>" * 2
    assert annotate(f"<h1>Bridge reopens</h1>{credit}{body}").article.authors == authors


PARAGRAPH = "<p>" + "The crossing carried traffic from the town and the farms again today. " * 2
FAR = "<ul>" + "<li>Tide tables</li>" * 30 + "</ul>"


def test_a_subheading_is_not_the_headline():
    trail = f"<div class='breadcrumb'>{H1}</div>{PARAGRAPH}<h2>What the repairs have cost</h2>"
    assert describe(f"<title>{HEADLINE}</title>", trail)["title"] == HEADLINE
    echo = f"{H1}{PARAGRAPH}{PARAGRAPH}<h2>Key facts on the old bridge</h2>"
    assert describe("<title>7 key facts on the old bridge</title>", echo)["title"] == HEADLINE


def test_the_title_for_twitter_may_alone_bear_out_the_headline():
    head = "<title>Crossing in use again</title>" + meta("twitter:title", HEADLINE)
    page = scan(head, f"<h3>{HEADLINE}</h3>{BODY}<h1>A word from our founder</h1>")
    assert read_metadata(page).headline == HEADLINE


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (f"{HEADLINE} | Harbour Post", HEADLINE),
        (f"{HEADLINE} | Opinion", f"{HEADLINE} | Opinion"),
        ("In praise of the &lt;hr&gt; element", "In praise of the <hr> element"),
    ],
)
def test_a_shown_headline_loses_only_the_sites_name(written, title):
    assert describe(f"<title>{written}</title>", f"<h1>{written}</h1>")["title"] == title


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("<p class='byline'>Sat, 2 May, 2026 - 06:36</p>", []),
        ("<p class='byline'>Enero 5, 2026</p>", []),
        ("<p class='byline'>Ada Quill | Montag, 4. Mai 2026</p>", ["Ada Quill"]),
        ("<p class='byline'>By Ada Sun 4 May 2026</p>", ["Ada Sun"]),
        ("<p class='byline'>Posted by Ada on 4 May 2026</p>", ["Ada"]),
        ("<p>Written by</p><p>Ada - Bridge engineer</p>", ["Ada"]),
        ("<p>This post was written by <b>Ada Quill</b>, surveyor.</p>", ["Ada Quill"]),
        ("<p>by <a href='/author/a'>Ada Quill</a> <a href='/n'>North Shore</a></p>", ["Ada Quill"]),
        ("<aside>Von <a href='/autor/ada'>Ada Quill</a></aside>", ["Ada Quill"]),
        ("<div>Ada Quill</div><div>Transport Correspondent</div>", ["Ada Quill"]),
        ("<p class='type-caption'>By Ada Quill</p>", ["Ada Quill"]),
    ],
)
def test_a_byline_is_told_from_its_neighbours(byline, names):
    assert authors(describe(top=H1 + byline)) == names


def test_a_credit_within_the_text_yields_to_the_byline():
    body = BODY.replace("</div>", "<p>Authors: Cy Novel</p><p>The end.</p></div>")
    top = H1 + "<a href='/author/ada'>Ada Quill</a>"
    assert authors(describe(top=top, body=body)) == ["Ada Quill"]


def test_authors_in_tags():
    card = meta("twitter:label1", "Written by") + meta("twitter:data1", "Ada Quill")
    assert authors(describe(card)) == ["Ada Quill"]
    assert authors(describe(card.replace("Written by", "Filed under"))) == []
    paper = [meta("citation_authors", name) for name in ("Ada Quill", "Bo Fable")]
    head = meta("DC.Creator", "Ada Quill") + "".join(paper)
    assert authors(describe(head)) == ["Ada Quill", "Bo Fable"]


@pytest.mark.parametrize(
    ("box", "names"),
    [
        ("<p>Article written by:</p><p>Ada Quill, MD</p>", ["Ada Quill"]),
        (
            "<aside><h6>Authors</h6><ul><li>Ada Quill<li>Bo Fable</ul></aside>",
            ["Ada Quill", "Bo Fable"],
        ),
        ("<p>Written by Ada Quill</p><p>Written by Bo Fable</p>", []),
        ("<div class='comments'><p>Posted by Cy Reader</p></div>", []),
        ("<a href='/x'>Ferry fares to rise again next year</a><p>Written by Cy Novel</p>", []),
        ("<footer><p>Author: Cy Webmaker</p></footer>", []),
    ],
)
def test_a_far_credit_counts_if_it_is_the_only_one(box, names):
    assert authors(describe(after=FAR + box)) == names


def test_the_author_of_a_book_under_review_is_not_the_reviewer():
    body = BODY.replace("a band", "Cy Novel's band")
    assert authors(describe(body=body, after=FAR + "<p>Author: Cy Novel</p>")) == []


def test_a_biography_after_the_text_names_its_author():
    box = "<h3>Ada Quill</h3><p>Ada is a reporter who covers roads and ferries.</p>"
    assert authors(describe(after=box)) == ["Ada Quill"]
    assert authors(describe(after=box + box.replace("Ada", "Ida"))) == []


def test_a_far_date_counts_if_it_is_the_only_one():
    box = "<p>Published</p><p>3 May 2026</p>"
    assert describe(after=FAR + box)["published"] == Time("2026-05-03")
    assert "published" not in describe(after=FAR + box + box.replace("3", "4"))


@pytest.mark.parametrize(
    ("changed", "line", "published"),
    [
        ("2026-06-01", "<p>3 May 2024</p>", "2024-05-03"),
        ("2026-06-09", "<p>3 May 2024</p>", "2026-06-01T02:00:00Z"),
        ("2026-06-01", "<p>31 May 2026</p>", "2026-06-01T02:00:00Z"),
        ("2026-06-01", "<p>06.01.2026</p>", "2026-06-01T02:00:00Z"),
        (
            "2026-06-01",
            "<p>The ferry last ran on 3 May 2019, in a flood.</p>",
            "2026-06-01T02:00:00Z",
        ),
        ("", "<time datetime='2026-05-31T22:00-04:00'>Sunday</time>", "2026-05-31T22:00:00-04:00"),
    ],
)
def test_the_dateline_corrects_the_day_of_a_build_and_gives_the_offset(changed, line, published):
    head = article(datePublished="2026-06-01T02:00:00Z", dateModified=changed)
    assert describe(head, H1 + line, lang="en-GB")["published"] == Time(published)


def test_an_address_may_name_the_month():
    url = "https://harbourpost.test/2026/may/03/bridge"
    assert describe(url=url)["published"] == Time("2026-05-03")
