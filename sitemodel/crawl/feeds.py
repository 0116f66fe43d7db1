"""The model as Scrapy feeds. It exists only once the site is stitched, so it is written last."""

import logging
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, Self
from urllib.parse import urlparse

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.extensions.postprocessing import PostProcessingManager
from scrapy.settings import BaseSettings
from scrapy.utils.defer import ensure_awaitable

from sitemodel.crawl.arguments import ArgumentError
from sitemodel.crawl.ending import Ending
from sitemodel.crawl.session import Session
from sitemodel.crawl.storage import AtomicFileStorage
from sitemodel.errors import SitemodelError
from sitemodel.output.formats import FORMATS, format_of

DEFAULT_FEED = "output/%(host)s/%(time)s.ttl"

logger = logging.getLogger(__name__)


def prepare_feeds(settings: BaseSettings) -> None:
    """Check the feeds, which Scrapy would only log about and drop, and supply the default."""
    feeds = {str(uri): dict(options) for uri, options in settings.getdict("FEEDS").items()}
    if not feeds and settings.getbool("SITEMODEL_DEFAULT_FEED", True):
        feeds[DEFAULT_FEED] = {}
    for uri, options in feeds.items():
        scheme = urlparse(uri).scheme
        if scheme not in settings.getwithbase("FEED_STORAGES") and not PureWindowsPath(uri).drive:
            raise ArgumentError(f"no feed storage is known for {scheme}: addresses")
        name = options.get("format") or uri
        if name in settings.getwithbase("FEED_EXPORTERS") and name not in FORMATS:
            continue
        try:
            format_ = format_of("jsonl" if name in ("jsonlines", "jl") else name)
        except SitemodelError as error:
            raise ArgumentError(str(error)) from None
        mode = options.get("mode") or settings["FEED_MODE"]
        appends = not options["overwrite"] if "overwrite" in options else mode == "append"
        if appends and not format_.appendable and scheme != "stdout":
            raise ArgumentError(f"a .{format_.suffix} file cannot be appended to; use -O, not -o")
        options |= {"format": format_.suffix, "batch_item_count": 0}
    settings.set("FEEDS", {}, "cmdline")
    settings["FEEDS"].update(feeds, "cmdline")


class ModelExporter(BaseItemExporter):
    """Writes the whole model, in the format of its feed, when the crawl has ended."""

    def __init__(self, crawler: Crawler, file: BinaryIO, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._crawler, self._file = crawler, file

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: BinaryIO, **options: Any) -> Self:
        return cls(crawler, file, **options)

    def export_item(self, item: Any) -> None:
        """A page's place in the site is not known yet."""

    def finish_exporting(self) -> None:
        # Scrapy does not tell an exporter which format it was chosen for.
        feeds = self._crawler.get_extension(FeedExporter)
        slots = [*getattr(feeds, "slots", ()), *getattr(feeds, "model_slots", ())]
        format_ = format_of(next(slot.format for slot in slots if slot.exporter is self))
        session = Session.of(self._crawler)
        session.conclude(self._crawler.stats.get_value("finish_reason"))
        parts = session.parts(history=format_.suffix == "html")
        try:
            format_.write(parts, self._file, session.arguments.detail)
        except Exception:
            session.fail(f"the {format_.suffix} feed could not be written")
            raise


class ModelFeeds(FeedExporter):
    """Scrapy's feed exports, made to leave good files alone and to fail a run that they fail."""

    def open_spider(self, spider: Spider) -> None:
        super().open_spider(spider)
        session = Session.of(self.crawler)
        opened = {slot.uri_template for slot in self.slots}
        self.model_slots = [s for s in self.slots if self.exporters[s.format] is ModelExporter]
        self.slots = [slot for slot in self.slots if slot not in self.model_slots]
        problems = [f"{_shown(uri)} has an unknown %(name)s" for uri in self.feeds.keys() - opened]
        for slot in self.model_slots:
            try:
                if isinstance(slot.storage, AtomicFileStorage):
                    slot.storage.check()
            except OSError as error:
                problems.append(_cannot_write(slot, error))
        if problems:
            session.ending, self.model_slots = Ending("failed", problems[0]), []
            session.stopped = True

    async def close_spider(self, spider: Spider) -> None:
        session = Session.of(self.crawler)
        session.conclude(self.crawler.stats.get_value("finish_reason"))
        unplanned = bool(session.ending and session.ending.unplanned)
        failed = session.run.status == "failed"
        for slot in self.model_slots if session.model else ():
            storage = slot.storage
            if not isinstance(storage, AtomicFileStorage):
                if failed and urlparse(slot.uri).scheme != "stdout":
                    continue
            elif unplanned and storage.path.is_file() and storage.path.stat().st_size:
                if failed:
                    continue
                storage.path, storage.mode = _beside(storage.path), "overwrite"
            await self._write(slot, session)
        await super().close_spider(spider)

    async def _write(self, slot: FeedSlot, session: Session) -> None:
        storage = slot.storage
        outcome = "failed"
        try:
            await slot.start_exporting()
            await slot.finish_exporting()
            await ensure_awaitable(storage.store(_finished_file(slot)))
            session.written.append(_name(slot))
            outcome = "success"
        except Exception as error:
            if not isinstance(error, OSError | SitemodelError):
                logger.exception("The %s exporter failed", slot.format)
            session.fail(_cannot_write(slot, error))
        finally:
            if isinstance(storage, AtomicFileStorage):
                storage.discard()
        self.crawler.stats.inc_value(f"feedexport/{outcome}_count/{type(storage).__name__}")
        await self.crawler.signals.send_catch_log_async(signals.feed_slot_closed, slot=slot)


def _finished_file(slot: FeedSlot) -> Any:
    if isinstance(slot.file, PostProcessingManager):
        slot.file.close()
        return slot.file.file
    assert slot.file
    slot.file.flush()
    return slot.file


def _beside(path: Path) -> Path:
    return path.with_suffix(".partial" + path.suffix)


def _name(slot: FeedSlot) -> str:
    if isinstance(slot.storage, AtomicFileStorage):
        return str(slot.storage.path)
    return "standard output" if slot.uri == "stdout:" else _shown(slot.uri)


def _shown(uri: str) -> str:
    scheme, slashes, rest = uri.partition("://")
    return scheme + slashes + rest.rpartition("@")[2]


def _cannot_write(slot: FeedSlot, error: Exception) -> str:
    return f"cannot write {_name(slot)}: {getattr(error, 'strerror', None) or error!s}"
