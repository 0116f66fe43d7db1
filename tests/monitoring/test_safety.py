"""Runs that are killed, and runs that overlap."""

import multiprocessing
import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

from sqlalchemy import Engine, event

from sitemodel.model import Page
from sitemodel.store import open_store
from tests.monitoring.portals import SITE, begin, events, listing, publish, story, texts


def state(store, site):
    return events(store, site=site), texts(store.latest(site)), len(store.runs(site))


def second_run(store, site):
    recording = begin(store, 2, listing("Cad"), story("a", "edited"), site=site)
    recording.flush()
    recording.add(listing("t", SITE + "sport/"))
    recording.finish()


def die_at(step, location, site):
    steps = count(1)

    def tick(*_):
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    store = open_store(location)
    for moment in "before_cursor_execute", "commit":
        event.listen(Engine, moment, tick)
    second_run(store, site)
    tick()


def test_a_run_killed_before_any_statement_leaves_all_as_it_was_or_whole(location):
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(
        [__name__, "pytest", "sitemodel.store.archive", "sqlalchemy.dialects.postgresql", "psycopg"]
    )
    published = []
    with open_store(location) as store:
        for step in count():
            site = f"https://paper{step}.test/"
            for at in 0, 1:
                pages = listing("abc"), listing("s", SITE + "sport/"), story("a")
                publish(store, at, *pages, site=site)
            before = state(store, site)
            process = processes.Process(target=die_at, args=(step, location, site))
            process.start()
            process.join()
            if step == 0:
                whole = state(store, site)
                assert process.exitcode == 0
                assert whole != before
            elif process.exitcode == 0:
                break
            else:
                assert process.exitcode == -signal.SIGKILL
                assert state(store, site) in (before, whole)
                published.append(state(store, site) == whole)
                if not published[-1]:
                    second_run(store, site)
                    assert state(store, site) == whole
    assert published.count(False) > 20
    assert published[-1]


def test_a_slow_run_does_not_undo_a_later_one(store):
    publish(store, 0, listing("ab"), story("a", "0"), story("b", "0"))
    slow = begin(store, 1, listing("abc"), story("a", "1"), story("c", "1"))
    for at in 2, 3, 4:
        publish(store, at, listing("abd"), story("a", "later"), story("b", "later"))
    slow.keep(SITE + "b")
    slow.finish()
    assert texts(slow) == {"": "Story a", "a": "1", "b": "0", "c": "1"}
    assert texts(store.latest(SITE)) == {"": "Story a", "a": "later", "b": "later", "c": "1"}
    assert events(store, 1) == ["entered d"]


def test_a_copy_carried_by_a_later_run_does_not_hide_a_new_one(store):
    publish(store, 0, story("a", "old"))
    fetching, carrying = begin(store, 1, story("a", "new"), story("b", "new")), begin(store, 2)
    carrying.add(Page(SITE + "b", "HTTP 503"))
    carrying.keep(SITE + "a")
    fetching.finish()
    carrying.finish()
    publish(store, 3)
    assert texts(store.latest(SITE)) == {"a": "new", "b": "new"}


def test_racing_runs_of_one_portal_leave_a_history_that_adds_up(location):
    gate = Barrier(4)

    def race(seed):
        rng = random.Random(seed)
        gate.wait()
        with open_store(location) as store:
            for _ in range(6):
                recording = store.begin(SITE, "news")
                recording.add(listing(rng.sample("abcdefghij", 6)))
                recording.finish()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, range(4)))
    with open_store(location) as store:
        shown = set()
        for kind, name in map(str.split, events(store)):
            assert (name in shown) == (kind != "entered")
            shown ^= {name} if kind in ("entered", "left") else set()
        cards = store.latest(SITE).page(SITE).tree.children
        assert shown == {card.target[-1] for card in cards if card.target}
        assert len(store.runs(SITE)) == 24


def test_one_turn_at_a_time_for_each_site(store, location):
    with open_store(location) as other:
        with store.turn(SITE) as first, other.turn("paper.test") as second:
            assert (first, second) == (True, False)
            with other.turn("other.test") as elsewhere:
                assert elsewhere
        with other.turn(SITE) as later:
            assert later
