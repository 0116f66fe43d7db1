"""`render=true`, with real Scrapy and Chromium. A second loopback port is the other host."""

import json
import os
import signal
import socket
from importlib.util import find_spec

import pytest

from sitemodel.crawl.browser import find_chromium
from tests.loopback import Reply, redirect, wait_until

needs_browser = pytest.mark.skipif(
    not (find_chromium() and find_spec("scrapy_playwright")),
    reason="needs Chromium on PATH, and scrapy-playwright",
)

FILLER = "The ferry left the harbour at dawn and was back before the tide turned. " * 4
SHELL = """<!doctype html><html><head><title>Harbour</title><script src="/app.js" defer></script>
<link rel="stylesheet" href="/app.css"></head>
<body><noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>"""
APP = """fetch("/api" + location.pathname).then((answer) => answer.json()).then((page) => {
  document.getElementById("root").innerHTML = page.html;
});"""


def script(source):
    return Reply(source, headers={"Content-Type": "text/javascript"})


def data(html):
    return Reply(json.dumps({"html": html}), headers={"Content-Type": "application/json"})


def page(source, body=f"<p>{FILLER}</p>"):
    return f"<!doctype html><title>Harbour</title><body>{body}<script>{source}</script>"


def links(*paths):
    return f"<p>{FILLER}</p>" + "".join(f'<p><a href="{path}">{path}</a></p>' for path in paths)


def app(stories=2):
    paths = [f"/story-{number}" for number in range(stories)]
    pages = {"/": SHELL, "/app.js": script(APP), "/api/": data(links(*paths))}
    for path in paths:
        pages |= {path: SHELL, f"/api{path}": data(f"<h1>Café at {path}</h1><p>{FILLER}</p>")}
    return pages


def answer_also(site, method):
    handler = site.RequestHandlerClass
    site.RequestHandlerClass = type("Handler", (handler,), {f"do_{method}": handler.do_GET})


def texts(run):
    return " ".join(text for (text,) in run.model.select("SELECT ?t { ?node schema:text ?t }"))


def test_the_summary_suggests_rendering_a_script_shell(serve, crawl):
    run = crawl(serve(app()))
    assert run.code == 1
    assert "-a render=true" in run.stderr


def test_a_missing_browser_is_one_line(serve, crawl, tmp_path):
    pytest.importorskip("scrapy_playwright")
    site = serve(app())
    run = crawl(site, render=True, settings={"SITEMODEL_CHROMIUM": tmp_path / "none"})
    [line] = run.stderr.splitlines()
    assert "SITEMODEL_CHROMIUM" in line
    assert run.code != 0
    assert not site.hits


def test_a_missing_package_is_one_line(serve, crawl):
    hide = "import sys; sys.modules['scrapy_playwright'] = None"
    program = ("-c", f"{hide}; from scrapy.cmdline import execute; execute()", "crawl", "site")
    [line] = crawl(serve(app()), render=True, program=program).stderr.splitlines()
    assert "sitemodel[render]" in line


@needs_browser
def test_a_browser_that_does_not_start_fails_the_run(serve, crawl):
    run = crawl(serve(app()), render=True, settings={"SITEMODEL_CHROMIUM": "false"})
    assert "Chromium did not start" in run.stderr.splitlines()[0]
    assert run.code == 1


@needs_browser
def test_a_site_of_shells_is_crawled_through_the_proxy(serve, crawl):
    site = serve({f"http://paper.test{path}": reply for path, reply in app().items()})
    run = crawl(site, start="http://paper.test/", render=True)
    assert run.model.run == ("complete", "")
    assert run.ok == {f"http://paper.test/{path}" for path in ("", "story-0", "story-1")}
    assert "Café at /story-1" in texts(run)
    assert "enable JavaScript" not in texts(run)
    assert site.asked == dict.fromkeys(site.pages, 1)
    assert all(hit.headers["User-Agent"].startswith("sitemodel") for hit in site.hits)
    assert len(run.stderr.splitlines()) == 3


