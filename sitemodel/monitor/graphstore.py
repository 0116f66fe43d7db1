"""Sends a site to an endpoint of the SPARQL 1.1 Graph Store HTTP Protocol.

Each run has a graph of its own that never changes, and each site one graph with its current
model. All are sent with PUT, which replaces a graph, so sending again adds nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, takewhile
from tempfile import TemporaryFile
from time import sleep
from typing import BinaryIO, cast

import httpx

from sitemodel.errors import SitemodelError
from sitemodel.model import Part
from sitemodel.monitor.service import Service
from sitemodel.output.formats import FORMATS
from sitemodel.output.rows import printable
from sitemodel.site.stitch import stitch
from sitemodel.store.archive import Store

RETRIES = 4
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 120.0
ANSWER_WAIT = 600
_PASSING = frozenset((408, 425, 429, 500, 502, 503, 504))
_ENOUGH_TO_TELL = 16384


def push(
    store: Store,
    site: str,
    endpoint: Service,
    detail: str = "full",
    again: bool = False,
    retries: int = RETRIES,
    why_stop: Callable[[], str] = str,
) -> list[str]:
    """Send the runs that the endpoint lacks (all, if `again`) and the model. Returns the graphs.

    `why_stop` is asked before each request, and ends the work by giving a reason.
    """
    with endpoint.client(ANSWER_WAIT) as client:
        target = _GraphStore(client, endpoint, retries, why_stop)
        # Oldest first, so that an endpoint which has a run has all before it too.
        runs = list(takewhile(lambda run: again or not target.has(run.iri), store.runs(site)))[::-1]
        for run in runs:
            target.put(run.iri, store.run_parts(site, run), detail)
        latest, graph = store.latest(site), store.model_graph(site)
        model = stitch(latest, latest.run)
        target.put(graph, chain(model.parts(), store.placement_parts(site)), detail)
    return [*(run.iri for run in runs), graph]


@dataclass
class _GraphStore:
    client: httpx.Client
    endpoint: Service
    retries: int
    why_stop: Callable[[], str]

    def has(self, graph: str) -> bool:
        """Some servers answer 200 for any graph, so look for the run that names this one."""
        accept = {"Accept": "application/n-triples, text/turtle;q=0.9"}
        answer, body = self._send(
            lambda: self.client.build_request("GET", self._address(graph), headers=accept)
        )
        return answer.is_success and graph.rpartition("#")[2].encode() in body

    def put(self, graph: str, parts: Iterable[Part], detail: str) -> None:
        with TemporaryFile() as file:
            FORMATS["ttl"].write(parts, cast(BinaryIO, file), detail)
            headers = {"Content-Type": "text/turtle; charset=utf-8"}

            def request() -> httpx.Request:
                file.seek(0)
                return self.client.build_request(
                    "PUT", self._address(graph), headers=headers, content=file
                )

            answer, body = self._send(request)
        if not answer.is_success:
            raise self._refusal(answer, body)

    def _address(self, graph: str) -> httpx.URL:
        return self.endpoint.url.copy_set_param("graph", graph)

    def _send(self, request: Callable[[], httpx.Request]) -> tuple[httpx.Response, bytes]:
        """The first answer that is not a passing failure, and how its body begins."""
        for attempt in range(self.retries + 1):
            if reason := self.why_stop():
                raise SitemodelError(f"sending to {self.endpoint} {reason}")
            pause = FIRST_PAUSE * 2 ** min(attempt, 10)
            try:
                answer = self.client.send(request(), stream=True)
                try:
                    body = next(answer.iter_bytes(_ENOUGH_TO_TELL), b"")
                finally:
                    answer.close()
            except httpx.RequestError as error:
                failure = SitemodelError(f"cannot reach {self.endpoint}: {error}")
            else:
                if answer.status_code not in _PASSING:
                    return answer, body
                failure = self._refusal(answer, body)
                if (asked := answer.headers.get("Retry-After", "")).isdecimal():
                    pause = float(asked)
            if attempt < self.retries:
                sleep(min(pause, LONGEST_PAUSE))
        raise failure

    def _refusal(self, answer: httpx.Response, body: bytes) -> SitemodelError:
        message = f"{self.endpoint} answered {answer.status_code} {answer.reason_phrase}"
        if answer.status_code in (404, 405) or answer.is_redirect:
            return SitemodelError(f"{message}; is that its Graph Store address, such as /store?")
        said = printable(body[:200].decode(errors="replace")).strip()
        plain = answer.headers.get("Content-Type", "").startswith("text/plain")
        return SitemodelError(f"{message}: {said}" if said and plain else message)
