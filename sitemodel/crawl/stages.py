"""The stages of the pages in hand, as one process runs them: the crawler's own, or a worker."""

from traceback import format_exc
from typing import Literal, NamedTuple

from msgspec import structs

from sitemodel.analysis import Analysis
from sitemodel.crawl.digests import Digest
from sitemodel.errors import PageTooLarge
from sitemodel.model import ERROR, TOO_LARGE, Fetch
from sitemodel.semantics.ontology import Ontology
from sitemodel.store.codec import EncodedPage, encode_page

Stage = Literal["survey", "partition", "label", "read", "forget"]


class Source(NamedTuple):
    url: str
    html: bytes
    encoding: str | None
    fetch: Fetch
    robots: tuple[str, ...] = ()


class Fault(NamedTuple):
    """Why a stage failed."""

    status: str
    reason: str
    trace: str = ""


Result = EncodedPage | Fault | None


class Bench:
    """Keeps each page's scan from one stage to the next, since it is too large to send about."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._pages: dict[int, Analysis] = {}

    def run(self, number: int, stage: Stage, source: Source | None) -> Result:
        """A page's first stage brings its source. Whatever goes wrong costs only that page."""
        try:
            if source:
                self._pages[number] = _begin(source)
            return self._run(number, stage)
        except PageTooLarge as error:
            return Fault(TOO_LARGE, str(error))
        except MemoryError:
            return Fault(TOO_LARGE, "its analysis ran out of memory")
        except Exception as error:
            return Fault(ERROR, f"{type(error).__name__} in the {stage} stage", format_exc())

    def _run(self, number: int, stage: Stage) -> EncodedPage | None:
        match stage:
            case "survey":
                self._pages[number].survey()
            case "partition":
                self._pages[number].partition(self._ontology)
            case "label":
                self._pages[number].label(self._ontology)
                # The page is read next, and this saves a worker that call.
                return _encoded(self._pages[number])
            case "read":
                return _encoded(self._pages[number])
            case "forget":
                self._pages.pop(number, None)
        return None


def _begin(source: Source) -> Analysis:
    analysis = Analysis.begin(source.html, source.url, source.encoding)
    page = analysis.page
    digest = Digest.of_content(source.html, analysis.scan.text)
    page.fetch = structs.replace(source.fetch, digest=str(digest))
    page.robots = tuple(dict.fromkeys(page.robots + source.robots))
    return analysis


def _encoded(analysis: Analysis) -> EncodedPage:
    """A tree is stored only once labelled: until then it holds features, and has no numbers."""
    page = analysis.page
    unlabelled = page.tree and page.tree.children and not page.tree.children[0].number
    return encode_page(structs.replace(page, tree=None) if unlabelled else page)
