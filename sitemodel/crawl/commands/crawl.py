"""`scrapy crawl`, with one line for a mistake and an exit status that tells how the run ended."""

import argparse
import asyncio
import sys

from scrapy.commands import crawl

from sitemodel.crawl.arguments import ArgumentError
from sitemodel.errors import SitemodelError

FAILED, MISUSED = 1, 2


class Command(crawl.Command):
    requires_project = False

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        # Scrapy would take `-o` as no wish at all, and answer an unknown suffix with its usage.
        feeds = {"append": opts.output, "overwrite": opts.overwrite_output}
        opts.output = opts.overwrite_output = None
        super().process_options(args, opts)
        for mode, names in feeds.items():
            for name in names or ():
                uri, options = self._feed(name)
                self.settings["FEEDS"].set(uri, options | {"mode": mode}, "cmdline")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if args != ["site"]:
            return super().run(args, opts)
        assert self.crawler_process
        crawler = self._create_crawler("site")
        task = self.crawler_process.crawl(crawler, **opts.spargs)
        assert isinstance(task, asyncio.Task)
        self.crawler_process.start()
        if session := getattr(crawler.spider, "session", None):
            session.close()
        try:
            if task.done():
                task.result()
        except (SitemodelError, OSError) as error:
            print(f"sitemodel: {error}", file=sys.stderr)
            self.exitcode = MISUSED if isinstance(error, ArgumentError) else FAILED
        else:
            self.exitcode = session.exit_status if session else FAILED
        return None

    def _feed(self, name: str) -> tuple[str, dict[str, str]]:
        """From FILE or FILE:FORMAT, where the file `-` is standard output."""
        uri, colon, format_ = name.rpartition(":")
        if not (colon and format_.replace("-", "").isalnum()):
            uri, format_ = name, "ttl" if name == "-" else name.rpartition(".")[2]
        return "stdout:" if uri == "-" else uri, {"format": format_}
