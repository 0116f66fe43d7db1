"""Pages as they really come: encodings, broken markup, and sizes past the limits."""

import random
import subprocess
import sys

import pytest

import sitemodel
from tests.generated import RandomPage
from tests.trees import annotate, outline

PAGE = """<html><head>{meta}<title>Post</title></head>
<body><h1>{text}</h1>
<ul><li><a href="/a">{text}</a></li>
<li><a href="/b">two</a></li></ul>
<p>{text}
{text}</p></body></html>"""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Brücke geöffnet", "latin-1"),
        ("Brücke geöffnet – „gut“", "windows-1252"),
        ("Мост через реку снова открыт для всех", "windows-1251"),
        ("新しい橋が今朝開通しました", "shift_jis"),
        ("新的大桥今天早上正式通车了", "gbk"),
        ("Brücke 東京", "utf-8"),
        ("Brücke 東京", "utf-8-sig"),
        ("Brücke 東京", "utf-16"),
    ],
)
def test_any_encoding_gives_the_same_model(text, encoding):
    wanted = annotate(PAGE.format(meta="", text=text)).serialize("nt")
    assert text in wanted
    for meta, header in ((f'<meta charset="{encoding}">', None), ("", encoding), ("", None)):
        html = PAGE.format(meta=meta, text=text).encode(encoding)
        assert annotate(html, encoding=header).serialize("nt") == wanted


def test_line_ends_and_the_case_of_tags_change_nothing():
    clean = PAGE.format(meta="", text="42")
    shouted = clean.replace("<a href", "<A HREF").replace("li>", "LI>").replace("h1>", "H1>")
    for variant in (clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), shouted):
        assert annotate(variant).serialize("nt") == annotate(clean).serialize("nt")


@pytest.mark.parametrize(
    "before", ["\0", "<div>" * 300, "<font>" * 3000, "</body></html>", "<h1><p></p></h1>"]
)
def test_content_survives_what_comes_before_it(before):
    assert outline(annotate(f"<body>{before}<p>Still here.</p>").tree) == ("Page", "Still here.")


def test_xhtml_may_close_a_script_in_its_own_tag():
    html = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/></head>'
    assert outline(annotate(html + "<body><p>Still here.</p></body>").tree) == (
        "Page",
        "Still here.",
    )


def test_links_follow_the_base_element():
    page = sitemodel.annotate(
        '<base href="/news/"><a href=vote.html>Vote</a>', "paper.test/world/eu/"
    )
    assert {node.target for node in page.tree.walk()} - {""} == {
        "https://paper.test/news/vote.html"
    }


def test_mangled_pages_are_analysed_without_error():
    for seed in range(200):
        rng = random.Random(seed)
        html = bytearray(RandomPage(rng, odd=True).html.encode())
        for _ in range(12):
            at = rng.randrange(len(html) + 1)
            html[at : at + rng.randrange(12)] = rng.choice((b"", b"<", b">", b"\xff", b"</", b"\0"))
        assert len(annotate(bytes(html)).to_graph()) >= 2, seed


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("b'x' * 40_000_000", "larger than 32 MiB"),
        ("'<div>' * 400_000", "nested more than"),
        ("'<ul><li>' * 200_000", "nested more than"),
        ("'<div></span>' * 60_000", "nested more than"),
        ("'</div>' * 60_000 + '<div>' * 60_000", "nested more than"),
        ("'<div>' * 60_000 + '</div>' * 60_000", "nested more than"),
        ("'<b>' * 6000", "nested more than"),
        ("'<br>' * 2_000_000", "500,000 elements"),
        ("''.join(f'<p><font size={n}>x' for n in range(9000))", "500,000 elements"),
    ],
)
def test_a_page_past_a_limit_is_refused_under_a_cap_on_memory_and_cpu(html, cause):
    program = (
        "import resource, sitemodel;"
        "resource.setrlimit(resource.RLIMIT_DATA, (700 << 20,) * 2);"
        "resource.setrlimit(resource.RLIMIT_CPU, (30, 30));"
        f"sitemodel.annotate({html}, 'paper.test')"
    )
    error = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "PageTooLarge" in error
    assert cause in error.splitlines()[-1]


def test_annotate_does_not_import_scrapy():
    program = (
        "import sys, sitemodel; sitemodel.annotate('<p>Hello', 'paper.test').to_graph();"
        "sys.exit('scrapy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("url", ["", "ftp://paper.test/", "http://", "two words"])
def test_a_bad_address_is_named(url):
    with pytest.raises(sitemodel.SitemodelError, match="is not an HTTP address"):
        sitemodel.annotate("<p>Hello", url)
