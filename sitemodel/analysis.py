"""The stages that one page goes through. The pipelines and `annotate` both call these."""

from dataclasses import dataclass

from sitemodel.model import OK, Page
from sitemodel.page.guideposts import survey_page
from sitemodel.page.metadata import Metadata, read_metadata
from sitemodel.page.parse import scan_page
from sitemodel.page.partition import partition
from sitemodel.page.scan import Scan
from sitemodel.page.walls import page_status
from sitemodel.semantics.label import label
from sitemodel.semantics.ontology import Ontology
from sitemodel.site.clues import note_clues
lazy from sitemodel.semantics import selectors


@dataclass(slots=True)
class Analysis:
    """A page on its way from HTML to a labelled tree. Only a page that is "ok" gets a tree."""

    page: Page
    scan: Scan
    metadata: Metadata

    @classmethod
    def begin(cls, html: bytes | str, url: str, encoding: str | None = None) -> Analysis:
        """Scan the page at the cleaned address `url`. Raises `PageTooLarge` past a limit."""
        scan = scan_page(html, url, encoding)
        metadata = read_metadata(scan)
        page = Page(
            url,
            page_status(scan),
            title=metadata.title,
            site_name=metadata.site_name,
            language=metadata.language,
            canonical=metadata.canonical,
            robots=metadata.robots,
        )
        return cls(page, scan, metadata)

    def survey(self) -> None:
        """Find the guide-posts. Only a page that will be stitched into a site needs this."""
        if self.page.status == OK:
            self.page.survey = survey_page(self.scan, self.metadata)

    def partition(self, ontology: Ontology) -> None:
        """Build the tree. The ontology matters only if it has selectors."""
        if self.page.status != OK:
            return
        chosen = []
        if ontology.exclusions or ontology.selections:
            if (
                scan := selectors.without_excluded(self.scan, ontology.exclusions)
            ) is not self.scan:
                self.scan, self.metadata = scan, read_metadata(scan)
            chosen = selectors.choose(self.scan, ontology.selections)
        self.page.tree, self.page.is_article = partition(self.scan, self.metadata, chosen)

    def label(self, ontology: Ontology) -> None:
        if self.page.tree:
            label(self.page.tree, self.scan, ontology, self.page.language)
            if self.page.survey:
                note_clues(self.page)
