"""Each page's one parent, from all the evidence, as a tree with no cycle.

The paper lets the first reference win. On real sites that is usually a menu or the front page.
"""

from array import array

import numpy as np

from sitemodel.page.survey import Post
from sitemodel.semantics.keywords import fold
from sitemodel.site.addresses import NOWHERE, numbers
from sitemodel.site.census import Census, Surveyed
from sitemodel.site.votes import MEMBERSHIPS, Ballots, Reason, Votes
from sitemodel.urls import is_date

_BREADCRUMB = 12.0
_BARE_BREADCRUMB = 1.0
""""Home > this story" says only that the site has no trail for its stories."""
_FLAT_BREADCRUMB = 6.0
"""Where every trail stops at the front page, the site may be flat, or the trail a mere link."""
_UP_LINK = 5.0
_NAMED_SECTION = 4.0
_LABEL = 1.5
_LABEL_OF_SECTION = 3.5
_FOLDER = 3.0
_TOP_FOLDER = 0.3
_TOP_OF_MENU = 2.8
_LINK_BACK = 0.5
_NO_EVIDENCE = -0.5
_MEMBERSHIP = 1.5
"""The least that a listing must score to count as one of a page's sections."""
_MARGIN = 0.1


class _Case(dict[int, float]):
    """The evidence for one page's parent: the sum for each candidate, and its weightiest reason."""

    def __init__(self, page: int, alive: bytes) -> None:
        self.page, self._alive = page, alive
        self.reasons: dict[int, tuple[float, int]] = {}

    def add(self, parent: int, score: float, reason: int) -> None:
        if parent not in (NOWHERE, self.page) and self._alive[parent]:
            self[parent] = self.get(parent, 0.0) + score
            self.reasons[parent] = max((score, reason), self.reasons.get(parent, (-99.0, 0)))


