"""The pages of a run as one site.

Stitching goes through the surveys four times: to tell which addresses are one page, to count, to
gather votes, and to weigh them. Of a large site it keeps only a few numbers for each page. Trees
are read once, as the model is written.
"""

from collections.abc import Iterator

from sitemodel.model import OK, PageSource, Part, Run
from sitemodel.site.addresses import NOWHERE, Groups
from sitemodel.site.assembly import Assembly
from sitemodel.site.census import Census
from sitemodel.site.parents import Parents
from sitemodel.tree import Iri, Resource, Time, Value
from sitemodel.urls import site_of
from sitemodel.vocabulary import PROV, SCHEMA, SM

_COUNTED = ("page", "section", "headline", "article", "failure")


class SiteModel:
    def __init__(self, source: PageSource, run: Run) -> None:
        self.source, self.run = source, run
        self._census = Census(source, run.start)
        self._parents = Parents(self._census)
        self._census.forget_surveys()
        self._children = Groups(self._parents.parent)
        addresses = self._census.addresses
        self.url = run.start if addresses.root == NOWHERE else addresses.urls[addresses.root]
        """The address of the root page."""

    def parts(self) -> Iterator[Part]:
        """The site, the run and each page. Every call streams them afresh from the source."""
        site = Iri(self.url + "#site")
        yield self._site(site)
        yield describe_run(self.run, site)
        yield from Assembly(self._parents, self._children, site).parts()

    def counts(self) -> dict[str, int]:
        census, addresses = self._census, self._census.addresses
        counts = {"pages": 0, "sections": 0, "headlines": census.headlines.total(), "articles": 0}
        for page in addresses.distinct():
            counts["pages"] += addresses.ok[page]
            counts["sections"] += self._parents.has_members[page]
            counts["articles"] += census.article[page] > 0
        return counts | {"failures": census.failures}

    def _site(self, site: Iri) -> Resource:
        root = self.source.page(self.url, tree=False)
        name = root.site_name or root.title if root and root.status == OK else ""
        about: list[tuple[str, Value]] = [
            (SCHEMA + "url", Iri(self.url)),
            (SCHEMA + "name", name or site_of(self.url)),
        ]
        return Resource(site.value, (SCHEMA + "WebSite",), about)


def describe_run(run: Run, site: Iri) -> Resource:
    about: list[tuple[str, Value]] = [
        (SM + "status", run.status),
        (PROV + "used", site),
        (PROV + "startedAtTime", Time(run.started.isoformat())),
    ]
    if run.ended:
        about.append((PROV + "endedAtTime", Time(run.ended.isoformat())))
    if run.reason:
        about.append((SM + "reason", run.reason))
    about += ((f"{SM}{name}Count", run.counts.get(name + "s", 0)) for name in _COUNTED)
    return Resource(run.iri, (SM + "Run", PROV + "Activity"), about)


def stitch(source: PageSource, run: Run) -> SiteModel:
    """Place every page, and fill in `run.counts`."""
    model = SiteModel(source, run)
    run.counts = run.counts | model.counts()
    return model
