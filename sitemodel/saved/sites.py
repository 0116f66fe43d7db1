"""Stitches analysed pages into a model for each of their sites."""

from collections.abc import Iterable
from datetime import UTC, datetime

from sitemodel.model import OK
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import SiteModel, stitch
from sitemodel.store.archive import Store
from sitemodel.store.codec import EncodedPage
from sitemodel.store.recording import Recording
from sitemodel.urls import origin, path_of, site_of


def stitch_sites(pages: Iterable[EncodedPage], store: Store, ontology: str) -> list[SiteModel]:
    """A model for each site. Its root is the page with the shortest path."""
    digest = load_ontology(ontology).digest
    recordings: dict[str, Recording] = {}
    roots: dict[str, tuple[bool, int, str]] = {}
    last = None
    for page in pages:
        site = site_of(page.url)
        if site not in recordings:
            recordings[site] = store.begin(origin(page.url), digest)
        if last is not None and last is not recordings[site]:
            last.flush()  # or an archive of many sites would wait in memory
        last = recordings[site]
        # An archive may hold a page twice; a failure does not replace a good copy.
        if page.status == OK or not last.page(page.url, tree=False):
            last.add(page)
        merit = (page.status != OK, len(path_of(page.url)), page.url)
        roots[site] = min(roots.get(site, merit), merit)
    models = []
    for site, recording in sorted(recordings.items()):
        recording.flush()
        run = recording.run
        run.start, run.status, run.ended = roots[site][2], "complete", datetime.now(UTC)
        models.append(stitch(recording, run))
    return models
