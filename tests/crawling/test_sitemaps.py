"""Sitemaps and feeds add pages on request."""

import gzip

import pytest

from sitemodel.crawl.sitemaps import read_entries
from tests.crawling.pages import links, story
from tests.loopback import Reply, redirect

XML = {"Content-Type": "application/xml"}


def sitemap(*urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>\n {url} </loc></{entry}>" for url in urls)
    namespace = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    return f'\n<?xml version="1.0"?><{root} {namespace}>{entries}</{root}>'.encode()


@pytest.fixture
def site(serve):
    site = serve(otherwise=lambda request: story(request.path))
    away = "http://elsewhere.test/map.xml"
    maps = ["/plain.xml.gz", "/packed.xml", "/index.xml", "/moved.xml", "/bomb.gz", away]
    feeds = "".join(
        f'<link rel="alternate" type="application/{kind}+xml" href="{url}">'
        for kind, url in (("rss", "/rss"), ("atom", "/atom"), ("rss", away))
    )
    rss = f"<rss><channel><link>/no</link><item><link>{site.url}c</link></item></channel></rss>"
    atom = '<entry><link rel="replies" href="/no"/><link href="/d"/></entry>'
    site.pages = {
        "/": links(head=feeds),
        "/robots.txt": f"Sitemap: {site.url}index.xml\nSitemap: {away}",
        "/index.xml": Reply(sitemap(*maps, root="sitemapindex", entry="sitemap"), headers=XML),
        "/plain.xml.gz": Reply(sitemap("/a", "http://elsewhere.test/", "file:///x"), headers=XML),
        "/packed.xml": Reply(gzip.compress(sitemap(site.url + "b")), headers=XML),
        "/moved.xml": redirect(away),
        "/bomb.gz": Reply(gzip.compress(bytes(60 << 20), 1)),
        "/rss": Reply(rss, headers=XML),
        "/atom": Reply(f'<feed xmlns="http://www.w3.org/2005/Atom">{atom}</feed>', headers=XML),
    }
    return site


@pytest.mark.parametrize(
    ("arguments", "added"),
    [
        ({}, ""),
        ({"sitemap": "true", "feeds": "true"}, "/a /b /c /d"),
        ({"sitemap": "/packed.xml", "feeds": "/atom"}, "/b /d"),
    ],
)
def test_lists_are_read_within_bounds_and_only_on_request(site, crawl, arguments, added):
    done = crawl(site, **arguments)
    assert done.ok == {"/", *added.split()}
    assert done.model.parents == {site.origin + path: site.url for path in added.split()}
    assert all(hit.target.startswith("/") for hit in site.hits)
    assert set(site.asked.values()) == {1}


def test_entries_are_read_from_text_and_from_broken_or_hostile_xml(tmp_path):
    def urls(body):
        return [entry.url for entry in read_entries(body, "http://a.test/")]

    assert urls(b"\xef\xbb\xbfhttp://a.test/1\r\n \r\nhttp://a.test/2") == [
        "http://a.test/1",
        "http://a.test/2",
    ]
    assert urls(sitemap("/1", "/2")[:-9]) == ["http://a.test/1", "http://a.test/2"]
    assert urls(sitemap("/1").decode().strip().encode("utf-16")) == ["http://a.test/1"]
    assert urls(b"") == urls(b"<html><p>Not found") == urls(b"\x00\x01") == []
    (tmp_path / "secret").write_text("secret")
    entity = f'<!DOCTYPE u [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert urls(f"{entity}<u><url><loc>/&x;</loc></url></u>".encode()) == ["http://a.test/"]
