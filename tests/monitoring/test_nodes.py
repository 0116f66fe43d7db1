"""Two real Scrapyd nodes that share a PostgreSQL store."""

from contextlib import ExitStack
from pathlib import Path
from subprocess import Popen
from typing import NamedTuple

import httpx
import pytest

from sitemodel.monitor.nodes import NodeRunner
from sitemodel.monitor.portals import Plan, Portal
from sitemodel.monitor.service import Service
from sitemodel.monitor.watcher import Watcher
from sitemodel.store import open_store
from tests.loopback import wait_until
from tests.monitoring.papers import environment, open_paper, report, watch, watching, write_plan
from tests.monitoring.portals import PASSWORD
from tests.monitoring.servers import free_port, kill_group, listening, program, running


class Node(NamedTuple):
    url: str
    process: Popen
    folder: Path

    def jobs(self, state):
        return httpx.get(f"{self.url}/listjobs.json", trust_env=False).json()[state]


@pytest.fixture
def start_node(tmp_path):
    with ExitStack() as stack:

        def start():
            port = free_port()
            (folder := tmp_path / f"node{port}").mkdir()
            (folder / "scrapyd.conf").write_text(
                f"[scrapyd]\nbind_address = 127.0.0.1\nhttp_port = {port}\npoll_interval = 0.2\n"
                f"username = admin\npassword = {PASSWORD}\n"
            )
            options = {"cwd": folder, "env": environment(PGPASSWORD=PASSWORD, TMPDIR=str(folder))}
            node = running([program("scrapyd")], lambda: listening(port), folder / "log", **options)
            return Node(
                f"http://admin:{PASSWORD}@127.0.0.1:{port}", stack.enter_context(node), folder
            )

        yield start


def test_any_node_runs_any_portal_and_one_may_die_in_mid_run(tmp_path, postgres, start_node, paper):
    nodes = [start_node(), start_node()]
    top = f'store = "{postgres}"\nnodes = {[node.url for node in nodes]}'
    with open_paper() as other:
        plan = write_plan(tmp_path, top, first=paper.url, second=other.url)
        status, table, first_log = watch(plan, "--once", "--deploy")
    assert (status, {row["status"] for row in table.values()}) == (0, {"complete"}), first_log
    assert [len(node.jobs("finished")) for node in nodes] == [1, 1]

    new, paper.stall = paper.publish(), paper.breaking.path
    with open_store(postgres) as store:
        before = list(store.history_parts(paper.url))
        with watching(write_plan(tmp_path, top, first=paper.url), "--once") as process:
            wait_until(paper.stalled.is_set)
            (victim,) = (node for node in nodes if node.jobs("running"))
            assert list(store.history_parts(paper.url)) == before
            kill_group(victim.process)
            status, table, log = report(process)

        assert (status, table["first"]["status"]) == (0, "complete"), log
        assert "cannot reach" in log
        second, _ = store.runs(paper.url)
        entries = [
            change.url
            for _, revision in store.revisions(paper.url, second.started)
            for change in revision.changes
            if (revision.page, change.event) == (paper.url, "entered")
        ]
        assert entries == [new]
        assert store.latest(paper.url).page(new).is_article

    logs = [path for node in nodes for path in node.folder.rglob("*log") if path.is_file()]
    assert len(logs) > len(nodes)
    assert PASSWORD not in first_log + log + "".join(path.read_text() for path in logs)


def test_a_node_without_the_project_and_a_job_past_its_time(
    postgres, start_node, paper, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("sitemodel.monitor.runners.monotonic", paper.clock)
    monkeypatch.setattr("sitemodel.monitor.nodes.GRACE", 0)
    node, paper.stall = start_node(), "/"
    runner = NodeRunner([Service(node.url)], postgres)
    with open_store(postgres) as store:
        watcher = Watcher(Plan("", 1, [], [Portal("slow", paper.url, paper.url)]), store, runner)
        watcher.run_once()
        assert "run watch with --deploy" in watcher.outcomes["slow"].note
        assert runner.deploy() == []
        watcher.run_once()
        assert "timed out" in watcher.outcomes["slow"].note
    wait_until(lambda: node.jobs("finished"))
