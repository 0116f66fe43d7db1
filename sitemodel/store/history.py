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

# An age that a card shows inside its headline. Only comparisons ignore it.
_AGE = re.compile(
    r"\b(?:\d{1,3}|an?|one) ?[a-z]{1,7}\.? (?:ago|fa|geleden|sedan|siden|sitten|temu)\b"
    r"|\bjust now\b"
    r"|\b(?:vor|hace|há|il y a) (?:\d{1,3}|eine[mr]|un[ae]?|uma?) ?"
    r"(?:se[ckg]|min|std|stunde|h\b|hora|heure)\w*\.?"
    r"|\d{1,3} ?\w{1,8} (?:назад|önce)|\d{1,3} ?(?:秒|分[钟鐘]?|小[时時]|時間|분|시간) ?[前전]"
)
_PUNCTUATION = re.compile(r"[.,:;|·•–—-]")

Wording = tuple[str, str]
"""The words of a card's headline, alone and between its kicker and byline."""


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
    wordings: dict[int, list[Wording]] = {}
    """Of each card, by the number of its placement."""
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

    _compare(listing, shown, revision)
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


def wording(card: Headline) -> Wording:
    return _words(card.title), _words(f"{card.kicker} {card.title} {card.byline}")


def same_headline(one: Wording, other: Wording) -> bool:
    """Some of a site's cards run the kicker or the byline into the headline, and some do not."""
    return f" {one[0]} " in f" {other[1]} " and f" {other[0]} " in f" {one[1]} "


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


def _compare(listing: Listing, shown: dict[str, list[Headline]], revision: Revision) -> None:
    before = {page_key(placement.url): placement for placement in listing.placements}
    earlier_wordings, listing.wordings = listing.wordings, {}
    listing.placements = []
    stayed = []
    for key, cards in shown.items():
        # A story that is on the page twice has its first card's rank and headline.
        first, old = cards[0], before.pop(key, None)
        looks = first.title, first.rank, any(card.major for card in cards), first.category
        if old:
            new = Placement(old.number, old.url, old.first_seen, *looks)
            stayed.append((old, new))
        else:
            listing.numbered += 1
            new = Placement(listing.numbered, first.url, revision.time, *looks)
            revision.changes.append(Change(Event.ENTERED, new.url, new))
        if not old or old.rank != new.rank:
            revision.ranks[new.number] = new.rank
        listing.placements.append(new)
        listing.wordings[new.number] = [wording(card) for card in cards]

    in_order = set(longest_rise([old.rank for old, _ in stayed]))
    old_blocks = {old.category for old in (*before.values(), *(old for old, _ in stayed))}
    lasting_blocks = old_blocks & {new.category for new in listing.placements} - {""}
    for position, (old, new) in enumerate(stayed):
        revision.changes += _moves(old, new, position in in_order, lasting_blocks)
        now = listing.wordings[new.number][0]
        if not any(same_headline(then, now) for then in earlier_wordings[old.number]):
            revision.changes.append(Change(Event.RETITLED, new.url, new, old.headline))
    for gone in before.values():
        closed = structs.replace(gone, last_seen=listing.seen)
        revision.changes.append(Change(Event.LEFT, gone.url, closed))


def _moves(old: Placement, new: Placement, in_order: bool, lasting: set[str]) -> Iterator[Change]:
    if old.major != new.major:
        event = Event.PROMOTED if new.major else Event.DEMOTED
        yield Change(event, new.url, new, previous_rank=old.rank)
    # The stories of a block that only got a new heading have gone nowhere.
    crossed = old.category != new.category and not lasting.isdisjoint((old.category, new.category))
    if crossed or not in_order:
        left = old.category if old.category != new.category else ""
        yield Change(Event.MOVED, new.url, new, left, old.rank)


def _words(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", _AGE.sub(" ", text.casefold())).split())


def _halved(before: int, now: int) -> bool:
    return before >= FEWEST_TO_JUDGE and now * 2 < before


def _linked(entries: Sequence[MenuEntry]) -> Iterator[MenuEntry]:
    for entry in entries:
        if entry.url:
            yield entry
        yield from _linked(entry.entries)
