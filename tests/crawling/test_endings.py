"""How a run ends, and what it leaves in its output files."""

import gzip
import json
import os
import pty
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tests.crawling.pages import page, portal
from tests.loopback import Model, Reply, wait_until

GOOD = "# the last good model\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc, or needs its limits")


def test_every_format_holds_the_same_triples(serve, crawl, tmp_path):
    site = serve(portal(stories=2))
    names = ["a.ttl", "B.NT", "deep/er/c.nq", "d.rdf", "e.jsonld"]
    gzipped = {"format": "nt", "postprocessing": ["scrapy.extensions.postprocessing.GzipPlugin"]}
    feeds = {"FEEDS": json.dumps({"%(name)s-%(host)s.ttl": {}, "f.nt.gz": gzipped})}
    options = [f"-O{name}" for name in (*names, "-:nt")]
    done = crawl(site, *options, output=None, settings=feeds)
    assert done.code == 0, done.stderr
    (tmp_path / "B.NT").rename(tmp_path / "b.nt")
    (tmp_path / "f.nt").write_bytes(gzip.decompress((tmp_path / "f.nt.gz").read_bytes()))
    (tmp_path / "g.nt").write_text(done.stdout)
    names = [*map(str.lower, names), f"site-127.0.0.1_{site.server_port}.ttl", "f.nt", "g.nt"]
    first, *others = ({quad.triple for quad in Model(tmp_path / name).store} for name in names)
    assert len(first) > 300
    assert all(other == first for other in others)
    assert {path.name for path in tmp_path.glob("*sitemodel*")} == set()


def test_the_command_works_anywhere_and_names_its_default_output(serve, crawl, tmp_path):
    site = serve(portal(stories=3))
    (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = some.other.project\n")
    program = ("-m", "sitemodel", "crawl", site.url.removeprefix("http://"))
    done = crawl(site, program=program, start=None, output=None, env={"SCRAPY_SETTINGS_MODULE": ""})
    [written] = tmp_path.glob(f"output/127.0.0.1_{site.server_port}/*.ttl")
    assert len(Model(written).statuses) == 13
    assert done.stdout == ""
    first, *rest = done.stderr.splitlines()
    assert first.startswith(f"{site.url}: complete after ")
    assert rest == [
        "  13 pages, 3 sections, 12 headlines, 9 articles, 0 failures",
        f"  wrote {written.relative_to(tmp_path)}",
    ]


def test_a_terminal_shows_progress(serve, launch):
    ours, theirs = pty.openpty()
    running = launch(serve(portal()), popen={"stderr": theirs})
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert running.wait().code == 0
    assert b"pages, 0 failed" in shown.partition(b"complete")[0]


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ([], {"start": None}, "-a start="),
        ([], {"max_page": 3}, "did you mean max_pages?"),
        ([], {"output": "site.csv"}, "unknown output format 'csv'"),
        (["-o", "site.jsonld"], {"output": None}, "cannot be appended to"),
        ([], {"ontology": "missing.ttl"}, "missing.ttl"),
        ([], {"output": "/dev/null/site.ttl"}, "cannot write /dev/null/site.ttl"),
    ],
)
def test_a_mistake_gets_one_line_before_any_request(serve, crawl, options, arguments, message):
    site = serve(portal())
    done = crawl(site, *options, **arguments)
    [line] = done.stderr.splitlines()
    assert message in line
    assert done.code in (1, 2)
    assert site.hits == []


def test_appending_keeps_the_earlier_run(serve, crawl, tmp_path):
    (tmp_path / "all.nq").write_text("<urn:a> <urn:b> <urn:c> <urn:d> .\n")
    crawl(serve(portal(stories=1)), "-o", "all.nq", output=None)
    model = Model(tmp_path / "all.nq")
    assert model.select("SELECT ?o { <urn:a> ?p ?o }") == [("urn:c",)]
    assert len(model.statuses) == 7


CHECK = "<h1>Checking your browser before accessing the site</h1><p>Verify you are human.</p>"


@pytest.mark.parametrize(
    ("front", "reason"),
    [
        (Reply(status=503), "HTTP 503"),
        (page("App", '<div id="root"></div><script src="/app.js"></script>'), "script shell"),
        (page("Just a moment...", CHECK), "walled"),
        (Reply("{}", headers={"Content-Type": "application/json"}), "not HTML"),
    ],
)
def test_a_bad_start_fails_and_leaves_the_last_good_file(serve, crawl, tmp_path, front, reason):
    (tmp_path / "site.ttl").write_text(GOOD)
    done = crawl(serve({"/": front}), "-O", "site.ttl", output="new.nt")
    assert done.code == 1
    assert (tmp_path / "site.ttl").read_text() == GOOD
    assert done.model.run[0] == "failed"
    assert reason in done.model.run[1]
    assert reason in done.stderr


