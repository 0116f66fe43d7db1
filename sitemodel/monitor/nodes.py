"""Crawls on Scrapyd nodes that share a PostgreSQL store, so that any can run any portal."""

import io
import logging
import time
import uuid
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from importlib.resources.abc import Traversable
from threading import Lock
from typing import Any

import httpx
from sqlalchemy import URL

from sitemodel.errors import SitemodelError
from sitemodel.monitor.runners import GRACE, Job
from sitemodel.monitor.service import Service
from sitemodel.store.database import store_url

PROJECT = "sitemodel"
POLL = 1.0
PATIENCE = 15
"""Seconds without word of a job after which its node counts as lost."""
SHUNNED_FOR = 300
"""Seconds for which a node that failed is tried last."""
ANSWER_WAIT = 60

_log = logging.getLogger(__name__)


class NodeError(SitemodelError):
    """A node cannot be reached, refuses a request, or has lost a job."""


@dataclass(eq=False)
class _Node:
    service: Service
    client: httpx.Client
    jobs: int = 0
    shunned_until: float = 0

    def call(self, method: str, name: str, **options: Any) -> dict[str, Any]:
        try:
            answer = self.client.request(method, f"{self.service}".rstrip("/") + name, **options)
            if not answer.is_success:
                raise NodeError(f"{self.service} answered {answer.status_code}")
            found = dict(answer.json())
        except httpx.RequestError as error:
            raise NodeError(f"cannot reach {self.service}: {error}") from None
        except ValueError, TypeError:
            raise NodeError(f"{self.service} is not a Scrapyd node") from None
        if found.get("status") != "ok":
            cause = str(found.get("message")).strip().rpartition("\n")[2]
            advice = "; run watch with --deploy" if f"'{PROJECT}' not found" in cause else ""
            raise NodeError(f"{self.service}: {cause}{advice}")
        return found


class NodeRunner:
    def __init__(self, services: list[Service], store: str) -> None:
        self._nodes = [_Node(service, service.client(ANSWER_WAIT)) for service in services]
        self._lock = Lock()
        # Scrapyd logs and lists every argument. Each node has the password in PGPASSWORD.
        url = store_url(store).difference_update_query(["password", "sslpassword"])
        self._store = str(
            URL.create(
                "postgresql", url.username, None, url.host, url.port, url.database, url.query
            )
        )

    def deploy(self) -> list[str]:
        """Send this installation's code to every node. Returns what went wrong."""
        egg, problems = build_egg(), []
        data = {"project": PROJECT, "version": f"{datetime.now(UTC):%Y%m%d%H%M%S}"}
        for node in self._nodes:
            try:
                node.call("POST", "/addversion.json", data=data, files={"egg": egg})
            except NodeError as error:
                problems.append(str(error))
        return problems

    def run(self, job: Job) -> str:
        """On the least busy node. If that fails before the run is in the store, on the next."""
        untried, problem = list(self._nodes), ""
        while untried and not job.why_stop():
            with self._lock:
                now = time.monotonic()
                node = min(untried, key=lambda node: (node.shunned_until > now, node.jobs))
                node.jobs += 1
            untried.remove(node)
            try:
                return self._run_on(node, job)
            except NodeError as error:
                if job.published():
                    return ""
                node.shunned_until, problem = time.monotonic() + SHUNNED_FOR, str(error)
                _log.warning("%s: %s", job.portal.name, problem)
            finally:
                with self._lock:
                    node.jobs -= 1
        return job.why_stop() or problem

    def _run_on(self, node: _Node, job: Job) -> str:
        name = uuid.uuid4().hex
        order = {"project": PROJECT, "spider": "site", "jobid": name, "setting": job.settings()}
        node.call("POST", "/schedule.json", data=job.arguments() | order | {"store": self._store})
        heard = time.monotonic()
        while not (reason := job.why_stop()):
            try:
                if _state(node, name) == "finished":
                    break
                heard = time.monotonic()
            except NodeError:
                if time.monotonic() - heard > PATIENCE:
                    raise
            job.stopping.wait(POLL)
        if reason:
            with suppress(NodeError):
                _cancel(node, name)
            return reason
        # Scrapyd does not report exit statuses, and the fault may be this node's alone.
        if not job.published():
            raise NodeError(f"job {name} on {node.service} left no run in the store; see its log")
        return ""


def _state(node: _Node, job: str) -> str:
    answer = node.call("GET", "/status.json", params={"project": PROJECT, "job": job})
    if not answer.get("currstate"):
        raise NodeError(f"{node.service} has lost job {job}")
    return str(answer["currstate"])


def _cancel(node: _Node, job: str) -> None:
    order = {"project": PROJECT, "job": job}
    node.call("POST", "/cancel.json", data=order | {"signal": "TERM"})
    deadline = time.monotonic() + GRACE
    while _state(node, job) != "finished":
        if time.monotonic() > deadline:
            node.call("POST", "/cancel.json", data=order | {"signal": "KILL"})
            return
        time.sleep(POLL)


def build_egg() -> bytes:
    """The installed packages in the form that Scrapyd takes, so that no checkout is needed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as egg:
        egg.writestr("EGG-INFO/PKG-INFO", f"Metadata-Version: 1.0\nName: {PROJECT}\nVersion: 0\n")
        egg.writestr("EGG-INFO/entry_points.txt", "[scrapy]\nsettings = sitemodel.settings\n")
        for package in "sitemodel", "pipelines", "ontologies":
            _add_folder(egg, files(package), package)
    return buffer.getvalue()


def _add_folder(egg: zipfile.ZipFile, folder: Traversable, path: str) -> None:
    for entry in folder.iterdir():
        if entry.is_file():
            egg.writestr(f"{path}/{entry.name}", entry.read_bytes())
        elif entry.name != "__pycache__":
            _add_folder(egg, entry, f"{path}/{entry.name}")
