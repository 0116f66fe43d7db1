import base64
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import pytest

from sitemodel.cli import main
from tests.monitoring.manual import example
from tests.monitoring.portals import PASSWORD, SITE, listing, publish, story
from tests.monitoring.servers import closed_port

PREFIXES = "PREFIX sm: <urn:sitemodel:core#> PREFIX schema: <https://schema.org/> "


def ask(server, query):
    answer = httpx.post(f"{server}/query", data={"query": PREFIXES + query}, trust_env=False)
    rows = answer.json()["results"]["bindings"]
    return sorted(tuple(row[name]["value"] for name in sorted(row)) for row in rows)


@pytest.fixture
def push(file_store, capsys, monkeypatch):
    publish(file_store, 0, listing("ab"), story("a", 'First "draft" \\ <b>'))
    pauses = []
    monkeypatch.setattr("sitemodel.monitor.graphstore.sleep", pauses.append)

    def run(*arguments, status=0):
        assert main(["push", "--store", file_store.name, *arguments]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out.split()

    run.pauses = pauses
    return run


@contextmanager
def scripted(*statuses):
    """Has no graphs, and answers each PUT with the next status, at last with 204."""
    statuses, received = list(statuses), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def do_PUT(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            received.append((self.path, self.headers["Authorization"], body))
            if status := (statuses.pop(0) if statuses else 204):
                self.send_response(status)
                if status == 429:
                    self.send_header("Retry-After", "7")
                self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://me:{PASSWORD}@127.0.0.1:{server.server_port}/data?key={PASSWORD}", received
        server.shutdown()


def test_sending_again_adds_nothing(push, file_store, oxigraph):
    graphs = push(f"{oxigraph}/store")
    assert graphs == [file_store.runs(SITE)[0].iri, SITE + "#model"]
    everything = "SELECT * { GRAPH ?g { ?s ?p ?o } }"
    before = ask(oxigraph, everything)
    assert {row[0] for row in before} == set(graphs)
    assert push(f"{oxigraph}/store") == [SITE + "#model"]
    assert push(f"{oxigraph}/store", "--again") == graphs
    assert ask(oxigraph, everything) == before


def test_missed_runs_catch_up_and_the_model_is_replaced(push, file_store, oxigraph):
    push(f"{oxigraph}/store")
    second = publish(file_store, 1, listing("cb"), story("a", "Final"))
    third = publish(file_store, 2, listing("bc"))
    assert push(f"{oxigraph}/store") == [second.iri, third.iri, SITE + "#model"]
    events = f"SELECT * {{ GRAPH <{second.iri}> {{ [] sm:event ?e ; sm:story ?s }} }}"
    assert ask(oxigraph, events) == [("entered", SITE + "c"), ("left", SITE + "a")]
    text = f"SELECT ?t {{ GRAPH ?g {{ [] sm:page <{SITE}a> ; schema:text ?t }} }}"
    assert ask(oxigraph, text) == [("Final",)]
    seen = "SELECT ?a ?b { GRAPH ?g { [] schema:headline ?a ; sm:lastSeen ?b } }"
    hours = [(headline[-1], time[11:13]) for headline, time in ask(oxigraph, seen)]
    assert hours == [("a", "06"), ("b", "08"), ("c", "08")]


def test_the_wrong_address_of_a_real_server(push, oxigraph):
    assert "Graph Store address" in push(f"{oxigraph}/nowhere", status=1)


def test_passing_failures_are_retried_with_the_whole_body(push):
    hang_up = None
    with scripted(503, hang_up, 429) as (endpoint, received):
        push(endpoint)
    assert push.pauses == [1, 2, 7]
    assert len(received) == 5
    assert len(set(received[:4])) == 1
    path, authorization, _ = received[0]
    assert path.startswith(f"/data?key={PASSWORD}&graph=https%3A")
    assert base64.b64decode(authorization.split()[1]).decode() == f"me:{PASSWORD}"


@pytest.mark.parametrize(("status", "attempts"), [(401, 1), (400, 1), (503, 3)])
def test_giving_up(push, status, attempts):
    with scripted(*[status] * 9) as (endpoint, received):
        message = push(endpoint, "--retries", "2", status=1)
    assert len(received) == attempts
    assert f"answered {status}" in message
    assert PASSWORD not in message


def test_a_server_that_is_down(push):
    with closed_port() as port:
        assert "cannot reach" in push(f"127.0.0.1:{port}/store", status=1)


def test_the_query_in_the_manual(push, file_store, oxigraph):
    publish(file_store, 1, listing("cab"))
    publish(file_store, 2, listing("ab"))
    push(f"{oxigraph}/store")
    query = example("sparql").replace("https://example.org/", SITE)
    leads = [(headline[-1], time[11:13]) for headline, time in ask(oxigraph, query)]
    assert leads == [("a", "06"), ("a", "08"), ("c", "07")]