class Parents:
    def __init__(self, census: Census) -> None:
        self.census, self.root = census, census.addresses.root
        size = len(census.addresses.urls)
        self.parent = numbers(size, NOWHERE)
        self.reason = bytearray(size)
        self._sections = array("i")
        self._section_span = numbers(2 * size)
        ballots = self._weigh_all(Votes(census))
        self._choose(ballots)
        self.has_members = bytearray(size)
        """Whether a page is a section: it is not the root, and a live page hangs under it."""
        for page, parent in enumerate(self.parent):
            if parent not in (NOWHERE, self.root) and census.addresses.ok[page]:
                self.has_members[parent] |= self.reason[page] > Reason.BOX

    def other_sections(self, page: int) -> list[int]:
        start, end = self._section_span[2 * page : 2 * page + 2]
        return [section for section in self._sections[start:end] if section != self.parent[page]]

    def _weigh_all(self, votes: Votes) -> Ballots:
        addresses = self.census.addresses
        ballots = Ballots(len(addresses.urls), 3)
        weighed = bytearray(len(addresses.urls))
        for seen in self.census.surveys():
            if seen.address == seen.page:
                self._weigh(seen.page, seen, votes, ballots)
                weighed[seen.page] = True
        for page in addresses.distinct():
            if not weighed[page]:
                self._weigh(page, None, votes, ballots)
        return ballots

    def _weigh(self, page: int, seen: Surveyed | None, votes: Votes, ballots: Ballots) -> None:
        census, root = self.census, self.root
        if page == root:
            return
        case = _Case(page, census.addresses.ok)
        listing: list[int] = []
        for parent, score, reason in votes.listed[page]:
            member = reason in MEMBERSHIPS
            score += votes.support(parent) if member else 0.0
            case.add(parent, score, reason)
            if member and score >= _MEMBERSHIP and parent in case:
                listing.append(parent)
        for parent, score, reason in votes.nested[page]:
            case.add(parent, score, reason)
        folder = votes.folder[page]
        if folder != root:
            case.add(folder, _FOLDER, Reason.URL_PATH)
        elif root in case:
            case.add(root, _TOP_FOLDER, Reason.URL_PATH)
        if census.atop_site_menu(page):
            case.add(root, max(_TOP_OF_MENU - case.get(root, 0.0), 0.0), Reason.MENU)
        sections = [parent for parent in listing if votes.is_section(parent)]
        if seen:
            sections += self._weigh_own_claims(case, seen, votes, listing)
        self._prefer_subjects(case, votes, [*listing, *sections])
        self._prefer_subsections(case, votes, listing)
        for parent in sorted(case):
            ballots.offer(page, parent, case[parent], case.reasons[parent][1])
        self._section_span[2 * page] = len(self._sections)
        if not votes.is_section(page) or census.addresses.is_article[page]:
            self._sections.extend(sorted(set(sections) - {page}))
        self._section_span[2 * page + 1] = len(self._sections)

    def _weigh_own_claims(
        self, case: _Case, seen: Surveyed, votes: Votes, listing: list[int]
    ) -> list[int]:
        """Add what the page says of itself. Returns the sections that it states."""
        census, survey, targets = self.census, seen.survey, seen.targets
        for parent in listing:
            if census.inbound[parent] < census.many and parent in targets:
                case.add(parent, _LINK_BACK, Reason.LINK)
        case.add(seen.target(survey.up), _UP_LINK, Reason.UP_LINK)

        stated: list[int] = []
        for name in survey.sections:
            if (section := census.named.get(fold(name), NOWHERE)) not in (NOWHERE, *stated):
                case.add(section, _NAMED_SECTION - _MARGIN * len(stated), Reason.STATED_SECTION)
                stated.append(section)
        # On a listing, the labels under the title are those of its first card.
        lists = seen.is_listing or census.archive[seen.page] or census.category[seen.page]
        for label in () if lists else dict.fromkeys(targets[lead] for lead in survey.labels):
            if label in (NOWHERE, self.root) or census.archive[label]:
                continue
            if census.labelled[label] >= 2 * census.many and label not in listing:
                continue
            if votes.is_section(label) and not census.atop_site_menu(seen.page):
                case.add(label, _LABEL_OF_SECTION, Reason.STATED_SECTION)
                stated.append(label)
            elif label in case:
                case.add(label, _LABEL, Reason.STATED_SECTION)

        self._weigh_breadcrumb(case, seen, stated or [p for p in listing if census.category[p]])
        return stated

    def _weigh_breadcrumb(self, case: _Case, seen: Surveyed, sections: list[int]) -> None:
        """The last crumb decides, unless it files a story under a tag, a date or the front page."""
        census = self.census
        trail = (seen.targets[lead] for lead in seen.survey.entries(Post.BREADCRUMB))
        crumbs = [n for n in trail if n not in (NOWHERE, seen.page) and census.addresses.ok[n]]
        telling = [n for n in crumbs if n != self.root and not census.archive[n]]
        # "Reports > 2020" is a division of a section, where "Home > 2020" is only a date.
        dated = bool(crumbs) and is_date(census.addresses.urls[crumbs[-1]])
        if telling and not dated and not census.archive[seen.page]:
            case.add(telling[-1], _BREADCRUMB, Reason.BREADCRUMB)
        elif crumbs:
            score = _BREADCRUMB if census.has_deep_trails else _FLAT_BREADCRUMB
            skips = any(post.loose for post in seen.survey.posts if post.kind is Post.BREADCRUMB)
            bare = sections and not telling
            if telling or not skips:
                case.add(crumbs[-1], _BARE_BREADCRUMB if bare else score, Reason.BREADCRUMB)

    def _prefer_subjects(self, case: _Case, votes: Votes, holders: list[int]) -> None:
        """A story's category says more than the stream of all stories, unless the story objects."""
        subjects = [page for page in holders if self.census.category[page] and page in case]
        best = max((case[page] for page in subjects if votes.has_subject(page)), default=None)
        if best is not None:
            for parent, score in case.items():
                if votes.is_stream(parent) and case.reasons[parent][1] < Reason.UP_LINK:
                    case[parent] = min(score, best - _MARGIN)

    def _prefer_subsections(self, case: _Case, votes: Votes, listing: list[int]) -> None:
        """A section lists its subsections' stories too, so of the two the subsection is meant.

        Where a menu shows the page directly under the section, it is the subsection's sibling.
        """
        nested = [vote[0] for vote in votes.nested[case.page][:1]]
        for inner in listing:
            cards = case.reasons[inner][1] == Reason.LISTING and votes.is_section(inner)
            if not (cards or self.census.in_site_menu(inner) or self.census.category[inner]):
                continue
            for outer in (votes.folder[inner], *(vote[0] for vote in votes.nested[inner][:1])):
                alike = outer in listing and case.reasons[outer][1] == case.reasons[inner][1]
                if alike and outer not in nested:
                    case[inner] = max(case[inner], case[outer] + _MARGIN)

    def _choose(self, ballots: Ballots) -> None:
        """Pages choose in order of what they would lose, so a cycle breaks where it costs least."""
        pages = array("i", (p for p in self.census.addresses.distinct() if p != self.root))
        regrets = np.fromiter((_regret(ballots[page]) for page in pages), float, len(pages))
        top = array("i", range(len(self.parent)))
        for page in array("i", np.asarray(pages)[np.argsort(-regrets, kind="stable")].tobytes()):
            parent, reason = self.root, int(Reason.NO_EVIDENCE)
            for candidate, score, why in ballots[page]:
                if (score > _NO_EVIDENCE or candidate == parent) and _top(top, candidate) != page:
                    parent, reason = candidate, why
                    break
            self.parent[page], self.reason[page], top[page] = parent, reason, parent


def _regret(candidates: list[tuple[int, float, int]]) -> float:
    best, second, *_ = [score for _, score, _ in candidates] + [_NO_EVIDENCE] * 2
    return best - second


def _top(top: array[int], page: int) -> int:
    """The highest ancestor that a page has so far."""
    while top[page] != page:
        top[page] = top[top[page]]
        page = top[page]
    return page
