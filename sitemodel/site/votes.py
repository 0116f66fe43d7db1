"""Evidence from above: what listings, contents and menus say of the pages that they link to.

Scores are points on one scale, which `parents.py` adds to. A page's own listing is worth about
4, and a bare link well under 1.
"""

import re
from array import array
from collections import Counter
from enum import IntEnum
from math import log

from sitemodel.page.survey import HERE, MEMBER_POSTS, TOP, GuidePost, Post
from sitemodel.site.addresses import NOWHERE, numbers
from sitemodel.site.census import Census, Surveyed
from sitemodel.urls import page_key, series_of


class Reason(IntEnum):
    """Why a page has its parent. In lower case, with spaces, these are written to the model."""

    NO_EVIDENCE = 0
    LINK = 1
    BOX = 2
    INDEX = 3
    LISTING = 4
    CONTENTS = 5
    MENU = 6
    NESTING = 7
    URL_PATH = 8
    STATED_SECTION = 9
    UP_LINK = 10
    BREADCRUMB = 11
    READING_ORDER = 12


MEMBERSHIPS = (Reason.LISTING, Reason.CONTENTS, Reason.INDEX)
_LISTED = {
    Post.CONTENTS: (4.0, Reason.CONTENTS),
    Post.LISTING: (4.0, Reason.LISTING),
    Post.INDEX: (3.0, Reason.INDEX),
    Post.MENU: (1.5, Reason.MENU),
    Post.BOX: (1.0, Reason.BOX),
}
_NESTED = {Post.MENU: 5.0, Post.CONTENTS: 5.0, Post.LISTING: 3.0, Post.BOX: 2.0}
_UNDER_HEADING = 2.0
_LINK = 0.5
_LINK_FROM_ROOT = 0.8
_GATHERS, _MANY_UNLISTED = 0.2, 10
"""Pages that no list holds belong rather to a page that links to many of them."""
_OPENS_WITH_NEXT = 3.0
"""A list that begins with the page that is read next is the page's own table of contents."""
_TEASERS = 1.0
"""A page presents the pages that it quotes from, however little room they take."""
_SECTION = 2.0
_CATCH_ALL = re.compile(r"/(?:uncategori[sz]ed|non-classe|sin-categoria|misc|featured|all)(?:/|$)")
"""A section that says nothing of its stories' subject yields to one that does."""
_ARCHIVE = -3.0
_MARKED_TAG = -1.0
_FILED_SHARE = 0.5
"""Some sites mark their categories as tags too. The mark counts where unmarked categories hold
this much of the articles."""
_RELATED = -2.0
"""Cards on an article's page are related reading."""
_SUPPORT = 1.5
_STORY = -3.0
"""An article that a section lists is a story. The stories that it lists are not its own."""
_LOOSE = -2.0
_AMONG_LOOSE = -1.5
"""A list whose other entries point into pages is a list of references."""
_TOP_OF_MENU = -3.0
_PER_LOG_SIZE = -0.35
"""Of two listings that hold a page, the narrower says more."""
_PER_LOG_SHARE = 0.5
"""A page exists for a list that fills it, and only mentions the pages of a small one."""
_FULL_SHARE = 20
_MOSTLY = 50
_MAX_DIVISIONS = 40
"""A folder with more pages than this holds items, not subsections."""
_STREAM_SHARE = 0.7
_STAND_IN_SHARE = 0.5
_OTHER_FOLDER = -1.0
_PER_LOG_SHARING = -0.3
"""A list of pages that many others list too is a "see also"."""
_PER_LOG_REPETITION = -0.7


def _prominence(seen: Surveyed, post: GuidePost) -> float:
    """A page that is mostly lists vouches for each of them, small as it may be."""
    share = max(post.share, seen.list_share if seen.list_share >= _MOSTLY else 0)
    return _PER_LOG_SHARE * log(min(share + 0.5, _FULL_SHARE) / _FULL_SHARE)