@needs_browser
def test_nothing_that_a_page_does_leaves_the_bounds(serve, crawl):
    with (
        socket.create_server(("127.0.0.1", 0)) as other,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
    ):
        datagrams.bind(("127.0.0.1", 0))
        host, udp = (f"127.0.0.1:{each.getsockname()[1]}" for each in (other, datagrams))
        out = f"http://{host}"
        markup = f"""<link rel="preconnect" href="{out}"><link rel="prefetch" href="{out}/a">
            <link rel="stylesheet" href="{out}/b"><img src="{out}/c"><iframe src="{out}/d"></iframe>
            <script src="{out}/e"></script><script src="/hop"></script><video src="{out}/f"></video>
            <script type="speculationrules">{{"prefetch": [{{"urls": ["{out}/g"]}}]}}</script>
            {links("/leaves", "/stays")}"""
        attempts = [
            f"fetch('{out}/h')",
            "fetch('/hop')",
            "fetch('http://elsewhere.test/')",
            f"navigator.sendBeacon('{out}/i', 'x')",
            f"new EventSource('{out}/j')",
            f"new WebSocket('ws://{host}/')",
            f"new WebTransport('https://{udp}/')",
            f"window.open('{out}/k')",
            "new Worker('/worker.js')",
            "new SharedWorker('/worker.js')",
            "navigator.serviceWorker.register('/worker.js')",
            f"""const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:{udp}'}},
                {{urls: 'turn:{host}?transport=tcp', username: 'a', credential: 'b'}}]}});
                peer.createDataChannel('c'); peer.setLocalDescription()""",
        ]
        source = "".join(f"try {{ {attempt} }} catch {{}}\n" for attempt in attempts)
        site = serve(
            {
                "/": page(source + "document.body.append('All were tried.')", markup),
                "/hop": redirect("/hop-2"),
                "/hop-2": redirect(f"{out}/l"),
                "/worker.js": script(f"fetch('{out}/m'); new WebSocket('ws://{host}/')"),
                "/leaves": page(f"location = '{out}/n'", "One moment"),
                "/stays": page(f"setTimeout(() => location = '{out}/o', 50)"),
            }
        )
        run = crawl(site, render=True)
        other.setblocking(False)
        datagrams.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
        with pytest.raises(BlockingIOError):
            datagrams.recv(1)
    assert "All were tried." in texts(run)
    assert run.ok == {"/", "/stays"}
    assert run.statuses["/leaves"] == "external"
    assert site.asked["/hop-2"]
    assert set(site.asked) <= set(site.pages)
    assert host in run.stderr
    assert "render_hosts" in run.stderr


@needs_browser
def test_a_named_host_may_serve_scripts_but_not_pages(serve, crawl):
    chunk = script("document.body.append('From the other host.')")
    other = serve({"/app.js": script("import('./chunk.js')"), "/chunk.js": chunk})
    body = links(other.url) + f'<script type="module" src="{other.url}app.js"></script>'
    run = crawl(serve({"/": page("", body)}), render=True, render_hosts=other.url)
    assert "From the other host." in texts(run)
    assert other.asked == {"/app.js": 1, "/chunk.js": 1}


@needs_browser
def test_requests_keep_to_robots_txt_deny_and_a_cap(serve, crawl):
    source = """fetch('/private/a'); fetch('/denied'); fetch('/item', {method: 'DELETE'});
        setInterval(() => fetch('/poll'), 20);
        for (let n = 0; n < 500; n++) fetch('/flood?n=' + n)"""
    site = serve({"/": page(source), "/robots.txt": "User-agent: *\nDisallow: /private"}, "{}")
    answer_also(site, "DELETE")
    run = crawl(site, render=True, deny="denied")
    assert run.ok == {"/"}
    assert all(path == "/" or path.startswith(("/flood", "/poll")) for path in site.asked)
    assert 40 < site.asked.total() <= 51
    assert "robots.txt forbids" in run.stderr


@needs_browser
def test_the_budget_of_pages_holds_when_scripts_navigate(serve, crawl):
    site = serve({"/": links("/0")} | {f"/{n}": page(f"location = '/{n + 1}'") for n in range(9)})
    run = crawl(site, render=True, max_pages=4)
    assert site.asked == {"/": 1, "/0": 1, "/1": 1, "/2": 1}
    assert run.model.run[0] == "partial"