def test_a_start_that_refuses_connections_fails(serve, crawl):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = crawl(serve(), start=f"127.0.0.1:{unused.getsockname()[1]}")
    assert done.code == 1
    assert "the connection was refused" in done.stderr.splitlines()[0]


@linux
@pytest.mark.parametrize(("stories", "cause"), [(20, "cannot write site.nt"), (300, "pages.db")])
def test_a_full_disk_fails_and_leaves_the_last_good_file(serve, crawl, tmp_path, stories, cause):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000,) * 2)

    (tmp_path / "site.nt").write_text(GOOD)
    site = serve(portal(stories=stories))
    done = crawl(site, max_pages=0, popen={"preexec_fn": small_disk})
    assert done.code == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("site.nt", GOOD)]


def test_an_exporter_that_fails_fails_the_run(serve, crawl, tmp_path):
    (tmp_path / "site.nt").write_text(GOOD)
    (tmp_path / "plugin.py").write_text(
        "class Broken:\n"
        "    def __init__(self, file, options): self.file = file\n"
        "    def write(self, data): raise ValueError('out of order')\n"
        "    def close(self): pass\n"
    )
    feeds = json.dumps({"site.nt": {"postprocessing": ["plugin.Broken"]}})
    done = crawl(serve(portal()), output=None, settings={"FEEDS": feeds})
    assert done.code == 1
    assert "failed after" in done.stderr
    assert (tmp_path / "site.nt").read_text() == GOOD


def stalled(site, path):
    """Make `path` hang, and return the event that its request sets."""
    reached = threading.Event()
    site.pages[path] = lambda request: reached.set() or (site.closing.wait() and None)
    return reached


def family_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    return [process.pid, *map(int, children.split())]


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_writes_a_partial_model_beside_a_good_one(serve, launch, tmp_path, number):
    (tmp_path / "old.ttl").write_text(GOOD)
    site = serve(portal())
    reached = stalled(site, "/story/14")
    running = launch(site, "-Oold.ttl", settings={"SITEMODEL_WORKERS": 2, "DOWNLOAD_TIMEOUT": 3600})
    running.wait_until(reached.is_set)
    # A terminal and systemd both signal the whole group, which `launch` made for this crawl.
    os.killpg(running.process.pid, number)
    done = running.wait()
    assert done.code == 130
    assert done.model.run == Model(tmp_path / "old.partial.ttl").run == ("partial", "interrupted")
    assert (tmp_path / "old.ttl").read_text() == GOOD
    assert set(done.statuses.values()) == {"ok"}
    assert len(done.stderr.splitlines()) == 4, done.stderr


@linux
def test_no_listener_opens_and_no_worker_outlives_a_kill(serve, launch):
    site = serve(portal())
    reached = stalled(site, "/story/14")
    running = launch(site, settings={"SITEMODEL_WORKERS": 2})
    running.wait_until(reached.is_set)
    pids = family_of(running.process)
    assert len(pids) == 3
    files = set()
    for link in (link for pid in pids for link in Path(f"/proc/{pid}/fd").iterdir()):
        with suppress(OSError):
            files.add(os.readlink(link))
    tables = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
    rows = [line.split() for line in tables.splitlines()]
    assert not [row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in files]
    running.process.kill()
    wait_until(lambda: all(map(is_gone, pids)))


@pytest.mark.parametrize("path", ["/robots.txt", "/", "/sitemap.xml"])
def test_an_interrupt_at_the_very_start_is_prompt_and_quiet(serve, launch, path):
    site = serve(portal())
    reached = stalled(site, path)
    running = launch(site, sitemap=True, settings={"DOWNLOAD_TIMEOUT": 3600})
    running.wait_until(reached.is_set)
    running.process.send_signal(signal.SIGINT)
    done = running.wait()
    assert (done.code, done.model.run) == (130, ("partial", "interrupted"))
    assert all(line.startswith("  ") for line in done.stderr.splitlines()[1:]), done.stderr
    assert done.stderr.startswith(site.url)
