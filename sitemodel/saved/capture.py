"""One saved page, and its analysis."""

from dataclasses import dataclass

from sitemodel.analysis import Analysis
from sitemodel.errors import PageTooLarge
from sitemodel.model import ERROR, TOO_LARGE, Page
from sitemodel.semantics.ontology import load_ontology
from sitemodel.urls import origin

UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Capture:
    url: str
    html: bytes
    encoding: str | None = None
    url_is_guess: bool = False
    """The page's own canonical address is then a better one."""


def analyse(capture: Capture, ontology_name: str) -> Page:
    """A page that cannot be analysed gets a status that says so."""
    ontology, url = load_ontology(ontology_name), capture.url
    try:
        analysis = Analysis.begin(capture.html, url, capture.encoding)
        canonical = analysis.page.canonical
        if capture.url_is_guess and canonical and origin(canonical) != origin(url):
            analysis = Analysis.begin(capture.html, canonical, capture.encoding)
        analysis.survey()
        analysis.partition(ontology)
        analysis.label(ontology)
    except PageTooLarge as error:
        return Page(url, TOO_LARGE, str(error))
    except Exception as error:  # one page must not cost the others
        return Page(url, ERROR, repr(error))
    return analysis.page