@needs_browser
def test_the_budget_of_bytes_counts_what_scripts_fetch(serve, crawl):
    site = serve(app() | {"/api/story-0": data("x" * 500_000)})
    run = crawl(site, render=True, max_bytes="100kB")
    assert "max_bytes" in run.model.run[1]
    assert "Traceback" not in run.stderr


@needs_browser
def test_each_way_of_building_a_page_is_read(serve, crawl):
    def echo(handler):
        asked = handler.rfile.read(int(handler.headers["Content-Length"])).decode()
        return f"{asked} {handler.headers['X-Key']} {handler.headers['Cookie']}"

    component = """customElements.define('news-card', class extends HTMLElement {
        constructor() { super();
            this.attachShadow({mode: 'open'}).innerHTML = '<p>In shadow, <slot></slot></p>' } })"""
    post = """fetch('/graphql', {method: 'POST', body: 'Posted', headers: {'X-Key': 'with'}})
        .then((answer) => answer.text()).then((text) => document.body.append(text))"""
    heavy = """for (const end = Date.now() + 3500; Date.now() < end; );
        setTimeout(() => document.body.append('After hard work'), 200)"""
    legacy = page("document.body.append('Привет')").encode("cp1251")
    pages = {
        "/late": page("setTimeout(() => document.body.append('After a pause'), 1200)", ""),
        "/heavy": page(heavy, ""),
        "/component": page(component, f"<p>{FILLER}</p><news-card>slotted</news-card>"),
        "/post": Reply(page(post), headers={"Set-Cookie": "a=b"}),
        "/legacy": Reply(legacy, headers={"Content-Type": "text/html; charset=windows-1251"}),
        "/dialog": page("alert(1); document.body.append('Past a dialog')"),
        "/ticker": page("setInterval(() => document.body.append('tick '), 50)"),
        "/reload": page("document.body.append('Reloading'); location.reload()"),
        "/moved": page("location.replace('/target')", ""),
    }
    site = serve({"/": links(*pages), **pages, "/target": links(), "/graphql": echo})
    answer_also(site, "POST")
    run = crawl(site, render=True)
    assert run.ok == {"/", *pages, "/target"} - {"/moved"}
    for words in (
        "After a pause",
        "After hard work",
        "In shadow, slotted",
        "Posted with a=b",
        "Привет",
        "Past a",
        "tick",
    ):
        assert words in texts(run)


@needs_browser
def test_a_page_that_never_ends_costs_only_itself(serve, crawl):
    pages = {"/": links("/loop", "/huge", "/fine"), "/fine": links(), "/loop": page("for (;;);")}
    pages["/huge"] = page("document.body.dataset.x = 'x'.repeat(1e8)")
    run = crawl(serve(pages), render=True, settings={"DOWNLOAD_TIMEOUT": 8})
    assert run.statuses == {"/": "ok", "/fine": "ok", "/loop": "time-out", "/huge": "too large"}


@needs_browser
def test_a_later_run_sees_new_content_behind_the_same_shell(serve, crawl):
    def shell(handler):
        known = handler.headers["If-None-Match"]
        return Reply(status=304) if known else Reply(SHELL, headers={"ETag": '"1"'})

    site = serve(app(0) | {"/": shell})
    crawl(site, render=True, store="news.db")
    site.pages["/api/"] = data(f"<p>Later news. {FILLER}</p>")
    assert "Later news" in texts(crawl(site, render=True, store="news.db"))


@needs_browser
def test_ctrl_c_while_a_page_loads_writes_the_model(serve, launch):
    site = serve(app() | {"/api/story-1": lambda handler: site.closing.wait() and None})
    run = launch(site, render=True, settings={"DOWNLOAD_TIMEOUT": 200})
    wait_until(lambda: site.asked["/api/story-1"])
    os.killpg(run.process.pid, signal.SIGINT)
    run.wait()
    assert run.model.run == ("partial", "interrupted")
    assert "/story-1" not in run.statuses
    assert "Traceback" not in run.stderr
