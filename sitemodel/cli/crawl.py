"""`sitemodel crawl URL`: `scrapy crawl site`, from any folder."""

import argparse
from collections.abc import Sequence

lazy from scrapy.cmdline import execute
lazy from scrapy.settings import Settings

# Each is given to Scrapy as it is.
_OPTIONS = {
    "-a": ("NAME=VALUE", "an argument of the spider, such as max_pages=100 or store=news.db"),
    "-s": ("NAME=VALUE", "a Scrapy setting, such as JOBDIR=job"),
    "-O": ("FILE", "write the model here; the suffix names the format (default: output/HOST/)"),
    "-o": ("FILE", "append the model to this file"),
    "-L": ("LEVEL", "log at this level, such as INFO for a line about each page that fails"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("start", metavar="URL", nargs="?", help="where the crawl starts")
    for flag, (metavar, help_) in _OPTIONS.items():
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=help_)


def run(options: argparse.Namespace) -> int:
    words = [f"-astart={options.start}"] if options.start else []
    words += [flag + value for flag in _OPTIONS for value in getattr(options, flag[1]) if value]
    return crawl(words)


def crawl(words: Sequence[str]) -> int:
    """Run `scrapy crawl site` with these options in this process, which can do so only once."""
    # The folder may hold some other Scrapy project, whose settings are not for this crawl.
    settings = Settings()
    settings.setmodule("sitemodel.settings", priority="project")
    try:
        execute(["scrapy", "crawl", "site", *words], settings)
    except SystemExit as exit_:
        return int(exit_.code or 0)
    return 0
