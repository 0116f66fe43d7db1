"""Runs the portals of a plan, once or on their schedules."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from threading import Event

from apscheduler.executors import pool
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

from sitemodel.errors import SitemodelError
from sitemodel.model import Run
from sitemodel.monitor.graphstore import push
from sitemodel.monitor.portals import Plan, Portal
from sitemodel.monitor.runners import STOPPED, Job, Runner
from sitemodel.monitor.times import format_moment
from sitemodel.output.rows import Row, printable
from sitemodel.store.archive import Store

STATUS_COLUMNS = ("portal", "status", "started", "seconds", "pages", "changes", "next", "note")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    run: Run | None = None
    trouble: str = ""
    """What went wrong around the run: a time-out, a crash, a triple store that is down."""
    skipped: str = ""

    @property
    def failed(self) -> bool:
        return bool(self.trouble or (self.run and self.run.status == "failed"))

    @property
    def status(self) -> str:
        if self.skipped:
            return "skipped"
        if self.run:
            return self.run.status
        return "failed" if self.trouble else "never run"

    @property
    def note(self) -> str:
        reason = self.run.reason if self.run else ""
        trouble = "" if reason and reason in self.trouble else self.trouble
        return "; ".join(filter(None, (self.skipped, trouble, reason)))


class Watcher:
    def __init__(self, plan: Plan, store: Store, runner: Runner) -> None:
        self._plan, self._store, self._runner = plan, store, runner
        self.stopping = Event()
        """Set it to end the crawls under way, which save what they have, and start no more."""
        self.outcomes: dict[str, Outcome] = {}

    def run_once(self) -> None:
        with ThreadPoolExecutor(self._plan.parallel) as executor:
            list(executor.map(self.visit, self._plan.portals))

    def run_on_schedule(self) -> None:
        """Until `stopping`. A turn that comes while a portal waits or runs is dropped."""
        scheduler = BackgroundScheduler(
            executors={"default": pool.ThreadPoolExecutor(self._plan.parallel)},
            job_defaults={"max_instances": 1, "coalesce": True, "misfire_grace_time": None},
            timezone=UTC,
        )
        for portal in self._plan.portals:
            seconds = portal.every.total_seconds()
            trigger = portal.cron or IntervalTrigger(seconds=seconds, timezone=UTC)
            first = _next_turn(portal, self._last_run(portal))
            scheduler.add_job(self.visit, trigger, [portal], name=portal.name, next_run_time=first)
        scheduler.start()
        try:
            while not self.stopping.wait(1):
                pass
        finally:
            scheduler.shutdown()

    def visit(self, portal: Portal) -> None:
        if self.stopping.is_set():
            return
        try:
            with self._store.turn(portal.url) as ours:
                outcome = self._crawl(portal) if ours else Outcome(skipped="already running")
        except (SitemodelError, OSError) as error:
            outcome = Outcome(trouble=str(error))
        except Exception as error:  # whatever befalls one portal, the others go on
            _log.exception("%s: an error in sitemodel itself", portal.name)
            outcome = Outcome(trouble=repr(error))
        self.outcomes[portal.name] = outcome
        words = filter(None, (portal.name, outcome.status, outcome.note))
        _log.log(logging.WARNING if outcome.failed else logging.INFO, printable(": ".join(words)))

    def status_rows(self) -> Iterator[Row]:
        """The last run of each portal, by this process or any other."""
        for portal in self._plan.portals:
            outcome = self.outcomes.get(portal.name) or Outcome(self._last_run(portal))
            figures: Row = (None,) * 4
            if run := outcome.run:
                figures = (
                    format_moment(run.started),
                    round(((run.ended or run.started) - run.started).total_seconds(), 1),
                    run.counts.get("pages"),
                    self._store.count_changes(portal.url, run),
                )
            turn = format_moment(_next_turn(portal, run))
            yield portal.name, outcome.status, *figures, turn, outcome.note

    def _crawl(self, portal: Portal) -> Outcome:
        before = self._last_run(portal)
        job = Job(
            portal, self.stopping, _deadline(portal), lambda: self._last_run(portal) != before
        )
        trouble = self._runner.run(job)
        if not job.published():
            if trouble == STOPPED:
                return Outcome(skipped=STOPPED)
            self._record_failure(portal, trouble or "the crawl left no run in the store")
        run = self._last_run(portal)
        if not self.stopping.is_set():
            try:
                self._follow_up(replace(job, deadline=_deadline(portal)))
            except SitemodelError as error:
                trouble = "; ".join(filter(None, (trouble, str(error))))
        return Outcome(run, trouble)

    def _follow_up(self, job: Job) -> None:
        portal = job.portal
        try:
            if portal.push:
                push(
                    self._store, portal.url, portal.push, portal.push_detail, why_stop=job.why_stop
                )
        finally:
            if portal.keep or portal.keep_history:
                self._store.prune(portal.url, portal.keep, portal.keep_history)

    def _record_failure(self, portal: Portal, reason: str) -> None:
        """A crawl that died could not say so itself."""
        recording = self._store.begin(portal.url, "")
        recording.run.status, recording.run.reason = "failed", reason
        recording.finish()

    def _last_run(self, portal: Portal) -> Run | None:
        return next(iter(self._store.runs(portal.url, limit=1)), None)


def _deadline(portal: Portal) -> float:
    return time.monotonic() + portal.timeout.total_seconds()


def _next_turn(portal: Portal, last: Run | None) -> datetime:
    """An interval counts from the last run, so that a restart does not crawl everything again."""
    now = datetime.now(UTC)
    if portal.cron:
        return portal.cron.get_next_fire_time(None, now) or now
    return max(now, min(last.started, now) + portal.every) if last else now
