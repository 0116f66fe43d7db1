"""One bad page costs only itself, and the model says what happened to it."""

import gzip
import random
import sys

import pytest

from tests.crawling.pages import links, listing, menu, page, portal, story, words
from tests.loopback import Reply, redirect

LIMIT = 1 << 20


def endless(media_type, pause):
    def answer(request):
        request.begin(headers={"Content-Type": media_type})
        while not request.server.closing.wait(pause):
            request.wfile.write(b"\x01\x02" * (1 if pause else 8192))

    return answer


def cut_short(request):
    request.begin(headers={"Content-Length": 50_000})
    request.wfile.write(story("cut").encode())


def garbage(request):
    request.wfile.write(b"no status line\r\n\r\n")


def packed(body):
    return Reply(body, headers={"Content-Encoding": "gzip"})


def test_each_way_of_failing_has_its_status(serve, crawl):
    shell = page("App", '<div id="root"></div><script src="/app.js"></script>')
    bad = {
        "/missing": (Reply(status=404), "HTTP 404"),
        "/broken": (Reply(story("x"), status=500), "HTTP 500"),
        "/part": (Reply(story("x"), status=206), "HTTP 206"),
        "/nowhere": (Reply(status=302), "HTTP 302"),
        "/unasked": (Reply(status=304), "HTTP 304"),
        "/radio": (endless("audio/mpeg", 0), "not HTML"),
        "/stream": (endless("text/html", 0), "too large"),
        "/drip": (endless("text/html", 0.2), "time-out"),
        "/announced": (Reply("x", headers={"Content-Length": 10**12}), "too large"),
        "/bomb": (packed(gzip.compress(b" " * 20 * LIMIT)), "too large"),
        "/corrupt": (packed(b"not gzip"), "unreachable"),
        "/half": (packed(gzip.compress(story("half").encode())[:-60]), "unreachable"),
        "/deep": ("<div>" * 20_000 + "text", "too large"),
        "/cut": (cut_short, "unreachable"),
        "/hang-up": (lambda request: None, "unreachable"),
        "/garbage": (garbage, "unreachable"),
        "/report": (Reply(b"%PDF-1.7 text"), "not HTML"),
        "/blank": ("", "empty"),
        "/app": (shell, "script shell"),
        "/check": (Reply("Wait", 403, {"cf-mitigated": "challenge"}), "walled"),
        "/self": (redirect("/self"), "redirect loop"),
        "/pong": (redirect("/ping"), "redirect loop"),
    }
    good = {f"/good/{n}": story(str(n)) for n in range(20)}
    good["/packed"] = packed(gzip.compress(story("packed").encode()))
    good["/untyped"] = Reply(story("untyped"), headers={"Content-Type": None})
    site = serve({path: reply for path, (reply, _) in bad.items()} | good)
    site.pages |= {"/": links("/ping", *bad, *good), "/ping": redirect("/pong")}
    done = crawl(site, settings={"DOWNLOAD_MAXSIZE": LIMIT, "DOWNLOAD_TIMEOUT": 6})
    assert {path: done.statuses.get(path) for path in bad} == {p: s for p, (_, s) in bad.items()}
    assert done.ok == {"/", *good}
    assert (done.code, done.model.run[0]) == (0, "complete")
    assert (site.asked["/broken"], site.asked["/missing"], site.asked["/drip"]) == (3, 1, 1)
    assert all(line.startswith("  ") for line in done.stderr.splitlines()[1:]), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_pages_past_the_limits_are_refused_within_little_memory(serve, crawl):
    import resource

    huge = {
        "/bomb": packed(gzip.compress(bytes(400 << 20), 1)),
        "/nested": "<b><div>" * 500_000,
        "/wide": "<i>a</i>" * 600_000,
    }
    span = '<table><tr><th>A<th>B<tr><td colspan="4000000000" rowspan="4000000000">1</table>'
    site = serve(huge | {"/": links(*huge, "/span"), "/span": story("span", after=span)})

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (700 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = crawl(site, popen={"preexec_fn": cap}, env={"OPENBLAS_NUM_THREADS": "1"})
    assert done.statuses == dict.fromkeys(huge, "too large") | {"/": "ok", "/span": "ok"}
    assert "memory" not in done.output.read_text()


def test_text_survives_its_encoding_and_odd_markup(serve, crawl):
    text = "Brücke geöffnet"
    plain, untyped = story("a", text=text), {"Content-Type": "text/html"}
    pages = {
        "/meta": Reply(
            story("b", text=text, head='<meta charset="ISO-8859-1">').encode("latin-1"),
            headers=untyped,
        ),
        "/header": Reply(
            story("c", text=text).encode("cp1252"),
            headers={"Content-Type": 'Text/HTML; Charset="Windows-1252"'},
        ),
        "/utf-16": Reply(plain.encode("utf-16"), headers=untyped),
        "/unknown": Reply(story("d", text=text), headers={"Content-Type": "text/html; charset=x"}),
        "/nul": story("e", before="\x00", text=text),
        "/nested": story("f", before="<div>" * 300, text=text),
    }
    site = serve(pages | {"/": links(*pages)})
    query = f'SELECT DISTINCT ?p {{ ?n sm:page ?p ; schema:text ?t FILTER CONTAINS(?t, "{text}") }}'
    assert set(crawl(site).model.select(query)) == {(site.origin + path,) for path in pages}


@pytest.mark.parametrize("wall", ["/consent?next={}", "http://consent.paper.test/", "/notice"])
def test_stories_behind_a_consent_page_are_walled_and_keep_their_headlines(serve, crawl, wall):
    stories = [f"/story/{n}" for n in range(3)]
    notice = "We use cookies. We and our partners store data on your device to personalise ads."
    buttons = "<form><button>Accept all</button><button>Reject all</button></form>"
    site = serve(
        otherwise=page("Your privacy", f"<h1>Before you continue</h1><p>{notice}{buttons}")
    )
    site.pages |= {url: redirect(wall.format(url)) for url in stories}
    site.pages["/"] = listing("Front", stories)
    done = crawl(site)
    assert [done.statuses[url] for url in stories] == ["walled"] * 3
    headlines = done.model.select("SELECT ?u ?h { ?n sm:target ?u ; schema:headline ?h }")
    assert set(headlines) == {(site.origin + url, words(url, 7)) for url in stories}
    assert "personalise" not in done.output.read_text()


def test_a_detour_that_only_sets_a_cookie_is_no_wall(serve, crawl):
    def guarded(request):
        known = "ok=1" in request.headers.get("Cookie", "")
        return story("a") if known else redirect("/authorize?back=%2Fa")

    back = Reply(status=302, headers={"Location": "/a", "Set-Cookie": "ok=1"})
    site = serve({"/": links("/a", "/b"), "/a": guarded, "/authorize?back=%2Fa": back})
    site.pages |= {"/b": redirect("/b?sessionid=77"), "/b?sessionid=77": story("b")}
    assert crawl(site).statuses == {"/": "ok", "/a": "ok", "/b": "ok"}


def test_an_endless_chain_of_redirects_ends(serve, crawl):
    site = serve({"/": links("/r1"), "/robots.txt": ""})
    site.otherwise = lambda request: redirect(f"/r{int(request.path[2:]) + 1}")
    assert "redirect loop" in crawl(site).statuses.values()
    assert site.asked.total() == 12


def test_a_box_on_every_page_takes_no_stories_from_a_section(serve, crawl):
    items = "".join(f'<li><a href="/story/{n}">{words(n, 6)}</a></li>' for n in (0, 1, 2, 6, 7))
    box = f"<aside><h2>Most read</h2><ol>{items}</ol></aside>"
    site = serve(portal(stories=3, after=box))
    parents = crawl(site).model.parents
    members = {url for url, parent in parents.items() if parent == site.origin + "/health/"}
    assert members == {f"{site.origin}/story/{n}" for n in (3, 4, 5)}


def test_five_thousand_pages_with_a_tenth_failing_are_all_accounted_for(serve, crawl):
    sections = [f"part{n}" for n in range(50)]
    stories = {name: [f"/{name}/{n}" for n in range(99)] for name in sections}
    pages = {f"/{name}/": listing(name, urls) for name, urls in stories.items()}
    pages |= {url: links(title=words(url, 6)) for urls in stories.values() for url in urls}
    faults = [Reply(status=code) for code in (403, 404, 429, 500, 502, 503)]
    faults += [cut_short, garbage, lambda request: None, packed(b"not gzip"), ""]
    chance = random.Random(7)

    def unreliable(request):
        if chance.random() > 0.1 or request.path.endswith("/"):
            return pages[request.path]
        fault = endless("text/html", 0.2) if chance.random() < 0.01 else chance.choice(faults)
        return fault(request) if callable(fault) else fault

    site = serve({"/": page("Front", menu(sections)), "/robots.txt": ""}, unreliable)
    done = crawl(site, max_pages=0, detail="outline", settings={"DOWNLOAD_TIMEOUT": 5})
    assert set(done.statuses) == {"/", *pages}
    assert 4700 < len(done.ok) < 5000
    assert (done.code, done.model.run[0]) == (0, "complete")


def test_an_answer_that_is_compressed_in_name_only_keeps_its_meaning(serve, crawl):
    pages, expected = {"/end": story("end")}, {"/": "ok", "/end": "ok"}
    for name in ("gzip", "deflate", "br", "zstd"):
        label = {"Content-Encoding": name}
        pages[f"/{name}/data"] = Reply("unread", headers=label | {"Content-Type": "text/csv"})
        pages[f"/{name}/gone"] = Reply(status=404, headers=label)
        pages[f"/{name}/moved"] = Reply(status=301, headers=label | {"Location": "/end"})
        expected |= {f"/{name}/data": "not HTML", f"/{name}/gone": "HTTP 404"}
    assert crawl(serve(pages | {"/": links(*pages)})).statuses == expected


def test_odd_links_and_headers_cost_nothing_else(serve, crawl):
    odd = ["/%", "/%00", "/a b", "/{x}|^", "/\\x", "/?=&&=", "/" + "é" * 600, "/a//b/../../../c"]
    junk = {"ETag": "\xff\xfe", "X-Robots-Tag": ":,\x01,", "Set-Cookie": "=;;Domain=.", "Date": "x"}
    site = serve(otherwise=lambda request: Reply(story(request.path), headers=junk))
    site.pages["/"] = links(*odd, "/latin", "/raw", "/blank")
    site.pages["/latin"] = redirect("/caf\xe9")
    site.pages["/raw"] = redirect("/thé vert".encode().decode("latin-1"))
    site.pages["/blank"] = redirect(" ")
    site.pages["/robots.txt"] = Reply(b"\xff\xfeUser-agent: *\nCrawl-delay: nan\nDisallow: [\x00")
    for _ in range(2):
        done = crawl(site, store="pages.db", recheck="0.001s")
        assert {"/caf%E9", "/th%C3%A9%20vert", "/a%20b", "/c"} < done.ok
        assert "error" not in done.statuses.values()
        assert "Traceback" not in done.stderr
