"""Where a crawl may go."""

import asyncio
import base64
import re
import socket

import pytest

from sitemodel.crawl.guard import AddressGuard, PrivateAddress
from sitemodel.site.bounds import Bounds, Reach, reach_of
from tests.crawling.pages import links, listing, menu, on_host, page, portal, story
from tests.loopback import Reply, redirect


def test_links_and_redirects_never_leave_the_host_and_port(serve, crawl, tmp_path):
    other = serve({"/": links()})
    secret = tmp_path / "secret.html"
    secret.write_text(links(title="Confidential"))
    hops = {
        "/out/7": "http://elsewhere.test/",
        "/out/8": other.url,
        "/out/9": secret.as_uri(),
        "/out/10": "ftp://127.0.0.1/file",
        "/out/11": "//elsewhere.test/x",
        "/out/12": "http://[broken",
    }
    site = serve({path: redirect(target) for path, target in hops.items()})
    refresh = '<meta http-equiv="refresh" content="0; url=http://elsewhere.test/">'
    away = [other.url, "http://elsewhere.test/", f"file://127.0.0.1{secret}", "data:text/html,x"]
    site.pages |= {
        "/": links(*hops, *away, "/twice", "/stub", "/world/eu/", site.origin + "/whole"),
        "/twice": redirect("/again"),
        "/again": redirect(other.url),
        "/stub": page("Moved", head=refresh),
        "/world/eu/": links("vote.html", title="Europe", head='<base href="/news/">'),
        "/news/vote.html": story("vote"),
        "/whole": Reply(story("whole"), headers={"Set-Cookie": "a=b; Domain=127.0.0.1"}),
        "/robots.txt": redirect(other.origin + "/robots.txt"),
    }
    done = crawl(site)
    assert done.code == 0
    assert other.hits == []
    assert all(hit.target.startswith("/") for hit in site.hits)
    assert done.ok == {"/", "/world/eu/", "/news/vote.html", "/whole"}
    assert {done.statuses[path] for path in (*hops, "/again", "/stub")} == {"external"}
    assert "Confidential" not in done.output.read_text()


def test_a_start_that_redirects_gives_one_site_with_one_root(serve, crawl):
    pages = portal(stories=2, after='<a href="http://paper.test/world/index.html">World news</a>')
    site = serve(on_host("http://www.paper.test", pages))
    site.pages["http://paper.test/"] = redirect("http://www.paper.test/", 301)
    cookie = {"Set-Cookie": "seen=1; Domain=paper.test"}
    site.pages["http://www.paper.test/"] = Reply(pages["/"], headers=cookie)
    # A bare name is tried over HTTPS first, which this server refuses.
    done = crawl(site, start="Paper.test")
    assert done.model.statuses == {"http://www.paper.test" + path: "ok" for path in pages}
    assert set(done.model.statuses) - set(done.model.parents) == {"http://www.paper.test/"}
    assert done.model.select("SELECT ?u { ?s a schema:WebSite ; schema:url ?u }") == [
        ("http://www.paper.test/",)
    ]
    # Nor does a cookie make anything fetch a list of public suffixes.
    assert all("paper.test" in hit.target for hit in site.hits)
    assert site.hits[-1].headers["Cookie"] == "seen=1"


@pytest.mark.parametrize("subdomains", [True, False])
def test_subdomains_are_crawled_only_on_request(serve, crawl, subdomains):
    hosts = ["sport.paper.test", "wallpaper.test", "paper.test.evil.test", "sport.paper.test:81"]
    site = serve({f"http://{host}/": story(host) for host in hosts})
    site.pages["http://paper.test/"] = links(*(f"http://{host}/" for host in hosts))
    crawl(site, start="http://paper.test/", subdomains=subdomains)
    assert set(site.asked) == {"http://paper.test/", *["http://sport.paper.test/"] * subdomains}


def test_a_folder_keeps_listings_inside_and_lets_stories_lie_anywhere(serve, crawl):
    site = serve(portal(("science", "science-fiction", "sport")))
    stories = [f"/story/{n}" for n in range(5)]
    done = crawl(site, start=site.origin + "/science/")
    assert set(site.asked) == done.ok == {"/science/", *stories}
    assert done.model.parents == {site.origin + url: site.origin + "/science/" for url in stories}


def test_a_redirect_does_not_narrow_the_bounds(serve, crawl):
    site = serve({"/": redirect("/en/home/"), "/en/home/": links("/about"), "/about": story("a")})
    assert crawl(site).ok == {"/en/home/", "/about"}


def test_patterns_and_depth_hold_at_every_hop(serve, crawl):
    site = serve(otherwise=lambda request: links(request.path + "x", title=request.path))
    site.pages["/"] = links("/a", "/b", "/a-secret", "/a-hop")
    site.pages["/a-hop"] = redirect("/a-secret2")
    done = crawl(site, allow="/a", deny="secret", max_depth=2)
    assert set(site.asked) == {"/", "/a", "/ax", "/a-hop"}
    assert done.model.run == ("complete", "")


def test_the_spellings_of_a_page_are_fetched_once(serve, crawl):
    spellings = ["/s?id=4", "/s?id=4&ref=rss", "/s?utm_source=x&id=4#c", "/s?id=5"]
    spellings += ["/old", "/older", "/new", "/folder", "/folder/index.html", "/caf%c3%a9", "/café"]
    site = serve(otherwise=lambda request: story(request.path, menu(())))
    site.pages |= {
        "/": links(*spellings),
        "/old": redirect("/new", 301),
        "/older": redirect("/old", 308),
        "/folder": redirect("/folder/", 301),
    }
    done = crawl(site)
    assert done.ok == {"/", "/s?id=4", "/s?id=5", "/new", "/folder/", "/caf%C3%A9"}
    assert site.asked == dict.fromkeys(done.ok | {"/old", "/older", "/folder"}, 1)


