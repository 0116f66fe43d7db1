"""How the time and memory of stitching grow with a site.

python benchmarks/stitch.py [PAGES ...]

The pages are generated already analysed, and the time that this takes is left out. Each size runs
in a process of its own.
"""

import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime

from sitemodel.model import Page, Run
from sitemodel.page.survey import GuidePost, Lead, Post, Survey, fingerprint
from sitemodel.site.clues import BODY, note_clues
from sitemodel.site.stitch import stitch
from sitemodel.tree import Kind, Node

HOME = "https://paper.test/"
SECTIONS = 30
PER_LISTING = 20


def section_url(section: int, page: int = 0) -> str:
    return f"{HOME}section-{section}/" + (f"page/{page + 1}/" if page else "")


def story_url(story: int) -> str:
    return f"{HOME}story/the-harbour-council-votes-on-the-ferry-plan-{story}.html"


class Portal:
    """Sections of paged listings, and stories with related links, all with a menu and a box."""

    def __init__(self, size: int) -> None:
        self.depth = max(size // (SECTIONS * (PER_LISTING + 1)), 1)
        self.stories = SECTIONS * self.depth * PER_LISTING
        self.seconds = 0.0

    def pages(self, trees: bool = True) -> Iterator[Page]:
        yield self.page(HOME)
        for listing in range(SECTIONS * self.depth):
            yield self.page(section_url(*divmod(listing, self.depth)))
        for story in range(self.stories):
            yield self.page(story_url(story))

    def page(self, url: str, tree: bool = True) -> Page:
        began = time.process_time()
        page = Page(url, title=url, survey=Survey(), tree=Node(Kind.PAGE))
        self._fill(page, url.removeprefix(HOME))
        self.seconds += time.process_time() - began
        return page

    def _fill(self, page: Page, path: str) -> None:
        assert page.tree
        _add(page, Post.MENU, [section_url(section) for section in range(SECTIONS)])
        if path.startswith("story/"):
            story = int(path.removesuffix(".html").rpartition("-")[2])
            lines = [f"Paragraph {n} of story {story}." for n in range(12)] + ["Support us."]
            main = Node(Kind.MAIN, children=[Node(Kind.TEXT, text=line) for line in lines])
            main.concepts, main.properties = ("urn:article",), [(BODY, "\n".join(lines))]
            page.tree.children.append(main)
            page.is_article = True
            _add(page, Post.LISTING, [story_url((story + n) % self.stories) for n in (7, 99, 613)])
        elif path:
            name, _, number = path.strip("/").partition("/page/")
            section, at = int(name.removeprefix("section-")), int(number or 1) - 1
            first = (section * self.depth + at) * PER_LISTING
            _add(page, Post.LISTING, [story_url(first + n) for n in range(PER_LISTING)])
            _add(page, Post.PAGINATION, [section_url(section, at + 1)])
        _add(page, Post.BOX, [story_url(story) for story in range(0, 50, 10)])
        for count, node in enumerate(page.tree.walk()):
            node.number = count
        note_clues(page)


def _add(page: Page, kind: Post, urls: list[str]) -> None:
    assert page.survey and page.tree
    first = len(page.survey.leads)
    page.survey.leads += map(Lead, urls)
    entries = list(range(first, first + len(urls)))
    page.survey.posts.append(GuidePost(kind, entries, fingerprint=fingerprint(" ".join(urls))))
    part = Kind.LINK if kind is Post.MENU else Kind.RECORD
    page.tree.children.append(
        Node(Kind.LIST, children=[Node(part, text=u, target=u) for u in urls])
    )


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(size: int) -> str:
    portal, before, began = Portal(size), peak_megabytes(), time.process_time()
    pages = 1 + SECTIONS * portal.depth + portal.stories
    model = stitch(portal, Run(HOME, datetime.now(UTC)))
    placed = sum("/section-" in part.parent for part in model.parts() if isinstance(part, Page))
    if placed != portal.stories:
        raise SystemExit(f"only {placed} of {portal.stories} stories hang under a section")
    seconds, added = time.process_time() - began - portal.seconds, peak_megabytes() - before
    return (
        f"{pages:9,} pages  {1000 * seconds / pages:5.2f} ms a page  {added:6.1f} MB more at peak"
    )


def main() -> None:
    for size in map(int, sys.argv[1:] or ("5000", "50000", "100000")):
        with ProcessPoolExecutor(1) as pool:
            print(pool.submit(measure, size).result(), flush=True)


if __name__ == "__main__":
    main()
