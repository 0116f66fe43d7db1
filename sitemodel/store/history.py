"""What changed on a listing from one sighting to the next."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import StrEnum

from msgspec import Struct, structs

from sitemodel.semantics.views import Headline, MenuEntry
from sitemodel.urls import page_key

FEWEST_TO_JUDGE = 4
"""A listing or menu shorter than this may halve without raising suspicion."""
SUDDEN_LOSS = "most headlines are gone"
NO_HEADLINES = "no headlines"

# An age that a card shows inside its headline or heading. Only comparisons ignore it.
_AGE = re.compile(
    r"\b(?:\d+|an?|one) ?[a-z]{1,7}\.? (?:ago|fa|geleden|sedan|siden|sitten|temu)\b|\bjust now\b"
    r"|\b(?:vor|hace|há|il y a) (?:\d+|eine[mr]|un[ae]?|uma?) ?"
    r"(?:se[ckg]|min|std|stunde|h\b|hora|heure)\w*\.?"
    r"|\d+ ?\w{1,8} (?:назад|önce)|\d+ ?(?:秒|分[钟鐘]?|小[时時]|時間|분|시간) ?[前전]"
)


class Event(StrEnum):
    ENTERED = "entered"
    LEFT = "left"
    PROMOTED = "promoted"
    DEMOTED = "demoted"
    MOVED = "moved"
    RETITLED = "retitled"
    SECTION_ADDED = "section-added"
    SECTION_REMOVED = "section-removed"
    FLAGGED = "flagged"


class Placement(Struct, omit_defaults=True):
    """One unbroken stay of a story on a listing."""

    number: int
    url: str
    first_seen: datetime
    headline: str
    rank: int
    major: bool = False
    category: str = ""
    last_seen: datetime | None = None
    """Set when it leaves. Until then it is `Listing.seen`."""


class Change(Struct, omit_defaults=True):
    event: Event
    url: str
    placement: Placement | None = None
    previous: str = ""
    """The headline before a retitling, or the block before a move to another."""
    previous_rank: int = 0
    note: str = ""
    """A section's name, or the cause of a flag."""


class Revision(Struct, omit_defaults=True):
    """All that one run found changed on one listing. The history is a log of these."""

    page: str
    opened: datetime
    """When the listing's history began. With a placement's number, this names the placement."""
    run: str
    time: datetime
    changes: list[Change] = []
    ranks: dict[int, int] = {}
    """The new rank of each placement that has one, even if others merely pushed it down."""


class Listing(Struct, omit_defaults=True):
    """A page of headlines as it was last believed."""

    url: str
    opened: datetime
    seen: datetime
    checked: datetime
    """When it was last requested, whatever came of that."""
    numbered: int = 0
    placements: list[Placement] = []
    alarm: str = ""
    """What was wrong at the last request. A lasting fault is flagged only once."""
    sections: dict[str, str] = {}
    """On the front page, the name of each address in the menu."""
    menu_doubted: bool = False


def note_failure(listing: Listing, cause: str, revision: Revision) -> None:
    if cause != listing.alarm:
        revision.changes.append(Change(Event.FLAGGED, listing.url, note=cause))
    listing.alarm = cause


def note_headlines(listing: Listing, headlines: Sequence[Headline], revision: Revision) -> None:
    """Bring the listing up to date. A sudden loss is believed only when it is seen twice."""
    shown: dict[str, list[Headline]] = {}
    for headline in headlines:
        shown.setdefault(page_key(headline.url), []).append(headline)
    if listing.placements and not shown:
        return note_failure(listing, NO_HEADLINES, revision)
    if _halved(len(listing.placements), len(shown)) and listing.alarm != SUDDEN_LOSS:
        return note_failure(listing, SUDDEN_LOSS, revision)

    before = {page_key(placement.url): placement for placement in listing.placements}
    stayed = [before[key] for key in shown if key in before]
    in_order = {stayed[i].number for i in longest_rise([each.rank for each in stayed])}
    listing.placements = []
    for key, cards in shown.items():
        old = before.pop(key, None)
        if old is None:
            listing.numbered += 1
            new = _placement(listing.numbered, revision.time, cards)
            revision.changes.append(Change(Event.ENTERED, new.url, new))
        else:
            new = _placement(old.number, old.first_seen, cards, old)
            revision.changes += _differences(old, new, old.number in in_order)
        if old is None or old.rank != new.rank:
            revision.ranks[new.number] = new.rank
        listing.placements.append(new)
    for gone in before.values():
        closed = structs.replace(gone, last_seen=listing.seen)
        revision.changes.append(Change(Event.LEFT, gone.url, closed))
    listing.seen, listing.alarm = revision.time, ""
    return None


def note_menu(listing: Listing, menu: Sequence[MenuEntry], revision: Revision) -> None:
    """Sections follow the same rule as headlines: an empty menu removes none."""
    shown: dict[str, MenuEntry] = {}
    for entry in _linked(menu):
        shown.setdefault(page_key(entry.url), entry)
    before = {page_key(url): (url, name) for url, name in listing.sections.items()}
    if not shown:
        return
    listing.menu_doubted = _halved(len(before), len(shown)) and not listing.menu_doubted
    if listing.menu_doubted:
        return
    for key, entry in shown.items():
        if not before.pop(key, None):
            revision.changes.append(Change(Event.SECTION_ADDED, entry.url, note=entry.name))
    for url, name in before.values():
        revision.changes.append(Change(Event.SECTION_REMOVED, url, note=name))
    listing.sections = {entry.url: entry.name for entry in shown.values()}


def longest_rise(ranks: Sequence[int]) -> list[int]:
    """The positions of a longest rising subsequence: the stories that need not have moved.

    Of two that swapped places, the one that went up is left out.

    >>> longest_rise([1, 3, 2, 4])
    [0, 2, 3]
    """
    ends: list[int] = []
    before = []
    for position, rank in enumerate(ranks):
        length = bisect_left(ends, rank, key=ranks.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [position]
    chain = ends[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return chain[::-1]


def _placement(
    number: int, first_seen: datetime, cards: list[Headline], old: Placement | None = None
) -> Placement:
    """A story that is on a page twice has its best rank, and a headline that stays if it can."""
    first = cards[0]
    same = (card for card in cards if old and _same_words(card.title, old.headline))
    title, major = next(same, first).title, any(card.major for card in cards)
    url = old.url if old else first.url
    return Placement(number, url, first_seen, title, first.rank, major, first.category)


def _differences(old: Placement, new: Placement, in_order: bool) -> Iterator[Change]:
    if old.major != new.major:
        event = Event.PROMOTED if new.major else Event.DEMOTED
        yield Change(event, new.url, new, previous_rank=old.rank)
    same_block = _same_words(old.category, new.category)
    if not (in_order and same_block):
        yield Change(Event.MOVED, new.url, new, "" if same_block else old.category, old.rank)
    if not _same_words(old.headline, new.headline):
        yield Change(Event.RETITLED, new.url, new, old.headline)


def _same_words(one: str, other: str) -> bool:
    return one == other or _timeless(one) == _timeless(other)


def _timeless(text: str) -> list[str]:
    return _AGE.sub(" ", text.casefold()).split()


def _halved(before: int, now: int) -> bool:
    return before >= FEWEST_TO_JUDGE and now * 2 < before


def _linked(entries: Sequence[MenuEntry]) -> Iterator[MenuEntry]:
    for entry in entries:
        if entry.url:
            yield entry
        yield from _linked(entry.entries)
