"""Who is credited with an article."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from sitemodel.page import hints as h
from sitemodel.page.metadata.bylines import (
    credit_text,
    shown_authors,
    signing_agency,
    unlabelled_names,
)
from sitemodel.page.metadata.jsonld import plain, text_of
from sitemodel.page.metadata.names import AGENCIES, LABEL, Credited, is_group, names_in
from sitemodel.page.metadata.record import Metadata
from sitemodel.page.metadata.remote import remote_authors
from sitemodel.page.metadata.titles import fold, is_site_name
from sitemodel.page.metadata.zones import Zones
from sitemodel.page.scan import Scan
from sitemodel.tree import Resource
from sitemodel.urls import origin, site_of
from sitemodel.vocabulary import SCHEMA

MAX_AUTHORS = 100
_MAX_GAP = 8
_JOINT = 6
_AUTHOR_NAME = h.AUTHOR | h.NAME
_TAGS = (
    "citation_author citation_authors parsely-author sailthru.author author article:author "
    "og:article:author article:author_name dc.creator dcterms.creator byl byline authors "
    "article:byline og:author article_author"
).split()
_COAUTHOR = re.compile(r"[,&]|\s(?:and|und|et|y|e|en|og|och|i)\s")
_BREAK = re.compile(r"[\s.,'’\"/_-]+")


def find_authors(metadata: Metadata, zones: Zones) -> list[Resource]:
    site = origin(zones.scan.url)
    return [_resource(site, one) for one in _distinct(_credited(metadata, zones))[:MAX_AUTHORS]]


def _credited(metadata: Metadata, zones: Zones) -> list[Credited]:
    """The first source that names a person; failing that, the first that names anybody."""
    names = metadata.site_names
    weak: list[list[Credited]] = []
    for source in (_from_json_ld, _from_markup, _from_byline, _from_tags, _from_page_item):
        found = source(metadata, zones)
        if any(one.is_full_name for one in found):
            return found if source is _from_byline else _with_coauthors(found, metadata, zones)
        if found:
            weak.append(found)
    # Many sites credit themselves, or the account that posted the piece, whoever wrote it.
    late = unlabelled_names(zones, names, bool(weak)) or shown_authors(zones, names, zones.after)
    if not any(map(_is_agency, weak)):
        if any(one.is_full_name for one in late):
            return late
        if remote := remote_authors(zones, names):
            return remote
    others = [found for found in weak if not all(is_site_name(one.name, names) for one in found)]
    return next(filter(None, (*others, late, *weak)), None) or signing_agency(zones)


def _is_agency(found: list[Credited]) -> bool:
    return fold(found[0].name) in AGENCIES


def _with_coauthors(found: list[Credited], metadata: Metadata, zones: Zones) -> list[Credited]:
    """Many templates declare one author, however many the byline names."""
    if len(found) > 1:
        return found
    scan, name = zones.scan, found[0].name
    for runs in zones.head:
        position = scan.joined.find(name, scan.offset[runs.start], scan.offset[runs.stop])
        if position >= 0 and _has_company(scan, position, position + len(name)):
            shown = shown_authors(zones, metadata.site_names, runs)
            people = [one for one in shown if one.is_full_name]
            return people if found[0] in people else found
    return found


def _has_company(scan: Scan, start: int, end: int) -> bool:
    """Whether a name in the text is beside a conjunction, another author or a link like its own."""
    if _COAUTHOR.search(scan.joined, max(0, start - _JOINT), end + _JOINT):
        return True
    first, last = bisect_right(scan.offset, start) - 1, bisect_left(scan.offset, end)
    neighbours = (*scan.owner[max(0, first - 1) : first], *scan.owner[last : last + 1])
    if any(scan.around[element] & _AUTHOR_NAME == _AUTHOR_NAME for element in neighbours):
        return True
    own = scan.targets.get(scan.link[first], "")
    folder = own.rstrip("/").rpartition("/")[0]
    beside = (scan.targets.get(link, "") for link in scan.link[max(0, first - 1) : last + 1])
    return bool(folder) and any(url != own and url.startswith(folder) for url in beside)


def _from_json_ld(metadata: Metadata, zones: Zones) -> list[Credited]:
    article = metadata.article
    values = metadata.values(article, "author") or metadata.values(article, "creator")
    return list(_item_names(values, metadata))


def _from_page_item(metadata: Metadata, zones: Zones) -> list[Credited]:
    return list(_item_names(metadata.values(metadata.web_page, "author"), metadata))


def _item_names(values: list[object], metadata: Metadata) -> Iterator[Credited]:
    for value in values[:MAX_AUTHORS]:
        credit, types = text_of(value), []
        if isinstance(value, dict):
            types = value.get("@type", [])
            if isinstance(several := value.get("name"), list):
                credit = ", ".join(map(text_of, several[:MAX_AUTHORS]))
            credit = credit or " ".join(text_of(value.get(k)) for k in ("givenName", "familyName"))
        found = names_in(credit, metadata.site_names, declared=True)
        if "Person" in types and found and _publishes_in_person(metadata, credit):
            found = [Credited(found[0].name)]
        elif found and any(name.endswith(("Organization", "Corporation")) for name in types):
            # Some templates call every author an organisation; a list of people is not one.
            if len(found) == 1:
                found = [Credited(found[0].name, True)]
            elif is_group(credit, metadata.site_names) and not found[0].is_full_name:
                found = found if _is_agency(found[-1:]) else [Credited(credit, True)]
        yield from found


def _publishes_in_person(metadata: Metadata, name: str) -> bool:
    """A personal site bears its author's name, which then is no organisation's."""
    return any(
        isinstance(item, dict) and "Person" in item.get("@type", ()) and text_of(item) == name
        for item in metadata.values(metadata.article, "publisher")
    )


def _from_markup(metadata: Metadata, zones: Zones) -> list[Credited]:
    """Microdata and RDFa."""
    scan = zones.scan
    found: list[Credited] = []
    name_elements = zones.marked.get("name", [])
    last = len(scan.text)
    for element in zones.own_marked("author", "creator")[:MAX_AUTHORS]:
        if found and scan.start[element] > last + _MAX_GAP:
            break
        last = scan.end[element]
        inner = name_elements[
            bisect_left(name_elements, element) : bisect_left(name_elements, scan.after[element])
        ]
        kind = scan.attrs[element].get("itemtype") or scan.attrs[element].get("typeof") or ""
        for holder in inner[:MAX_AUTHORS] or [element]:
            credit = scan.attrs[holder].get("content") or credit_text(
                scan, scan.start[holder], scan.end[holder]
            )
            for one in names_in(credit, metadata.site_names, declared=bool(inner)):
                found.append(Credited(one.name, one.is_group or kind.endswith("Organization")))
    return found


def _from_byline(metadata: Metadata, zones: Zones) -> list[Credited]:
    bylines = (shown_authors(zones, metadata.site_names, runs) for runs in zones.head)
    return next(filter(None, bylines), [])


def _from_tags(metadata: Metadata, zones: Zones) -> list[Credited]:
    best: list[Credited] = []
    for tag in filter(metadata.tags.__contains__, _TAGS):
        credits = [
            plain(meta.get("content") or "")
            for meta in zones.scan.metas
            if tag in ((meta.get(key) or "").lower() for key in ("name", "property", "itemprop"))
        ]
        found = [
            one
            for credit in credits[:MAX_AUTHORS]
            for one in names_in(credit, metadata.site_names, declared=True)
        ]
        # "Harbour Post (harbourpost.test)" is the site, under whatever name.
        if len(found) == 1 and f"{site_of(zones.scan.url)})" in credits[0]:
            found = [Credited(found[0].name, True)]
        if people := [one for one in found if one.is_full_name]:
            return people
        best = best or found
    if not best and LABEL.fullmatch(metadata.tag("twitter:label1")):
        return names_in(metadata.tag("twitter:data1"), metadata.site_names, declared=True)
    return best


def _distinct(found: Iterable[Credited]) -> list[Credited]:
    by_key: dict[str, Credited] = {}
    for one in found:
        by_key.setdefault(_slug(one.name), Credited(plain(one.name), one.is_group))
    return list(by_key.values())


def _slug(name: str) -> str:
    return _BREAK.sub("-", unicodedata.normalize("NFC", plain(name)).casefold()).strip("-")


def _resource(site: str, one: Credited) -> Resource:
    kind = "Organization" if one.is_group else "Person"
    iri = f"{site}/#author-{quote(_slug(one.name), safe='')}"
    return Resource(iri, (SCHEMA + kind,), [(SCHEMA + "name", one.name)])
