"""The progress line on a terminal, and the closing summary."""

import logging
import shutil
import sys
from time import monotonic
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import create_looping_call

from sitemodel.crawl.session import Session
from sitemodel.model import SCRIPT_SHELL, is_failure
from sitemodel.output.counts import counted, counts_line

REFRESH_SECONDS = 0.25
BAR_WIDTH = 20
_CLEAR = "\x1b[K"

logger = logging.getLogger(__name__)


class Report:
    """An extension. It writes to standard error, since a feed may have standard output."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._session = crawler, Session.of(crawler)
        self._began = monotonic()
        self._ticker = create_looping_call(self._show_progress)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        self = cls(crawler)
        if sys.stderr.isatty():
            crawler.signals.connect(self._start, signals.engine_started)
        crawler.signals.connect(self._finish, signals.engine_stopped)
        return self

    def _start(self) -> None:
        self._ticker.start(REFRESH_SECONDS)

    def _show_progress(self) -> None:
        session = self._session
        done = session.outcomes.total() + session.unchanged
        frontier = getattr(getattr(self._crawler.spider, "walk", None), "frontier", None)
        known = max(done, frontier.known if frontier else 1)
        total = max(done, min(known, session.arguments.max_pages or known))
        filled = BAR_WIDTH * done // total
        failed = sum(count for status, count in session.outcomes.items() if is_failure(status))
        rate = done / max(monotonic() - self._began, REFRESH_SECONDS)
        line = (
            f"[{'#' * filled:<{BAR_WIDTH}}] {done:,} of {total:,} pages, {failed:,} failed, "
            f"{rate:.1f} a second  {session.run.start}"
        )
        # The cursor goes back to the margin, so that a log line covers this one.
        width = shutil.get_terminal_size().columns - 1
        print(line[:width], end=_CLEAR + "\r", file=sys.stderr, flush=True)

    def _finish(self) -> None:
        if self._ticker.running:
            self._ticker.stop()
            print(end=_CLEAR, file=sys.stderr)
        text = summary(self._session, monotonic() - self._began)
        if self._crawler.settings["LOG_FILE"]:
            logger.log(logging.ERROR if self._session.exit_status == 1 else logging.INFO, text)
        print(text, file=sys.stderr)


def summary(session: Session, seconds: float) -> str:
    run = session.run
    lines = [f"{run.start}: {run.status} after {seconds:.1f} s"]
    if run.reason:
        lines[0] += f": {run.reason}"
    if session.outcomes["ok"] or session.unchanged:
        lines.append(counts_line(run.counts))
        if failures := [(s, n) for s, n in session.outcomes.most_common() if is_failure(s)]:
            lines.append("failed: " + ", ".join(f"{status} ({n:,})" for status, n in failures))
    if session.outcomes[SCRIPT_SHELL] and not session.arguments.render:
        lines.append("pages that are built by JavaScript can be read with -a render=true")
    lines += session.advice()
    if session.unchanged:
        lines.append(f"{counted(session.unchanged, 'pages')} unchanged since earlier runs")
    if session.replayed:
        lines.append(f"{counted(session.replayed, 'pages')} taken from the run that was resumed")
    if session.will_resume():
        lines.append("run it again with the same JOBDIR to go on")
    lines += [f"wrote {name}" for name in session.written]
    return "\n  ".join(lines)
