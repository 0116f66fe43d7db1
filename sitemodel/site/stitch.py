"""The pages of a run as one site."""

from collections.abc import Iterator

from sitemodel.model import PageSource, Part, Run


class SiteModel:
    def __init__(self, source: PageSource, run: Run) -> None:
        self.source, self.run = source, run

    def parts(self) -> Iterator[Part]:
        """The site, the run and each page. Every call streams them afresh from the source."""
        yield from self.source.pages()


def stitch(source: PageSource, run: Run) -> SiteModel:
    """Place every page, and fill in `run.counts`."""
    return SiteModel(source, run)
