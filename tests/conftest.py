"""Fixtures for tests that crawl. See `tests.loopback`."""

import pytest

from tests.loopback import Crawl, Site


@pytest.fixture
def serve():
    """`serve(pages)` starts a `Site`."""
    sites = []

    def start(*arguments, **options):
        sites.append(Site(*arguments, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def launch(tmp_path):
    """`launch(site, max_pages=10)` starts a `Crawl` in `tmp_path`, and does not wait for it."""
    crawls = []

    def start(site, *options, **arguments):
        crawls.append(Crawl(site, tmp_path, *options, **arguments))
        return crawls[-1]

    yield start
    for each in crawls:
        each.process.kill()
        each.process.wait()


@pytest.fixture
def crawl(launch):
    """`crawl(site, max_pages=10)` gives the finished `Crawl`."""
    return lambda site, *options, **arguments: launch(site, *options, **arguments).wait()
