"""Analyses many saved pages on all cores, and stitches those of each site."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import batched, chain, islice
from multiprocessing.pool import AsyncResult

from sitemodel.model import OK, Page
from sitemodel.saved.capture import Capture, analyse
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import SiteModel, stitch
from sitemodel.store.archive import Store
from sitemodel.store.codec import EncodedPage, encode_page
from sitemodel.store.recording import Recording
from sitemodel.urls import origin, path_of, site_of

_WORTH_A_POOL = 24
_BATCH = 4
"""Pages sent to a worker at once."""


def analyse_all(inputs: Iterable[Capture | Page], ontology: str) -> Iterator[EncodedPage]:
    """In order, with only a few pages in memory at a time."""
    inputs = iter(inputs)
    first = list(islice(inputs, _WORTH_A_POOL))
    cores = os.process_cpu_count() or 1
    if len(first) < _WORTH_A_POOL or cores == 1:
        for each in chain(first, inputs):
            yield from _analyse([each], ontology)
        return
    inputs = chain(first, inputs)
    waiting: deque[AsyncResult[list[EncodedPage]]] = deque()
    with multiprocessing.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for batch in batched(inputs, _BATCH, strict=False):
            waiting.append(pool.apply_async(_analyse, (batch, ontology)))
            if len(waiting) > 3 * cores:
                yield from waiting.popleft().get()
        for result in waiting:
            yield from result.get()


def _analyse(batch: Iterable[Capture | Page], ontology: str) -> list[EncodedPage]:
    return [encode_page(analyse(e, ontology) if isinstance(e, Capture) else e) for e in batch]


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
