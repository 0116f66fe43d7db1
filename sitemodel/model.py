"""Analysed pages and runs: what the stages exchange and the store keeps."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, Protocol

from msgspec import Struct

from sitemodel.page.survey import Survey
from sitemodel.tree import Node, Resource, Value

OK = "ok"
WALLED = "walled"
SCRIPT_SHELL = "script shell"
EMPTY = "empty"
TOO_LARGE = "too large"
NOT_HTML = "not HTML"
TIME_OUT = "time-out"
REDIRECTED = "redirected"
"""The address led to `Page.redirect`, a page of the same site, which has its own record."""
EXTERNAL = "external"
"""The address led to `Page.redirect`, out of bounds."""
DISALLOWED = "disallowed"
"""By robots.txt."""
UNREACHABLE = "unreachable"
BAD_CERTIFICATE = "bad certificate"
REDIRECT_LOOP = "redirect loop"
DROPPED = "dropped"
"""By an item pipeline."""
ERROR = "error"
"""The analysis or a pipeline failed."""


def is_failure(status: str) -> bool:
    return status not in (OK, REDIRECTED, EXTERNAL, NOT_HTML, DISALLOWED, DROPPED)


def is_passing(status: str) -> bool:
    """Whether the fault may be gone a moment later."""
    passing = (TIME_OUT, UNREACHABLE, BAD_CERTIFICATE, EMPTY, SCRIPT_SHELL, ERROR)
    return status in passing or status.startswith(("HTTP 5", "HTTP 408", "HTTP 429"))


class Fetch(Struct, omit_defaults=True):
    """What a later run needs to ask whether a page has changed."""

    time: datetime
    etag: str = ""
    last_modified: str = ""
    digest: str = ""
    size: int = 0


class Page(Struct, omit_defaults=True):
    """One address and what became of it."""

    url: str
    status: str = OK
    """"ok" once analysed, else what went wrong: one of the names above, "HTTP 404"..."""
    reason: str = ""
    redirect: str = ""
    title: str = ""
    site_name: str = ""
    language: str = ""
    canonical: str = ""
    robots: tuple[str, ...] = ()
    is_article: bool = False
    fetch: Fetch | None = None
    survey: Survey | None = None
    tree: Node | None = None
    parent: str = ""
    """The parent page's address. Stitching sets this and the fields below."""
    trail: tuple[str, ...] = ()
    """The names of its ancestors, from the root down."""
    properties: list[tuple[str, Value]] = []

    @property
    def outcome(self) -> str:
        """Its status and reason, for a message."""
        return f"{self.status} ({self.reason})" if self.reason else self.status


class Run(Struct, omit_defaults=True):
    """One crawl of one site."""

    start: str
    started: datetime
    ended: datetime | None = None
    status: Literal["running", "complete", "partial", "failed"] = "running"
    reason: str = ""
    counts: dict[str, int] = {}
    """Of "pages", "sections", "headlines", "articles" and "failures"."""

    @property
    def iri(self) -> str:
        return f"{self.start}#run-{self.started:%Y%m%dT%H%M%S.%f}Z"


Part = Page | Resource
"""A site model is a stream of these."""


class PageSource(Protocol):
    """The pages of one run, read from disk as they are needed."""

    def pages(self, trees: bool = True) -> Iterator[Page]:
        """Each page, in order of address. Without `trees` this is much quicker."""

    def page(self, url: str, tree: bool = True) -> Page | None: ...
