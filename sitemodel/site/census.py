"""What the site as a whole says about each page, counted before any parent is chosen."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from sitemodel.model import Page, PageSource, is_failure
from sitemodel.page.survey import HERE, MEMBER_POSTS, TOP, GuidePost, Post, Survey
from sitemodel.semantics.keywords import fold
from sitemodel.site.addresses import NOWHERE, Addresses, numbers
from sitemodel.site.clues import HOLDS_DATA
from sitemodel.site.headlines import HeadlineCount
from sitemodel.site.tally import Tally
from sitemodel.urls import is_archive, is_category, names_its_role, page_key, series_of

MIN_REPEATS = 3
"""What fewer pages share is chance, however small the site."""
_SITE_WIDE = 0.3
_PART_SHARE = 0.25
_DATA_SHARE = 0.6
"""Stories and facts are a page's own unless most of the site shows the same ones."""
_LISTING_SHARE = 40
_KEPT_NUMBERS = 1_000_000
"""About 10 MB. A guide-post and a survey take the room of so many numbers besides their own."""
_POST_NUMBERS, _SURVEY_NUMBERS = 40, 120
_MAX_SECTION_NAMES = 5_000
_TITLE_PARTS = re.compile(r" [|–—-] |: | Archives?\b")


class Repeats:
    """What recurs from page to page: guide-posts, parts of trees, and lines of articles."""

    def __init__(self) -> None:
        self.posts, self.parts, self.lines = Tally(), Tally(), Tally()
        self.pages = self.articles = 0
        self.section_names: set[str] = set()

    def counting(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            if page.survey and not _is_copy(page):
                self._count(page.survey)
            yield page

    def template_parts(self) -> set[int]:
        for_data = max(MIN_REPEATS + 1, _DATA_SHARE * self.pages)
        parts = self.parts.at_least(max(MIN_REPEATS, _PART_SHARE * self.pages))
        return {part for part, n in parts.items() if n >= for_data or not part & HOLDS_DATA}

    def _count(self, survey: Survey) -> None:
        self.pages += 1
        self.posts.add(post.fingerprint for post in survey.posts)
        self.parts.add(survey.parts.values())
        if survey.lines:
            self.articles += 1
            self.lines.add(survey.lines)
        if len(self.section_names) < _MAX_SECTION_NAMES:
            self.section_names.update(map(fold, survey.sections))


def _is_copy(page: Page) -> bool:
    """Later pages and sorted views repeat what is their listing's own."""
    if series_of(page.url).explicit and not page.is_article:
        return True
    if not page.canonical or page.canonical == page.url:
        return False
    key, canonical = page_key(page.url), page_key(page.canonical)
    return (
        key != canonical and "/" in canonical and key.startswith(canonical) and not page.is_article
    )


class Surveyed:
    """A survey, with its leads read as pages of the run."""

    def __init__(self, addresses: Addresses, page: Page, survey: Survey) -> None:
        self.address = addresses.number(page.url)
        self.page = addresses.same[self.address]
        self.title, self.survey = page.title, survey
        self._is_article = page.is_article
        self.targets = [addresses[lead.url] for lead in survey.leads]
        """By lead. TOP and HERE index the two that are added at the end."""
        self.targets += (NOWHERE, self.page)
        self.list_share = sum([post.share for post in survey.posts if post.kind in MEMBER_POSTS])
        """How much of the page is guide-posts of its own, in per cent."""

    @property
    def is_listing(self) -> bool:
        return not self._is_article and self.list_share >= _LISTING_SHARE

    def target(self, lead: int | None) -> int:
        return NOWHERE if lead is None else self.targets[lead]


class Census:
    def __init__(self, source: PageSource, start: str) -> None:
        self.source = source
        self.repeats = repeats = Repeats()
        self.addresses = addresses = Addresses(repeats.counting(source.pages(False)), start)
        self.many = max(MIN_REPEATS, _SITE_WIDE * repeats.pages)
        """So many pages make a thing site-wide."""
        self._post_counts = repeats.posts.at_least(2)
        size = len(addresses.urls)
        self.inbound = numbers(size)
        """How many pages link to each."""
        self.listers = numbers(size)
        """How many listings and tables of contents hold it."""
        self.members = numbers(size)
        """How many pages its own listings hold."""
        self.labelled = numbers(size)
        """How many pages link to it beside their headline."""
        self.tagged = bytearray(size)
        """Whether pages mark it as a tag of theirs."""
        self.article = numbers(size)
        """The number of its article's node, or 0."""
        self.neighbours = numbers(size)
        """How many of the pages that it lists lie in its own directory."""
        self.previous = numbers(size, NOWHERE)
        self.has_deep_trails = False
        """Whether any breadcrumb goes further than the front page."""
        self.named: dict[str, int] = {}
        """The page of each section that articles name."""
        self.headlines = HeadlineCount(addresses, repeats.template_parts())
        self.failures = sum(addresses.walled)
        self._in_menus, self._atop_menus = numbers(size), numbers(size)
        self.directory = addresses.directory
        self.archive = bytearray(map(is_archive, addresses.urls))
        self.category = bytearray(map(is_category, addresses.urls))
        self._kept: list[Surveyed] = []
        self._room = _KEPT_NUMBERS
        for page in source.pages(False):
            if page.survey:
                self._count(seen := Surveyed(addresses, page, page.survey))
                self._keep(seen)
            elif is_failure(page.status):
                self.failures += addresses.urls[addresses[page.url]] == page.url

    def _keep(self, seen: Surveyed) -> None:
        """A small site's surveys stay in memory, without the parts that are not needed again."""
        survey = seen.survey
        entries = sum([len(post.entries) + _POST_NUMBERS for post in survey.posts])
        self._room -= len(seen.targets) + entries + _SURVEY_NUMBERS
        if self._room < 0:
            self._kept.clear()
        else:
            survey.leads, survey.headlines, survey.lines, survey.parts = [], [], [], {}
            self._kept.append(seen)

    def forget_surveys(self) -> None:
        self._kept = []

    def surveys(self) -> Iterator[Surveyed]:
        """Their leads are to be read through `Surveyed.targets`."""
        if self._kept:
            yield from self._kept
            return
        for page in self.source.pages(False):
            if page.survey:
                yield Surveyed(self.addresses, page, page.survey)

    def repetitions(self, post: GuidePost) -> int:
        return self._post_counts.get(post.fingerprint, 1)

    def is_site_wide(self, post: GuidePost) -> bool:
        return self.repetitions(post) >= self.many

    def in_site_menu(self, page: int) -> bool:
        return self._in_menus[page] >= self.many

    def atop_site_menu(self, page: int) -> bool:
        return self._atop_menus[page] >= self.many

    def _count(self, seen: Surveyed) -> None:
        survey, targets, page = seen.survey, seen.targets, seen.page
        own = seen.address == page
        if not own and not self.addresses.later[seen.address]:
            return
        self.headlines.add(seen.address, survey.headlines)
        members: set[int] = set()
        for post in survey.posts:
            if post.kind in MEMBER_POSTS and not self.is_site_wide(post):
                members.update([targets[entry] for entry in post.entries])
        members -= {NOWHERE, page}
        self.members[page] += len(members)
        for member in members:
            self.listers[member] += 1
        if not own:
            return
        self.article[page] = survey.article
        self.previous[page] = seen.target(survey.previous)
        if directory := self.directory[page]:
            self.neighbours[page] = [self.directory[n] for n in members].count(directory)
        if self.addresses.is_article[page] and any(post.fills_page() for post in survey.posts):
            self.addresses.is_article[page] = False
        if not self.has_deep_trails:
            crumbs = {targets[crumb] for crumb in survey.entries(Post.BREADCRUMB)}
            self.has_deep_trails = bool(crumbs - {NOWHERE, page, self.addresses.root})
        if self.archive[page] or self.category[page]:
            self._check_role(seen, len(members))
        inbound = self.inbound
        for target in set(targets) - {NOWHERE, page}:
            inbound[target] += 1
        for target in {targets[label] for label in survey.labels} - {NOWHERE}:
            self.labelled[target] += 1
        for target in {targets[tag] for tag in survey.tags} - {NOWHERE}:
            self.tagged[target] = True
        self._count_menus(seen)
        if self.repeats.section_names and not survey.sections and not self.archive[page]:
            self._match_names(page, seen.title)

    def _check_role(self, seen: Surveyed, members: int) -> None:
        """`/category/world/a-story` and `/archives/2019` only look like listings."""
        page = seen.page
        lists = seen.list_share >= _LISTING_SHARE or seen.survey.entries(Post.PAGINATION)
        named = names_its_role(self.addresses.urls[page])
        if not (named or lists) and (self.addresses.is_article[page] or not members):
            self.archive[page] = self.category[page] = False
        elif named:
            self.addresses.is_article[page] = False

    def _count_menus(self, seen: Surveyed) -> None:
        # The front page's menu is the site's, even if no other page shows it.
        weight = int(self.many) + 1 if seen.page == self.addresses.root else 1
        entries: set[int] = set()
        nested: set[int] = set()
        for post in seen.survey.posts:
            if post.kind is Post.MENU:
                entries.update(post.entries)
                if post.above:
                    nested.update([entry for entry, above in post.nesting() if above != TOP])
        targets, in_menus, atop_menus = seen.targets, self._in_menus, self._atop_menus
        for entry in entries - {HERE}:
            if (target := targets[entry]) != NOWHERE:
                in_menus[target] += weight
                if entry not in nested:
                    atop_menus[target] += weight

    def _match_names(self, page: int, title: str) -> None:
        urls = self.addresses.urls
        slug = unquote(page_key(urls[page]).rpartition("/")[2]).removesuffix(".html")
        for name in map(fold, (title, slug.replace("-", " "), *_TITLE_PARTS.split(title)[:2])):
            if name in self.repeats.section_names and page != self.addresses.root:
                rival = self.named.setdefault(name, page)
                self.named[name] = min(
                    page, rival, key=lambda n: (not self.category[n], len(urls[n]), n)
                )