class Ballots:
    """The few best candidates for each page's parent, in flat arrays."""

    def __init__(self, pages: int, slots: int) -> None:
        self._slots = slots
        self._parents = numbers(pages * slots, NOWHERE)
        self._scores = array("d", [-99.0]) * (pages * slots)
        self._reasons = bytearray(pages * slots)

    def offer(self, page: int, parent: int, score: float, reason: int) -> None:
        scores, parents = self._scores, self._parents
        first = page * self._slots
        slot = first + self._slots - 1
        if score <= scores[slot] or page == parent:
            return
        if parent in (held := parents[first:slot]):
            slot = first + held.index(parent)
            if score <= scores[slot]:
                return
        while slot > first and scores[slot - 1] < score:
            parents[slot], scores[slot] = parents[slot - 1], scores[slot - 1]
            self._reasons[slot] = self._reasons[slot - 1]
            slot -= 1
        parents[slot], scores[slot], self._reasons[slot] = parent, score, reason

    def __getitem__(self, page: int) -> list[tuple[int, float, int]]:
        """Parent, score and reason, the best first."""
        first = page * self._slots
        parents = self._parents[first : first + self._slots]
        stop = first + self._slots - parents.count(NOWHERE)
        return list(zip(parents, self._scores[first:stop], self._reasons[first:stop], strict=False))


