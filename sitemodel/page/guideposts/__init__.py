"""Guide-posts: regular groups of links, and what each is for."""

from sitemodel.page.metadata import Metadata
from sitemodel.page.scan import Scan
from sitemodel.page.survey import Lead, Survey


def survey_page(scan: Scan, metadata: Metadata) -> Survey:
    return Survey([Lead(url) for url in dict.fromkeys(scan.targets.values()) if url])
