"""The title, authors, times and the like of an article."""

from sitemodel.page.dates import parse_time
from sitemodel.page.metadata.jsonld import text_of
from sitemodel.page.metadata.record import Metadata
from sitemodel.page.scan import Scan
from sitemodel.tree import Features


def describe_article(scan: Scan, metadata: Metadata, start: int, end: int) -> Features:
    """The features of the article whose body is in these runs."""
    features: Features = {"title": metadata.headline} if metadata.headline else {}
    written = text_of(metadata.article.get("datePublished"))
    if published := parse_time(written or metadata.tag("article:published_time")):
        features["published"] = published
    return features
