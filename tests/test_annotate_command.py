"""`sitemodel annotate` on files, folders, standard input and WARC archives."""

import gzip
import io
import json
import os
import subprocess
import sys

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from sitemodel.demo.portal import load_portal
from sitemodel.saved.capture import Capture
from sitemodel.saved.pool import analyse_all
from sitemodel.saved.warc import read_warc

PAGES = load_portal().pages()
SITE = "https://gazette.test"
STORY = "/2026/05/night-ferry-returns-after-six-years"


def annotate(*arguments, stdin=b""):
    command = [sys.executable, "-m", "sitemodel", "annotate", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def records(tmp_path, *arguments):
    status, _, errors = annotate(*arguments, "-O", tmp_path / "pages.jsonl")
    assert status == 0, errors
    lines = (tmp_path / "pages.jsonl").read_bytes().splitlines()
    return {record["url"]: record for record in map(json.loads, lines)}, errors


def warc_record(url, html, packed, status="200 OK", headers=()):
    buffer = io.BytesIO()
    writer = WARCWriter(buffer, gzip=packed)
    http = StatusAndHeaders(status, [("Content-Type", "text/html"), *headers], "HTTP/1.1")
    payload = html.encode()
    writer.write_record(
        writer.create_warc_record(
            url, "response", io.BytesIO(payload), len(payload), http_headers=http
        )
    )
    return buffer.getvalue()


def test_standard_input_prints_a_tree():
    status, tree, _ = annotate("-", "--url", "gazette.test", stdin=PAGES["/"].encode())
    assert status == 0
    assert tree.startswith("The Harbour Gazette  <https://gazette.test/>")
    assert '├─ Category "Top stories"' in tree
    assert f"MajorHeadline → {SITE}{STORY}" in tree


def test_a_lone_file_takes_its_canonical_address(tmp_path):
    file = tmp_path / "Saved page.HTML.gz"
    file.write_bytes(
        gzip.compress(f'<link rel=canonical href="{SITE}{STORY}">{PAGES[STORY]}'.encode())
    )
    assert list(records(tmp_path, file)[0]) == [SITE + STORY]


def test_a_mirrored_folder_is_stitched(tmp_path):
    for path, html in PAGES.items():
        file = tmp_path / "gazette.test" / (path[1:] + "index.html" * path.endswith("/"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(html, "utf-8")
    (tmp_path / "gazette.test" / "logo.png").write_bytes(b"\x89PNG")
    found, summary = records(tmp_path, tmp_path / "gazette.test")
    assert set(found) == {SITE + path for path in PAGES}
    assert found[SITE + STORY]["section_path"] == ["The Harbour Gazette", "Local"]
    assert "13 articles" in summary


@pytest.mark.parametrize("packing", ["none", "records", "whole"])
def test_an_archive_of_two_sites_gives_two_trees(tmp_path, packing):
    packed = packing == "records"
    parts = [
        warc_record(site + path, html, packed)
        for path, html in PAGES.items()
        for site in (SITE, "http://mirror.test")
    ]
    parts.append(warc_record(SITE + "/old", "", packed, "301 Moved", [("Location", STORY)]))
    parts.append(warc_record(SITE + STORY, "Busy", packed, "503 Busy"))
    file = tmp_path / ("crawl.warc" if packing == "none" else "crawl.warc.gz")
    file.write_bytes(gzip.compress(b"".join(parts)) if packing == "whole" else b"".join(parts))
    found, errors = records(tmp_path, file)
    assert len(found) == 2 * len(PAGES)
    assert "damaged" not in errors
    for site in (SITE, "http://mirror.test"):
        assert (found[site + STORY]["status"], found[site + STORY]["parent"]) == (
            "ok",
            site + "/local/",
        )


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("at", [0, 3, 5])
@pytest.mark.parametrize(
    "damage",
    [lambda r: r[: len(r) // 2], lambda r: b"x" * 40 + r[40:], lambda r: r[:400] + r[450:]],
    ids=["cut", "head", "hole"],
)
def test_a_damaged_record_costs_only_itself(tmp_path, packed, at, damage):
    paths = list(PAGES)[:6]
    parts = [warc_record(SITE + path, PAGES[path], packed) for path in paths]
    parts[at] = damage(parts[at])
    file = tmp_path / ("crawl.warc.gz" if packed else "crawl.warc")
    file.write_bytes(b"".join(parts))
    reports = []
    found = {capture.url: capture.html for capture in read_warc(file, reports.append)}
    del paths[at]
    assert found == {SITE + path: PAGES[path].encode() for path in paths}
    assert len(reports) == 1


class Fatal(Capture):
    """Ends the worker that receives it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_page_that_ends_its_worker_costs_only_itself(monkeypatch):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    captures = [
        (Fatal if n in (9, 58) else Capture)(f"{SITE}/{n}", PAGES[STORY].encode())
        for n in range(60)
    ]
    assert [(page.url, page.status) for page in analyse_all(captures, "news")] == [
        (capture.url, "error" if isinstance(capture, Fatal) else "ok") for capture in captures
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.html"], "missing.html: no such file"),
        (["-", "-O", "model.doc"], "unknown output format 'doc'"),
        (["-", "--url", "ftp://x"], "is not an HTTP address"),
        (["-", "--ontology", "nope"], "one of: news, shop"),
        (["-"], "no page could be analysed: 1 empty"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    status, _, errors = annotate(*arguments)
    assert status == 1
    assert cause in errors
    assert len(errors.splitlines()) == 1
