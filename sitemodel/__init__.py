"""Crawl a site into one RDF model, or annotate a single page."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sitemodel.errors import OntologyError, PageTooLarge, SitemodelError

if TYPE_CHECKING:
    from sitemodel.result import AnnotatedPage, annotate

__all__ = ["AnnotatedPage", "OntologyError", "PageTooLarge", "SitemodelError", "annotate"]


def __getattr__(name: str) -> Any:
    """Load the analysis on first use, so that commands which do not need it start quickly."""
    if name in __all__:
        return getattr(import_module("sitemodel.result"), name)
    raise AttributeError(f"module 'sitemodel' has no attribute {name!r}")
