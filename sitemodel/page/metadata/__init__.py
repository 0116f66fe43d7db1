"""What a page says about itself."""

from sitemodel.page.metadata.article import describe_article
from sitemodel.page.metadata.declared import read_metadata
from sitemodel.page.metadata.record import Metadata

__all__ = ["Metadata", "describe_article", "read_metadata"]