def test_a_public_start_cannot_redirect_to_a_private_address(serve, crawl):
    inside = serve({"/": story("inside")})
    site = serve({"http://paper.test/": redirect(inside.url)})
    done = crawl(site, start="http://paper.test/")
    assert inside.hits == []
    assert done.code == 1
    assert "127.0.0.1 is a private address" in done.stderr


def test_a_name_that_resolves_further_in_than_the_start_is_refused():
    addresses = {"public": "93.184.216.34", "office": "10.1.2.3", "cloud": "169.254.10.10"}

    class Guard(AddressGuard):
        async def resolve(self, host):
            return addresses[host]

    async def reachable(start):
        guard, found = Guard(), []
        await guard.check(start, proxied=False)
        for host in addresses:
            try:
                await guard.check(host, proxied=False)
                found.append(host)
            except PrivateAddress:
                pass
        return found

    assert asyncio.run(reachable("public")) == ["public"]
    assert asyncio.run(reachable("office")) == ["public", "office"]


@pytest.mark.parametrize(
    ("hosts", "reach"),
    [
        ("93.184.216.34 [2606:2800:220:1::1]", Reach.PUBLIC),
        (
            "127.0.0.2 0.0.0.0 192.168.0.1 100.64.0.1 224.0.0.1 localhost a.localhost.",
            Reach.PRIVATE,
        ),
        ("[::1] [fd00::1] [::ffff:10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]", Reach.PRIVATE),
        ("169.254.10.10 [fe80::1]", Reach.LINK_LOCAL),
        ("paper.test", None),
    ],
)
def test_reach(hosts, reach):
    assert {reach_of(host) for host in hosts.split()} == {reach}


@pytest.mark.parametrize(
    ("start", "inside", "outside"),
    [
        ("/science/", "/science /science/a/b /science?page=2", "/ /sciences/"),
        ("/science", "/science/ /science/a", "/science-fiction"),
        ("/docs/3.11", "/docs/3.11/a.html", "/docs/3.12/"),
        ("/docs/index.html", "/docs/a.html", "/blog/"),
        ("/index.php?page=a/b", "/ /any/thing", ""),
    ],
)
def test_folders(start, inside, outside):
    bounds = Bounds("http://paper.test" + start)
    assert all(bounds.in_folder("http://paper.test" + path) for path in inside.split())
    assert not any(bounds.in_folder("http://paper.test" + path) for path in outside.split())


def test_twins_are_in_bounds_and_spelled_as_the_root_is():
    bounds = Bounds("http://paper.test/", deny=re.compile("^$"))
    bounds.move("https://www.paper.test/")
    for twin in ("http://paper.test/a", "https://paper.test/a", "http://www.paper.test/a"):
        assert bounds.admits(twin)
        assert bounds.spell(twin) == "https://www.paper.test/a"
    assert not bounds.admits("http://paper.test:8080/a")


def test_credentials_reach_their_host_and_no_output_or_log(serve, crawl, tmp_path):
    token = base64.b64encode(b"reader:s3cr@t-word").decode()
    pages = {"/": listing("Front", ["/a", "/gone", "http://sub.paper.test/"]), "/a": story("a")}
    site = serve(on_host("http://paper.test", pages) | {"http://sub.paper.test/": story("sub")})
    start = "http://reader:s3cr%40t-word@paper.test/"
    done = crawl(site, "-L", "DEBUG", start=start, subdomains="yes", store="pages.db")
    assert len(done.ok) == 3
    assert "Scraped from" in done.stderr
    assert "<article>" not in done.stderr
    for hit in site.hits:
        own = hit.target.startswith("http://paper.test/")
        assert hit.headers.get("Authorization") == (f"Basic {token}" if own else None)
    written = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    for secret in ("t-word", token):
        assert secret not in done.stderr + done.stdout + written.decode("latin-1")


def test_a_store_password_is_not_shown(serve, crawl):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        store = f"postgresql://reader:hush-hush@127.0.0.1:{unused.getsockname()[1]}/news"
        done = crawl(serve(), "-L", "DEBUG", store=store)
    assert done.code == 1
    assert "hush-hush" not in done.stderr


MOCK_RESOLVER = """
import socket
from scrapy.resolver import CachingThreadedResolver as Resolver

def look_up(name, *_, **__):
    print(name)
    if name != "paper.test":
        raise socket.gaierror
    return "127.0.0.1"

socket.gethostbyname = socket.getaddrinfo = look_up
"""


def test_a_name_is_resolved_once_so_that_it_cannot_be_rebound(serve, crawl, tmp_path):
    (tmp_path / "names.py").write_text(MOCK_RESOLVER)
    site = serve()
    start, unknown = (f"http://{name}paper.test:{site.server_port}/" for name in ("", "gone."))
    site.pages = portal(stories=2, after=f'<a href="{unknown}">Gone</a>')
    settings = {"TWISTED_DNS_RESOLVER": "names.Resolver", "RETRY_TIMES": 0}
    done = crawl(site, start=start, subdomains=True, settings=settings, env={"no_proxy": "*"})
    assert len(done.ok) == 10
    assert done.statuses[unknown] == "unreachable"
    assert done.stdout.split() == ["paper.test", "gone.paper.test"]
