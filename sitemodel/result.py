"""The Python interface to one page."""

import gc
import os
from functools import cached_property
from io import BytesIO

lazy import rdflib

from sitemodel.analysis import Analysis
from sitemodel.errors import SitemodelError
from sitemodel.model import Page
from sitemodel.output.formats import DETAILS, format_of
from sitemodel.output.rdf import page_text
from sitemodel.semantics import views
from sitemodel.semantics.ontology import Ontology, load_ontology
from sitemodel.tree import Kind, Node
from sitemodel.urls import typed_url
from sitemodel.vocabulary import PREFIXES


class AnnotatedPage:
    """One analysed page: its labelled tree, as typed values and as RDF."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.url = page.url
        self.status = page.status
        """"ok", or why there is no tree: "walled", "script shell" or "empty"."""
        self.title = page.title
        self.language = page.language
        self.tree: Node = page.tree or Node(Kind.PAGE)

    def __repr__(self) -> str:
        content = "an article" if self.article else "no article"
        return (
            f"<AnnotatedPage {self.url} {self.status}: {len(self.headlines)} headlines, {content}>"
        )

    @cached_property
    def headlines(self) -> list[views.Headline]:
        return views.headlines(self._page)

    @cached_property
    def article(self) -> views.Article | None:
        return views.article(self._page)

    @cached_property
    def menu(self) -> tuple[views.MenuEntry, ...]:
        return views.menu(self._page)

    @cached_property
    def tables(self) -> list[views.Table]:
        return views.tables(self._page)

    @cached_property
    def facts(self) -> list[views.Fact]:
        return views.facts(self._page)

    def serialize(self, format: str = "ttl", detail: str = "full") -> str:
        """The page in an output format: "ttl", "nt", "nq", "rdf", "jsonld"..."""
        if detail not in DETAILS:
            raise SitemodelError(f"unknown detail {detail!r}; use one of: {', '.join(DETAILS)}")
        chosen, file = format_of(format), BytesIO()
        if chosen.suffix in ("nt", "ttl"):
            return page_text(self._page, chosen.suffix == "ttl", detail)
        chosen.write([self._page], file, detail)
        return file.getvalue().decode()

    def to_graph(self) -> rdflib.Graph:
        graph = rdflib.Graph()
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        return graph.parse(data=self.serialize("nt"), format="nt")


def annotate(
    html: bytes | str,
    url: str,
    encoding: str | None = None,
    *,
    ontology: str | os.PathLike[str] = "news",
) -> AnnotatedPage:
    """Analyse one page. `encoding` is the charset that its Content-Type header gave, if any.

    Raises `SitemodelError` for a bad address or ontology, or a page past the limits.
    """
    loaded = load_ontology(ontology)
    # The analysis makes no cycles, and on a large page the search for them outgrows the work.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return AnnotatedPage(_analyse(html, typed_url(url or ""), encoding, loaded))
    finally:
        if collecting:
            gc.enable()


def _analyse(html: bytes | str, url: str, encoding: str | None, ontology: Ontology) -> Page:
    analysis = Analysis.begin(html, url, encoding)
    analysis.partition(ontology)
    analysis.label(ontology)
    return analysis.page
