"""Analyses many saved pages on all cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import batched, chain, islice

from sitemodel.model import ERROR, Page
from sitemodel.saved.capture import Capture, analyse
from sitemodel.store.codec import EncodedPage, encode_page

_WORTH_A_POOL = 24
_BATCH = 4
"""Pages sent to a worker at once."""

Batch = tuple[Capture | Page, ...]


def analyse_all(inputs: Iterable[Capture | Page], ontology: str) -> Iterator[EncodedPage]:
    """In order, with only a few pages in memory at a time."""
    inputs = iter(inputs)
    first = list(islice(inputs, _WORTH_A_POOL))
    batches = batched(chain(first, inputs), _BATCH, strict=False)
    cores = os.process_cpu_count() or 1
    if len(first) < _WORTH_A_POOL or cores == 1:
        for batch in batches:
            yield from _analyse(batch, ontology)
        return
    unfinished: deque[Batch] = deque()
    while True:
        with suppress(BrokenProcessPool):
            yield from _side_by_side(batches, unfinished, ontology, cores)
            return
        # A worker died, as it does when memory runs out. Only the page that killed it is lost.
        yield from _one_by_one(deque(chain(*unfinished)), ontology)
        unfinished.clear()


def _side_by_side(
    batches: Iterable[Batch], unfinished: deque[Batch], ontology: str, cores: int
) -> Iterator[EncodedPage]:
    """`unfinished` holds the batches that were taken and whose pages have yet to be given."""
    results: deque[Future[list[EncodedPage]]] = deque()

    def oldest() -> list[EncodedPage]:
        pages = results.popleft().result()
        unfinished.popleft()
        return pages

    with _workers(cores) as pool:
        for batch in batches:
            unfinished.append(batch)
            results.append(pool.submit(_analyse, batch, ontology))
            if len(results) > 3 * cores:
                yield from oldest()
        while results:
            yield from oldest()


def _one_by_one(pages: deque[Capture | Page], ontology: str) -> Iterator[EncodedPage]:
    while pages:
        try:
            with _workers(1) as pool:
                while pages:
                    yield from pool.submit(_analyse, (pages[0],), ontology).result()
                    pages.popleft()
        except BrokenProcessPool:
            lost = Page(pages.popleft().url, ERROR, "its analysis ended the worker process")
            yield encode_page(lost)


@contextmanager
def _workers(count: int) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(count, initializer=_follow_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to act on, and a worker ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _analyse(batch: Batch, ontology: str) -> list[EncodedPage]:
    return [encode_page(analyse(e, ontology) if isinstance(e, Capture) else e) for e in batch]