class Votes:
    def __init__(self, census: Census) -> None:
        self.census = census
        size = len(census.addresses.urls)
        self.listed = Ballots(size, 5)
        """The pages that link to each."""
        self.nested = Ballots(size, 2)
        """The entries that each stands under, in menus and contents on any page."""
        self.folder = numbers(size, NOWHERE)
        """The nearest page above each by address."""
        for page in census.addresses.distinct():
            self.folder[page] = self._nearest_folder(page)
        self._find_stand_ins()
        self._crowd = numbers(size)
        for folder in self.folder:
            self._crowd[folder] += folder != NOWHERE
        self._articles = sum(census.addresses.is_article[p] for p in census.addresses.distinct())
        filed = (census.members[p] for p in range(size) if self._is_plain_category(p))
        self._marks_tags = sum(filed) >= _FILED_SHARE * self._articles
        self._common = bytes(
            census.inbound[page] >= 2 * census.many or self._is_hub(page) for page in range(size)
        )
        """Pages that are linked from everywhere, so that a bare link to one says nothing."""
        self._counted: set[int] = set()
        for seen in census.surveys():
            self._vote(seen)
        self._wins = numbers(size)
        self._is_story = bytearray(size)
        is_article = census.addresses.is_article
        for page in census.addresses.distinct():
            ballot = self.listed[page]
            for parent, _, reason in ballot[:1]:
                self._wins[parent] += reason in MEMBERSHIPS
            self._is_story[page] = is_article[page] and any(
                reason == Reason.LISTING and not is_article[parent] and self.is_section(parent)
                for parent, _, reason in ballot
            )

    def support(self, page: int) -> float:
        """Siblings stay together: a list that wins most of its members should win the rest."""
        if self._is_story[page]:
            return _STORY
        return _SUPPORT * self._wins[page] / (self.census.members[page] + 2)

    def is_section(self, page: int) -> bool:
        """Whether the site presents a page as one of its divisions, or as part of one."""
        census = self.census
        if page == census.addresses.root or census.archive[page]:
            return False
        if census.category[page] or census.in_site_menu(page):
            return True
        folder = self.folder[page]
        divides = folder not in (NOWHERE, census.addresses.root) and census.in_site_menu(folder)
        return (
            divides
            and self._crowd[folder] <= _MAX_DIVISIONS
            and not census.addresses.is_article[page]
        )

    def has_subject(self, section: int) -> bool:
        return not _CATCH_ALL.search(self.census.addresses.urls[section])

    def is_stream(self, page: int) -> bool:
        """Whether a page holds most of the site's articles, on any subject, as "Blog" does."""
        held = max(self.census.members[page], self._crowd[page])
        return held >= _STREAM_SHARE * self._articles > 0 and not self.census.category[page]

    def _find_stand_ins(self) -> None:
        """Where a directory is not itself a page, the page in it that lists the rest stands in."""
        census, addresses = self.census, self.census.addresses
        directory = census.directory
        listers = [page for page in addresses.distinct() if census.neighbours[page]]
        wanted = {directory[page] for page in listers}
        sizes = Counter(directory[p] for p in addresses.distinct() if directory[p] in wanted)
        listers = [
            page
            for page in listers
            if census.neighbours[page] >= max(_STAND_IN_SHARE * (sizes[directory[page]] - 1), 2)
            and not self._is_hub(page)
        ]
        rivals = Counter(directory[page] for page in listers)
        heads: dict[int, int] = {}
        for page in sorted(listers, key=lambda n: census.inbound[n] + census.neighbours[n]):
            own = addresses.by_key(page_key(addresses.urls[page]).rpartition("/")[0])
            # Where most pages list the rest, they are siblings that show one another.
            alone = rivals[directory[page]] <= max(1, sizes[directory[page]] / 3)
            if alone and (own == NOWHERE or not addresses.ok[own]):
                heads[directory[page]] = page
        for page in addresses.distinct() if heads else ():
            if (head := heads.get(directory[page], page)) != page:
                self.folder[page] = head

    def _nearest_folder(self, page: int) -> int:
        addresses = self.census.addresses
        url = addresses.urls[page]
        series = series_of(url)
        if series.explicit and (first := addresses.by_key(series.key)) not in (NOWHERE, page):
            return first
        key, query, _ = page_key(url).partition("?")
        if not query:
            key = key.rpartition("/")[0]
        while key:
            for spelling in (key, key + ".html") if url.endswith(".html") else (key,):
                found = addresses.by_key(spelling)
                # A story's date is in its address, but the archive is not its section.
                usable = found not in (NOWHERE, page) and addresses.ok[found]
                if usable and (self.census.archive[page] or not self.census.archive[found]):
                    return found
            key = key.rpartition("/")[0]
        return NOWHERE

    def _vote(self, seen: Surveyed) -> None:
        census, page = self.census, seen.page
        is_root = page == census.addresses.root
        standing = _ARCHIVE if census.archive[page] else _SECTION if self.is_section(page) else 0.0
        if standing > 0 and not self.has_subject(page):
            standing /= 4
        if census.tagged[page] and self._marks_tags and not census.in_site_menu(page):
            standing = min(standing, _MARKED_TAG)
        navigational = {HERE}
        for post in seen.survey.posts:
            if post.kind is Post.PAGINATION:
                continue  # what did not fold is a page of its own, and this is a link to it
            if post.kind not in _LISTED:
                navigational.update(post.entries)
            elif is_root or not census.is_site_wide(post):
                self._vote_for_members(seen, post, standing)
                self._vote_for_nesting(seen, post)
            elif post.above and (post.fingerprint not in self._counted or HERE in post.above):
                self._counted.add(post.fingerprint)
                self._vote_for_nesting(seen, post)
        score = _LINK_FROM_ROOT if is_root else _LINK + min(standing, standing / 10)
        score -= len(seen.targets) / 10_000
        if not is_root:
            listers = census.listers
            unlisted = sum([not listers[n] for n in seen.targets[:TOP] if n != NOWHERE])
            score += _GATHERS * unlisted / (unlisted + _MANY_UNLISTED)
        common, offer, link = self._common, self.listed.offer, Reason.LINK
        for lead, target in enumerate(seen.targets[:TOP]):
            if target != NOWHERE and (is_root or not (common[target] or lead in navigational)):
                offer(target, page, score, link)

    def _are_peers(self, page: int, other: int) -> bool:
        """Whether two pages lie side by side in a folder, as a product and its like do."""
        directory = self.census.directory
        return directory[page] == directory[other] != 0 and self.folder[other] != page

    def _is_plain_category(self, page: int) -> bool:
        return bool(self.census.category[page] and not self.census.tagged[page])

    def _is_hub(self, page: int) -> bool:
        """Stories link to their tags and categories, which are not therefore part of them."""
        return bool(self.census.archive[page] or self.census.category[page])

    def _vote_for_members(self, seen: Surveyed, post: GuidePost, standing: float) -> None:
        census, page, targets = self.census, seen.page, seen.targets
        entries = [
            (entry, targets[entry])
            for entry, above in post.nesting()
            if targets[above] == NOWHERE and targets[entry] != NOWHERE
        ]
        if not entries:
            return
        score, reason = _LISTED[post.kind]
        is_article = census.addresses.is_article[page]
        if post.kind not in MEMBER_POSTS or census.is_site_wide(post):
            if HERE in post.entries:
                return
            steps = (seen.survey.previous, seen.survey.next)
            entries = [entry for entry in entries if entry[0] not in steps]
            score = min(score, _LISTED[Post.MENU][0]) + min(standing, standing / 3)
        elif HERE in post.entries and len(post.entries) > 1 and page != census.addresses.root:
            # A list that holds the page itself holds its siblings.
            score = _LISTED[Post.BOX][0]
        else:
            sharing = sum(log(census.listers[target] or 1) for _, target in entries) / len(entries)
            score += _PER_LOG_SHARING * sharing
            # Not every page in a menu is a section. Its cards show that it is, more than a list.
            bare = standing > 0 and post.kind is not Post.LISTING and not census.category[page]
            score += (0.0 if is_article else standing / 2) if bare else standing
            score += _PER_LOG_SIZE * log(census.members[page] or 1)
            lead, first = entries[0]
            follows = first == seen.target(seen.survey.next) or census.previous[first] == page
            if follows and lead not in post.loose:
                score += _OPENS_WITH_NEXT + _prominence(seen, post) / 2
            else:
                score += _TEASERS if post.teases else _prominence(seen, post)
                if post.kind is Post.CONTENTS:
                    score += _AMONG_LOOSE * len(post.loose) / len(post.entries)
                peers = not standing and self._are_peers(page, entries[0][1])
                score += _RELATED if post.kind is Post.LISTING and (is_article or peers) else 0.0
        if page != census.addresses.root:
            score += _PER_LOG_REPETITION * log(census.repetitions(post))
        loose = set(post.loose)
        heads_folder = 2 * self._crowd[page] > census.members[page] and not census.category[page]
        for entry, target in entries:
            points = score + (_LOOSE if entry in loose else 0.0)
            if self.folder[target] != page and page != census.addresses.root:
                if (is_article and self.folder[target] != self.folder[page]) or heads_folder:
                    points += _OTHER_FOLDER
                if census.atop_site_menu(target):
                    points += _TOP_OF_MENU
                if self._is_hub(target) and (is_article or post.kind is not Post.CONTENTS):
                    continue
            self.listed.offer(target, page, points, reason)

    def _vote_for_nesting(self, seen: Surveyed, post: GuidePost) -> None:
        targets, is_article = seen.targets, self.census.addresses.is_article
        heading = targets[post.heading]
        if post.kind not in _NESTED or (not post.above and heading == NOWHERE):
            return
        loose = set(post.loose)
        for entry, above in post.nesting():
            parent, score = targets[above], _NESTED[post.kind]
            if parent == NOWHERE:
                parent, score = heading, _UNDER_HEADING
            if NOWHERE in (parent, targets[entry]) or not self.census.addresses.ok[parent]:
                continue
            if post.kind is Post.LISTING and is_article[parent]:
                continue
            if self.census.archive[parent] and not self.census.archive[targets[entry]]:
                score += _ARCHIVE
            if post.kind is not Post.MENU:
                score += _prominence(seen, post) + _TOP_OF_MENU * self.census.atop_site_menu(
                    targets[entry]
                )
            score += _LOOSE * ((entry in loose) + (above in loose))
            self.nested.offer(targets[entry], parent, score, Reason.NESTING)
