"""`sitemodel watch` on one machine."""

import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event, Lock, Thread

from pyoxigraph import parse
from scrapy.settings import Settings

from sitemodel.demo.server import serve
from sitemodel.monitor.portals import Plan, Portal
from sitemodel.monitor.runners import TIMED_OUT, Job, LocalRunner
from sitemodel.monitor.watcher import Watcher
from sitemodel.store import open_store
from tests.loopback import wait_until
from tests.monitoring.papers import report, watch, watching, write_plan
from tests.monitoring.portals import SITE, publish, story, texts
from tests.monitoring.test_push import ask

SOON = timedelta(seconds=0.02)


def test_two_rounds_beside_a_dead_portal_into_a_file_and_a_triple_store(tmp_path, paper, oxigraph):
    (folder := tmp_path / "100% news #1").mkdir()
    (folder / "pipelines.py").write_text("raise SystemExit('not ours')")
    with serve(lambda path: None) as dead:
        good = f'{paper.url}\noutput = "models/{{name}}.nt"\npush = "{oxigraph}/store"'
        plan = write_plan(folder, dead=dead, good=good)
        status, table, _ = watch(plan, "--once")
        assert (status, table["dead"]["status"], table["good"]["status"]) == (
            1,
            "failed",
            "complete",
        )
        assert "404" in table["dead"]["note"]
        first_pages, new = table["good"]["pages"], paper.publish()
        _, table, _ = watch(plan, "--once")

    stories = {story.path for story in paper.portal.story}
    assert stories & set(paper.requests) == {paper.breaking.path}
    assert table["good"]["pages"] == first_pages + 1
    assert table["good"]["changes"] > 0
    assert watch(plan, "--status")[1]["good"] == table["good"]
    subjects = {quad.subject.value for quad in parse(path=folder / "models/good.nt")}
    assert {paper.url + path[1:] for path in stories} <= subjects
    assert not (folder / "output").exists()
    entered = f'[] sm:event "entered" ; sm:story <{new}> ; sm:listing <{paper.url}> ; sm:rank ?r'
    assert ask(oxigraph, f"SELECT ?r {{ GRAPH ?g {{ {entered} }} }}") == [("1",)]


def test_a_schedule_runs_until_it_is_stopped(tmp_path, paper):
    plan = write_plan(tmp_path, often=f'{paper.url}\nevery = "1s"')
    with open_store(tmp_path / "portals.db") as store, watching(plan) as process:
        wait_until(lambda: len(store.runs(paper.url)) >= 2)
        process.terminate()
        status, table, _ = report(process)
        second, first = store.runs(paper.url)[-2:]
    assert (status, list(table)) == (0, ["often"])
    assert (first.status, second.status) == ("complete", "complete")
    assert first.ended < second.started


def test_a_crawl_past_its_time_is_ended_even_if_it_will_not_stop(file_store, paper, monkeypatch):
    monkeypatch.setattr("sitemodel.monitor.runners.GRACE", 0.1)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    paper.stall = "/"
    # The clock stands still until the crawl is stuck, however slow the machine.
    monkeypatch.setattr("sitemodel.monitor.runners.monotonic", paper.clock)
    portal = Portal("slow", paper.url, paper.url)
    watcher = Watcher(Plan("", 1, [], [portal]), file_store, LocalRunner(file_store.name))
    watcher.run_once()
    assert watcher.outcomes["slow"].failed
    assert TIMED_OUT in watcher.outcomes["slow"].note
    assert file_store.runs(paper.url)[0].status != "complete"


def test_settings_reach_scrapy_with_their_types():
    given = {"CODES": [500, 503], "HEADERS": {"From": "a=b"}, "OBEY": False}
    job = Job(Portal("paper", SITE, SITE, settings=given), Event(), 0, bool)
    settings = Settings(dict(setting.split("=", 1) for setting in job.settings()))
    found = settings.getlist("CODES"), settings.getdict("HEADERS"), settings.getbool("OBEY")
    assert found == (["500", "503"], {"From": "a=b"}, False)


class Crawls:
    """Stands in for the processes, and notes how many there are at once."""

    def __init__(self, store):
        self.store, self.lock = store, Lock()
        self.now, self.done = Counter(), Counter()
        self.most = self.most_of_one = 0

    def run(self, job):
        name = job.portal.name
        with self.lock:
            self.now[name] += 1
            self.most = max(self.most, self.now.total())
            self.most_of_one = max(self.most_of_one, self.now[name])
        time.sleep(0.05)
        with self.lock:
            self.now[name] -= 1
            self.done[name] += 1
        if name == "buggy":
            raise ZeroDivisionError
        if name == "crashing":
            return "killed by signal 9"
        publish(self.store, datetime.now(UTC), story("new"), site=job.portal.url)
        return ""


def watcher_of(store, crawls, parallel, **portals):
    entries = [Portal(name, f"https://{name}.test/", "", **more) for name, more in portals.items()]
    return Watcher(Plan("", parallel, [], entries), store, crawls)


@contextmanager
def on_schedule(watcher):
    (thread := Thread(target=watcher.run_on_schedule)).start()
    try:
        yield
    finally:
        watcher.stopping.set()
        thread.join()


def test_runs_are_bounded_never_overlap_and_fail_alone(file_store):
    crawls, names = Crawls(file_store), ["a", "b", "c", "buggy", "crashing"]
    watcher = watcher_of(file_store, crawls, 3, **{name: {"every": SOON} for name in names})
    with on_schedule(watcher):
        wait_until(lambda: all(crawls.done[name] >= 3 for name in names) and crawls.most >= 3)
    assert (crawls.most, crawls.most_of_one) == (3, 1)
    assert [row[1] for row in watcher.status_rows()] == ["complete"] * 3 + ["failed"] * 2
    assert file_store.runs("crashing.test")[0].reason == "killed by signal 9"


def test_a_restart_waits_out_the_interval(file_store):
    publish(file_store, datetime.now(UTC) - timedelta(minutes=10), site="fresh.test")
    publish(file_store, datetime.now(UTC) - timedelta(minutes=70), site="stale.test")
    crawls = Crawls(file_store)
    with on_schedule(watcher_of(file_store, crawls, 2, fresh={}, stale={}, tick={"every": SOON})):
        wait_until(lambda: crawls.done["tick"] >= 3 and crawls.done["stale"])
    assert (crawls.done["fresh"], crawls.done["stale"]) == (0, 1)


def test_a_portal_that_another_process_is_crawling_is_skipped(store):
    crawls = Crawls(store)
    watcher = watcher_of(store, crawls, 2, paper={}, other={})
    with store.turn(SITE):
        watcher.run_once()
    assert [row[1] for row in watcher.status_rows()] == ["skipped", "complete"]
    assert not crawls.done["paper"]


def test_only_portals_that_ask_are_pruned(file_store):
    for site in "paper.test", "other.test":
        publish(file_store, datetime.now(UTC) - timedelta(days=999), story("old"), site=site)
    limits = {"keep": timedelta(days=30)}
    watcher_of(file_store, Crawls(file_store), 1, paper=limits, other={}).run_once()
    assert list(texts(file_store.latest("paper.test"))) == ["new"]
    assert list(texts(file_store.latest("other.test"))) == ["new", "old"]
