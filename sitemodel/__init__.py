"""Crawl a site into one RDF model, or annotate a single page."""

from sitemodel.errors import OntologyError, PageTooLarge, SitemodelError
lazy from sitemodel.result import AnnotatedPage, annotate

__all__ = ["AnnotatedPage", "OntologyError", "PageTooLarge", "SitemodelError", "annotate"]
