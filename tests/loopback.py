"""A web server on loopback, and real Scrapy processes that can reach nothing else."""

import os
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pyoxigraph import Store

from sitemodel.vocabulary import PREFIXES

ROOT = Path(__file__).parent.parent
PATIENCE = 300
FULL_SPEED = {
    "DOWNLOAD_DELAY": 0,
    "AUTOTHROTTLE_ENABLED": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
    "SITEMODEL_BACKOFF": 0.01,
}


@dataclass
class Reply:
    body: str | bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


@dataclass
class Hit:
    target: str
    """A path, or a whole address if the server was asked as a proxy."""
    headers: dict
    time: float


class Site(ThreadingHTTPServer):
    """Answers from `pages`, whose keys are paths, or whole addresses such as `http://paper.test/`:
    the server is also its crawls' proxy for every other host.

    A value is HTML, a `Reply`, or a function of the request's handler that returns one of these,
    or None once it has answered by itself. `otherwise` is the value for any other address.
    """

    request_queue_size = 128

    def __init__(self, pages=None, otherwise=None, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.url = self.origin + "/"
        self.pages = {} if pages is None else pages
        self.otherwise = otherwise or Reply("<h1>Not found</h1>", 404)
        self.hits = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def asked(self):
        """How often each address but robots.txt was requested."""
        return Counter(hit.target for hit in self.hits if not hit.target.endswith("/robots.txt"))

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A crawler may hang up at any time."""
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.hits.append(Hit(self.path, dict(self.headers), time.monotonic()))
        reply = self.server.pages.get(self.path, self.server.otherwise)
        if callable(reply):
            reply = reply(self)
        if reply is None:
            self.close_connection = True
            return
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.begin(reply.status, {"Content-Length": len(body)} | reply.headers)
        self.wfile.write(body)

    def do_CONNECT(self):
        self.server.hits.append(Hit(f"CONNECT {self.path}", {}, time.monotonic()))
        self.begin(403, {"Content-Length": 0})

    def begin(self, status=200, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | (headers or {})).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()

    def log_message(self, format, *args):
        """Requests are kept in `hits` instead."""


class Model:
    """An RDF file, read by a strict parser."""

    def __init__(self, path):
        self.store = Store()
        self.store.load(path=path)

    def select(self, query):
        """The rows of a SPARQL query, as tuples of strings. Our prefixes are known."""
        rows = self.store.query(query, prefixes=PREFIXES, use_default_graph_as_union=True)
        return [tuple(term and term.value for term in row) for row in rows]

    @cached_property
    def statuses(self):
        return dict(self.select("SELECT ?p ?s { ?p a schema:WebPage ; sm:status ?s }"))

    @cached_property
    def parents(self):
        return dict(self.select("SELECT ?p ?up { ?p sm:parentPage ?up }"))

    @cached_property
    def run(self):
        """The run's status and reason."""
        query = "SELECT ?s ?r { ?run a sm:Run ; sm:status ?s OPTIONAL { ?run sm:reason ?r } }"
        [(status, reason)] = self.select(query)
        return status, reason or ""

    def timeless(self):
        """Its triples, but those about the run and when pages were fetched."""
        triples = (str(quad.triple) for quad in self.store)
        return {triple for triple in triples if "#run-" not in triple and "#dateTime" not in triple}


class Crawl:
    """A running `scrapy crawl site`, whose other keyword arguments are the spider's.

    It runs at full speed, and writes `output` in `folder`. `program` replaces the command.
    """

    def __init__(
        self,
        site,
        folder,
        *options,
        output="site.nt",
        settings=None,
        env=None,
        program=("-m", "scrapy", "crawl", "site"),
        popen=None,
        **arguments,
    ):
        self.site, self.output = site, output and folder / output
        command = [sys.executable, *program, *options]
        for flag, values in (
            ("-a", {"start": site.url} | arguments),
            ("-s", FULL_SPEED | (settings or {})),
        ):
            command += [f"{flag}{k}={v}" for k, v in values.items() if v is not None]
        # Chromium's socket goes there too, and its path may be no longer than some 100 bytes.
        scratch = {} if "render" in arguments else {"TMPDIR": str(folder)}
        self.process = subprocess.Popen(
            command + (["-O", output] if output else []),
            cwd=folder,
            env=confined(site) | scratch | (env or {}),
            text=True,
            start_new_session=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | (popen or {}),
        )

    def wait(self):
        self.stdout, self.stderr = self.process.communicate(timeout=PATIENCE)
        self.code = self.process.returncode
        return self

    def wait_until(self, condition):
        """Wait for something that must happen while the crawl runs."""
        wait_until(lambda: condition() or self.process.poll() is not None)
        assert condition(), self.wait().stderr

    @cached_property
    def model(self):
        assert self.output.exists(), self.stderr
        return Model(self.output)

    @property
    def statuses(self):
        """By path for the server's own pages, else by address."""
        found = self.model.statuses
        return {url.removeprefix(self.site.origin): status for url, status in found.items()}

    @property
    def ok(self):
        return {path for path, status in self.statuses.items() if status == "ok"}


def confined(site):
    """An environment in which a request for any other host goes to `site`, and no further."""
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    proxy = f"http://127.0.0.1:{site.server_port}"
    return env | {
        "http_proxy": proxy,
        "https_proxy": proxy,
        "no_proxy": "127.0.0.1",
        "PYTHONPATH": str(ROOT),
        "SCRAPY_SETTINGS_MODULE": "sitemodel.settings",
    }


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
