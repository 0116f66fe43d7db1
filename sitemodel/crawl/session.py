"""What the spider, the pipelines and the feeds of one crawl share."""

import logging
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.defer import deferred_from_coro
from scrapy.utils.spider import DefaultSpider

from sitemodel.crawl.analyst import Analyst
from sitemodel.crawl.arguments import ArgumentError, Arguments, read_arguments
from sitemodel.crawl.download import Refusal
from sitemodel.crawl.ending import INTERRUPTED, Ending, judge_run
from sitemodel.crawl.items import PageItem, Work, refused_page
from sitemodel.crawl.stages import Stage
from sitemodel.errors import SitemodelError
from sitemodel.model import DROPPED, ERROR, Page, Part, is_failure
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import SiteModel, stitch
from sitemodel.store import open_store
from sitemodel.store.codec import EncodedPage, decode_page

_SCRATCH = "sitemodel-pages"

logger = logging.getLogger(__name__)
_SESSIONS: WeakKeyDictionary[Crawler, Session] = WeakKeyDictionary()


class Session:
    def __init__(self, crawler: Crawler, arguments: Arguments, job_folder: str | None) -> None:
        self.arguments = arguments
        self.outcomes: Counter[str] = Counter()
        """This run's pages by status. Those carried over from earlier runs are in `unchanged`."""
        self.unchanged = self.replayed = 0
        self.ending: Ending | None = None
        """Why the crawl ended, if it did not simply run out of pages."""
        self.remarks: list[str] = []
        self.advice: Callable[[], list[str]] = list
        """Gives more lines for the summary."""
        self.written: list[str] = []
        self.stopped = False
        self.model: SiteModel | None = None
        self._crawler, self._resumable = crawler, bool(job_folder)
        self._concluded = False
        ontology = load_ontology(arguments.ontology)
        self._analyst = Analyst(ontology, arguments.ontology, _workers(crawler))
        self._scratch: Path | None = None
        if arguments.store:
            self._store = open_store(arguments.store)
        else:
            self._scratch = Path(job_folder or tempfile.mkdtemp(prefix="sitemodel-"), _SCRATCH)
            self._scratch.mkdir(parents=True, exist_ok=True)
            self._store = open_store(self._scratch / "pages.db", temporary=True)
        self.recording = self._store.begin(arguments.start, ontology.digest, self._resumable)
        self.run = self.recording.run
        _SESSIONS[crawler] = self
        crawler.signals.connect(self.close, signals.engine_stopped)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)
        crawler.signals.connect(self._item_failed, signals.item_error)

    @classmethod
    def of(cls, crawler: Crawler) -> Session:
        """The crawl's session. For a spider other than ours, the settings describe it."""
        if crawler not in _SESSIONS:
            settings = crawler.settings
            given = {
                name: settings.get(f"SITEMODEL_{name.upper()}") or ""
                for name in ("start", "ontology", "detail", "store")
            }
            if isinstance(crawler.spider, DefaultSpider):  # `scrapy shell` and `scrapy fetch`
                raise NotConfigured
            starts = getattr(crawler.spider, "start_urls", None) or [""]
            if not (start := given["start"] or starts[0]):
                raise ArgumentError("the spider has no start_urls; set SITEMODEL_START")
            return cls(crawler, read_arguments(given | {"start": start}), settings["JOBDIR"])
        return _SESSIONS[crawler]

    async def advance(self, item: PageItem, stage: Stage) -> None:
        """Take a page through a stage. A failure becomes the page's status."""
        work = item.work
        if work.page or not work.source:
            return
        job = work.job = work.job or self._analyst.begin(work.source)
        try:
            if stage not in job.done:
                await job.run(stage)
        except Refusal as refusal:
            work.page = refused_page(work.url, refusal)
            item["status"] = refusal.status

    async def record_item(self, item: PageItem) -> None:
        """Store what the stages have made of a page."""
        work = item.work
        encoded = None
        if work.job and not work.page:
            try:
                encoded = await work.job.read()
                work.page = decode_page(encoded.head)
            except Refusal as refusal:
                work.page = refused_page(work.url, refusal)
        release(work)
        if work.page:
            item["status"] = work.page.status
            self.record(work.page, encoded)
            work.recorded = True

    async def record_loss(self, item: PageItem, refusal: Refusal) -> None:
        """A page that did not reach the store keeps its links, so that it costs only itself."""
        work = item.work
        if work.recorded:
            return
        if not work.page:
            lost = refused_page(work.url, refusal)
            with suppress(Refusal):
                lost.survey = (await item.page()).survey
            work.page = lost
        await self.record_item(item)

    async def _item_dropped(self, item: object) -> None:
        if isinstance(item, PageItem):
            await self.record_loss(item, Refusal(DROPPED, "by an item pipeline"))

    async def _item_failed(self, item: object) -> None:
        if isinstance(item, PageItem):
            await self.record_loss(item, Refusal(ERROR, "an item pipeline failed"))

    def record(self, page: Page, encoded: EncodedPage | None = None) -> None:
        self.outcomes[page.status] += 1
        self._crawler.stats.inc_value(f"sitemodel/status/{page.status}")
        if is_failure(page.status):
            logger.info("%s: %s", page.url, page.outcome)
        with self.storing():
            self.recording.add(encoded or page)

    @contextmanager
    def storing(self) -> Iterator[None]:
        """Around each write. A store that fails, as on a full disk, fails the run."""
        try:
            yield
            if self._resumable:
                self.recording.flush()
        except (SitemodelError, OSError) as error:
            self.stop(Ending("failed", str(error)))

    def stop(self, ending: Ending) -> None:
        """End the crawl now, and drop the downloads that are under way."""
        if not self.stopped or (ending.status == "failed" and not self._concluded):
            self.ending, self.stopped = ending, True
            engine = self._crawler.engine
            deferred_from_coro(engine.close_spider_async(reason=ending.status, mode="fast"))

    def fail(self, reason: str) -> None:
        """Fail a run that has been concluded, as when its model cannot be written."""
        self.run.status, self.run.reason = "failed", reason
        # By this, Scrapy's own commands exit with 1.
        self._crawler.stats.set_value("finish_reason_error", True)

    def conclude(self, reason: str) -> None:
        """Judge the run, stitch the site and publish it. `reason` is why Scrapy closed."""
        if self._concluded:
            return
        self._concluded = self.stopped = True
        self._analyst.close()
        run = self.run
        self.ending = judge_run(self.ending, reason, self.outcomes, self.unchanged)
        run.status = self.ending.status
        run.reason = "; ".join(filter(None, (self.ending.reason, *self.remarks)))
        run.ended = datetime.now(UTC)
        if run.status == "failed":
            self.fail(run.reason)
        try:
            model = stitch(self.recording, run)
            if self._scratch or self.will_resume():
                self.recording.flush()
            else:
                self.recording.finish()
            self.model = model
        except (SitemodelError, OSError) as error:
            self.fail(str(error))
        except Exception as error:
            logger.exception("Stitching failed")
            self.fail(f"stitching failed with {type(error).__name__}")

    def will_resume(self) -> bool:
        """Whether the same command, run again, carries on from here."""
        if not (self._resumable and self.ending and self.outcomes["ok"] + self.unchanged):
            return False
        # A store's runs must end, or its history would wait for a budget that never grows.
        return self.ending.unplanned or (bool(self._scratch) and self.run.status != "complete")

    def parts(self, history: bool) -> Iterator[Part]:
        if not self.model:
            raise SitemodelError(self.run.reason)
        yield from self.model.parts()
        if history and not self._scratch and not self.will_resume():
            yield from self._store.history_parts(self.arguments.start)

    @property
    def exit_status(self) -> int:
        if self.run.status in ("failed", "running"):
            return 1
        return 130 if self.ending is INTERRUPTED else 0

    def close(self) -> None:
        if _SESSIONS.pop(self._crawler, None):
            self._analyst.close()
            self._store.close()
            if self._scratch and not self._resumable:
                shutil.rmtree(self._scratch.parent, ignore_errors=True)
            elif self._scratch and self._concluded and not self.will_resume():
                shutil.rmtree(self._scratch, ignore_errors=True)


def release(work: Work) -> None:
    """Free the memory that a page's analysis holds."""
    if work.job:
        work.job.close()
    work.job = work.source = None


def _workers(crawler: Crawler) -> int | None:
    setting = str(crawler.settings.get("SITEMODEL_WORKERS", "auto")).strip().lower()
    if setting != "auto" and not setting.isdecimal():
        raise ArgumentError(f"SITEMODEL_WORKERS: {setting!r} is neither auto nor a whole number")
    return None if setting == "auto" else int(setting)
