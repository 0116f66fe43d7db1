"""The history as RDF resources, in the terms of `ontologies/history.ttl`."""

from collections.abc import Iterator
from datetime import UTC, datetime

from sitemodel.store.history import Change, Event, Listing, Placement, Revision
from sitemodel.tree import Iri, Resource, Time, Value
from sitemodel.vocabulary import PROV, SCHEMA, SM


def revision_parts(revision: Revision) -> Iterator[Resource]:
    """What one run learnt about one listing. None of these statements ever changes."""
    page, stamp = revision.page, _stamp(revision.time)
    placements = _placement_prefix(page, revision.opened)
    when: list[tuple[str, Value]] = [(PROV + "atTime", _time(revision.time))]
    context = [*when, (SM + "listing", Iri(page)), (PROV + "wasGeneratedBy", Iri(revision.run))]
    for number, change in enumerate(revision.changes, 1):
        facts = [*_change_properties(change, placements), *context]
        yield Resource(f"{page}#change-{stamp}-{number}", (SM + "Change",), facts)
        if change.placement and change.placement.last_seen:
            yield _placement(placements, page, change.placement, change.placement.last_seen, False)
    for number, rank in revision.ranks.items():
        placement = f"{placements}{number}"
        facts = [(SM + "placement", Iri(placement)), (SM + "rank", rank), *when]
        yield Resource(f"{placement}-{stamp}", (SM + "Standing",), facts)


def open_placements(listing: Listing) -> Iterator[Resource]:
    """The stories on a listing now. Later runs describe these afresh."""
    placements = _placement_prefix(listing.url, listing.opened)
    for placement in listing.placements:
        yield _placement(placements, listing.url, placement, listing.seen, True)


def _placement(
    prefix: str, page: str, placement: Placement, last_seen: datetime, current: bool
) -> Resource:
    properties: list[tuple[str, Value]] = [
        (SM + "listing", Iri(page)),
        (SM + "story", Iri(placement.url)),
        (SM + "firstSeen", _time(placement.first_seen)),
        (SM + "lastSeen", _time(last_seen)),
        (SM + "current", current),
        *_appearance(placement),
    ]
    return Resource(f"{prefix}{placement.number}", (SM + "Placement",), properties)


def _appearance(placement: Placement) -> Iterator[tuple[str, Value]]:
    yield SCHEMA + "headline", placement.headline
    yield SM + "rank", placement.rank
    yield SM + "major", placement.major
    if placement.category:
        yield SM + "blockName", placement.category


def _change_properties(change: Change, placements: str) -> Iterator[tuple[str, Value]]:
    yield SM + "event", change.event.value
    if change.placement:
        yield SM + "story", Iri(change.url)
        yield SM + "placement", Iri(f"{placements}{change.placement.number}")
        yield from _appearance(change.placement)
    elif change.event is Event.FLAGGED:
        yield SM + "reason", change.note
    else:
        yield SM + "sectionPage", Iri(change.url)
        yield SCHEMA + "name", change.note
    if change.previous:
        retitled = change.event is Event.RETITLED
        yield SM + ("previousHeadline" if retitled else "previousBlockName"), change.previous
    if change.previous_rank:
        yield SM + "previousRank", change.previous_rank


def _placement_prefix(page: str, opened: datetime) -> str:
    return f"{page}#placement-{_stamp(opened)}-"


def _stamp(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y%m%dT%H%M%S.%f}Z"


def _time(time: datetime) -> Time:
    return Time(time.astimezone(UTC).isoformat())
