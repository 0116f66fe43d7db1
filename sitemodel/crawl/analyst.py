"""Runs each page's stages in the crawler's process or, once that pays, in a worker."""

import itertools
import logging
import os
from time import monotonic, process_time

from sitemodel.crawl.download import Refusal
from sitemodel.crawl.stages import Bench, Fault, Result, Source, Stage
from sitemodel.crawl.workers import Worker, WorkerLost
from sitemodel.model import ERROR
from sitemodel.semantics.ontology import Ontology
from sitemodel.store.codec import EncodedPage

SAMPLE_PAGES = 16
BUSY_SHARE = 0.15
"""Workers pay once the analysis of `SAMPLE_PAGES` pages has taken this share of the time."""
MAX_WORKERS = 6
"""One crawler process cannot keep more busy."""
MAX_LOSSES = 5
"""Of workers that had one page in hand, though they died over others."""

logger = logging.getLogger(__name__)


class Analyst:
    def __init__(self, ontology: Ontology, name: str, workers: int | None) -> None:
        """With `workers` None, as many as there are cores are started if the crawl is fast."""
        self.bench = Bench(ontology)
        self.busy_seconds = 0.0
        self._name, self._wanted = name, workers
        self._workers: list[Worker] = []
        self._numbers = itertools.count(1)
        self._sample_began = monotonic()

    def begin(self, source: Source) -> Job:
        number = next(self._numbers)
        if self._wanted is None and number % SAMPLE_PAGES == 0:
            if self.busy_seconds > BUSY_SHARE * (monotonic() - self._sample_began):
                cores = os.process_cpu_count() or 1
                self._wanted = min(cores, MAX_WORKERS) if cores > 1 else 0
            self.busy_seconds, self._sample_began = 0, monotonic()
        return Job(self, number, source)

    def worker(self) -> Worker | None:
        """The least busy worker, or None if pages are analysed in this process."""
        self._workers = [worker for worker in self._workers if worker.alive]
        least = min(self._workers, key=lambda worker: worker.pages, default=None)
        if len(self._workers) < (self._wanted or 0) and (least is None or least.pages):
            try:
                self._workers.append(least := Worker(self._name))
            except OSError as error:
                logger.warning("No more worker processes could be started: %s", error)
                self._wanted = len(self._workers)
        return least

    def close(self) -> None:
        self._wanted = 0
        for worker in self._workers:
            worker.stop()


class Job:
    """One page's analysis, wherever it lives."""

    def __init__(self, analyst: Analyst, number: int, source: Source) -> None:
        self.done: list[Stage] = []
        """The stages that it has been through."""
        self._analyst, self._number, self._source = analyst, number, source
        self._worker: Worker | None = None
        self._placed = False
        self._page: EncodedPage | None = None

    async def run(self, stage: Stage) -> None:
        """Raises `Refusal` if the page is past a limit, or the stage fails."""
        self._page = await self._call(stage)
        self.done.append(stage)

    async def read(self) -> EncodedPage:
        """The page as it stands. It has a tree once it is labelled."""
        self._page = self._page or await self._call("read")
        assert self._page
        return self._page

    def close(self) -> None:
        if self._worker:
            self._worker.pages -= 1
            self._worker.forget(self._number)
        elif self._placed:
            self._analyst.bench.run(self._number, "forget", None)
        self._worker, self._placed = None, False

    async def _call(self, stage: Stage) -> EncodedPage | None:
        for _ in range(MAX_LOSSES):
            try:
                # What a lost worker had done for this page is done again by the next.
                for earlier in () if self._placed else self.done:
                    await self._run_stage(earlier)
                return await self._run_stage(stage)
            except WorkerLost:
                self.close()
        raise Refusal(ERROR, "worker processes keep dying")

    async def _run_stage(self, stage: Stage) -> EncodedPage | None:
        source = None if self._placed else self._source
        if source:
            self._worker, self._placed = self._analyst.worker(), True
            if self._worker:
                self._worker.pages += 1
        result: Result
        if self._worker:
            result = await self._worker.run(self._number, stage, source)
        else:
            began = process_time()
            result = self._analyst.bench.run(self._number, stage, source)
            self._analyst.busy_seconds += process_time() - began
        if not isinstance(result, Fault):
            return result
        if result.status == ERROR:
            logger.error("%s: %s\n%s", self._source.url, result.reason, result.trace)
        raise Refusal(result.status, result.reason)
