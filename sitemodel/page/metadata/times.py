"""When an article was published and last changed."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.dates import find_times, parse_time
from sitemodel.page.metadata.jsonld import text_of
from sitemodel.page.metadata.record import Metadata
from sitemodel.page.metadata.remote import labelled_lines
from sitemodel.page.metadata.zones import Zones
from sitemodel.tree import Time
from sitemodel.urls import path_of

_PUBLISHED_TAGS = (
    "article:published_time og:article:published_time og:published_time datepublished "
    "article:published article.published parsely-pub-date citation_publication_date citation_date "
    "dc.date.issued dcterms.issued pubdate publishdate publish-date publish_date published_time "
    "publication_date published-date published_at sailthru.date "
    "og:pubdate"
).split()
# These may as well tell when the file was made or last touched, so the visible page goes first.
_VAGUE_TAGS = "date dc.date dcterms.date dcterms.created dc.date.created datecreated".split()
_MODIFIED_TAGS = (
    "article:modified_time og:article:modified_time og:updated_time datemodified article:modified "
    "article.updated dcterms.modified dc.date.modified lastmod"
).split()
_CHANGED = re.compile(
    r"updat|modifi|revis|reviewed|edited|aktualis|geändert|actualiz|atualiz|mis à jour|mise à jour"
    r"|aggiorn|bijgewerkt|oppdat|uppdat|opdat|päivit|aktualiz|güncel|обновл|оновл|更新|수정|अपडेट"
    r"|تحديث|עודכן|cập nhật|diperbarui"
)
_FIRST_PUBLISHED = re.compile(
    r"publi|original|posted|created|written|veröffentl|erstellt|pubbli|gepubl|опубл|yayın|发布|發布|公開|配信"
    r"|입력|등록|प्रकाशित|نشر|פורסם|\bdate\b|\bdatum\b|\bfecha\b"
)
_TIME_LABEL = re.compile(
    r"(?:(?:this )?page |first |originally |last |date ){0,2}"
    r"(?:published|posted|updated|modified)\b"
    r"|(?:zuletzt )?(?:veröffentlicht|aktualisiert)|publié|mis à jour|publicado|actualizado"
    r"|atualizado|pubblicato|aggiornato|gepubliceerd|опубликовано|发布时间|公開日|更新日",
    re.IGNORECASE,
)
_PUBLISHED_NAME = re.compile(
    r"publish|pub.?(?:date|time)|(?:post|release).?(?:date|time)|date.release"
)
_ADDRESS_DATE = re.compile(r"(?<=[/_-])((?:19|20)\d\d)([/-]?)([01]\d)\2([0-3]\d)(?=[/_.-]|$)")
_ADDRESS_MONTH = re.compile(r"/((?:19|20)\d\d)/([a-z]{3,9})/([0-3]?\d)/", re.IGNORECASE)
_BYLINE_WORDS = frozenset(
    "by on at in and min mins minute minutes read am pm a.m. p.m. von und um par et le à por y de "
    "el di e van".split()
)
_MAX_LINE = 200
_MAX_HEAD = 800
_MASTHEAD_RUNS = 10
_LABEL_LENGTH = 30
_MAX_OTHER_WORDS = 8

Dated = tuple[Time, bool]
"""A time, and whether it is that of a change."""


def article_times(metadata: Metadata, zones: Zones, language: str) -> dict[str, Time]:
    """Under "published" and "modified", where the page gives them."""
    published = _declared(metadata, "datePublished", _PUBLISHED_TAGS, language)
    modified = _declared(metadata, "dateModified", _MODIFIED_TAGS, language)
    if published:
        published = _corrected(zones, language, published, modified)
    else:
        published = _marked(zones, language, "datepublished", "issued", "datecreated", "created")
        modified = modified or _marked(zones, language, "datemodified", "modified")
    if not published or not modified:
        for time, is_change in _shown(zones, language, only_changes=bool(published)):
            if is_change:
                modified = modified or time
            else:
                published = published or time
            if published and modified:
                break
    published = published or _declared(metadata, "dateCreated", _VAGUE_TAGS, language)
    published = published or _loosely_tagged(metadata, language)
    published = published or _in_address(metadata.canonical or zones.scan.url)
    if not published and not modified:
        published, modified = _remote(zones, language)
    times = {"published": published, "modified": modified}
    return {name: time for name, time in times.items() if time}


def _declared(metadata: Metadata, key: str, tags: list[str], language: str) -> Time | None:
    values = [item[key] for item in (metadata.article, metadata.web_page) if key in item]
    written = [str(value) if type(value) is int else text_of(value) for value in values]
    written[bool(metadata.article) : 0] = [metadata.tags[t] for t in tags if t in metadata.tags]
    return _fullest(parse_time(text, language) for text in dict.fromkeys(written))


def _corrected(zones: Zones, language: str, declared: Time, modified: Time | None) -> Time:
    """What the dateline knows better: the page's own offset, or the first day of publication."""
    scan = zones.scan
    if declared.value.endswith(("Z", "+00:00")):
        for element in zones.elements(zones.below):
            written = scan.tag[element] == "time" and scan.attrs[element].get("datetime")
            if written and (time := parse_time(written)) and _is_local_form(time, declared):
                declared = time
                break
    # A site that is built anew may declare the day of the build for both times.
    if modified and _days_between(declared, modified) <= 0:
        runs = range(zones.below.start, min(zones.below.stop, zones.start))
        shown = _shown_in(zones, zones.below, language, runs)
        firsts = [time for time, is_change in shown if not is_change]
        if firsts and all(_is_well_before(time, declared) for time in firsts):
            return firsts[0]
    return declared


def _is_well_before(shown: Time, declared: Time) -> bool:
    """By more than a time zone, or a day and month read in the wrong order, could explain."""
    year, month, day = shown.value[:10].split("-")
    return _days_between(shown, declared) > 1 and f"{year}-{day}-{month}" != declared.value[:10]


def _days_between(earlier: Time, later: Time) -> int:
    return (date.fromisoformat(later.value[:10]) - date.fromisoformat(earlier.value[:10])).days


def _remote(zones: Zones, language: str) -> tuple[Time | None, Time | None]:
    """The first and the latest version's times, where the page labels just one of each."""
    scan = zones.scan
    found: dict[bool, dict[str, Time]] = {False: {}, True: {}}
    for run, stop in labelled_lines(zones, _TIME_LABEL):
        for time, before, _ in find_times(" ".join(scan.text[run:stop]), language):
            if len(before) <= 2 * _LABEL_LENGTH:
                found[_says_changed(before)].setdefault(time.value[:10], time)
    first, last = (next(iter(days.values())) if len(days) == 1 else None for days in found.values())
    return first, last


def _loosely_tagged(metadata: Metadata, language: str) -> Time | None:
    """From any meta tag whose name speaks of publishing."""
    names = [n for n in metadata.tags if _PUBLISHED_NAME.search(n) and not _CHANGED.search(n)]
    return _fullest(parse_time(metadata.tags[name], language) for name in names)


def _fullest(times: Iterable[Time | None]) -> Time | None:
    """The first, or a later spelling of it that adds the hour or the page's own offset."""
    best = None
    for time in filter(None, times):
        if not best or time.value.startswith(best.value) or _is_local_form(time, best):
            best = time
        if best.value[-6] in "+-" and "T" in best.value and not best.value.endswith("+00:00"):
            break
    return best


def _is_local_form(time: Time, other: Time) -> bool:
    one, two = datetime.fromisoformat(time.value), datetime.fromisoformat(other.value)
    return bool(one.utcoffset() and two.tzinfo) and abs((one - two).total_seconds()) < 60


def _marked(zones: Zones, language: str, *properties: str) -> Time | None:
    elements = zones.own_marked(*properties)
    return next(filter(None, (_time_of(zones, element, language) for element in elements)), None)


def _time_of(zones: Zones, element: int, language: str) -> Time | None:
    attrs = zones.scan.attrs[element]
    written = attrs.get("datetime") or attrs.get("content") or attrs.get("title") or ""
    return parse_time(written, language) or parse_time(zones.scan.text_of(element), language)


def _shown(zones: Zones, language: str, only_changes: bool) -> Iterator[Dated]:
    """The times around the article, the likeliest first."""
    if only_changes:
        runs = zones.below
        if _CHANGED.search(zones.scan.text_between(runs.start, runs.stop)[:_MAX_HEAD].lower()):
            yield from _shown_in(zones, runs, language)
        return
    for runs in (*zones.head, zones.after):
        found = list(_shown_in(zones, runs, language))
        yield from found
        if not all(is_change for _, is_change in found):
            return


def _shown_in(
    zones: Zones, runs: range, language: str, part: range | None = None
) -> Iterator[Dated]:
    """The times in one of the zones, or in a part of it."""
    scan = zones.scan
    part = runs if part is None else part
    found: list[tuple[int, Dated]] = []
    for element in zones.elements(part):
        attrs = scan.attrs[element]
        stamped = "datetime" in attrs or ("title" in attrs and scan.hints[element] & h.DATE)
        if stamped and zones.is_own(element) and (time := _time_of(zones, element, language)):
            run = scan.start[element]
            if not _is_elsewhere(zones, run, runs):
                found.append((run, (time, _stamps_change(zones, element))))
    for start, end in zones.lines(part, _MAX_LINE):
        text = " ".join(scan.text[start:end])
        for time, before, after in find_times(text, language):
            label = before or _label_above(zones, start)
            if _is_dateline(zones, start, end, runs, before, after):
                known = any(other.value[:10] == time.value[:10] for _, (other, _) in found)
                if not known or (_says_changed(label) and "T" in time.value):
                    found.append((end, (time, _says_changed(label))))
    return (dated for _, dated in sorted(found, key=lambda pair: pair[0]))


def _stamps_change(zones: Zones, element: int) -> bool:
    scan, run = zones.scan, zones.scan.start[element]
    before = scan.text_between(scan.lines[scan.line_of(run)], run) or _label_above(zones, run)
    label = before + " " + scan.text_of(element)[:_LABEL_LENGTH].partition("20")[0]
    if _CHANGED.search(label.lower()) or _FIRST_PUBLISHED.search(label.lower()):
        return _says_changed(label)
    names = f"{scan.attrs[element].get('class')} {scan.attrs[element].get('itemprop')}".lower()
    return bool(_CHANGED.search(names)) and not re.search("publi|entry-date", names)


def _label_above(zones: Zones, run: int) -> str:
    text = zones.scan.text[run - 1] if run else ""
    return text if len(text) <= _LABEL_LENGTH and not re.search(r"\d", text) else ""


def _says_changed(before: str) -> bool:
    label = before.lower()[-2 * _LABEL_LENGTH :]
    changed = _CHANGED.search(label)
    return bool(changed and not _FIRST_PUBLISHED.search(label, changed.end() + 4))


def _is_dateline(zones: Zones, start: int, end: int, runs: range, before: str, after: str) -> bool:
    """Whether a line dates the article, rather than telling of some day."""
    scan = zones.scan
    owner = scan.owner[end - 1]
    if _is_elsewhere(zones, start, runs) and _is_elsewhere(zones, end - 1, runs):
        return False
    label = before[-_LABEL_LENGTH:].lower()
    if _FIRST_PUBLISHED.search(label) or _CHANGED.search(label):
        return len(before.split()) <= 2 * _MAX_OTHER_WORDS
    named = zones.hints(owner) | zones.hints(scan.owner[start])
    if named & (h.DATE | h.META | h.AUTHOR) or scan.flags[owner] & f.TIME:
        return True
    words = f"{before} {after}".split()
    prose = [word for word in words if word.islower() and word not in _BYLINE_WORDS]
    if runs in (zones.above, zones.after):
        return len(prose) <= 1 and len(before + after) < 2 * _LABEL_LENGTH
    return len(prose) <= (1 if len(before.split()) > _MAX_OTHER_WORDS // 2 else 3)


def _is_elsewhere(zones: Zones, run: int, runs: range) -> bool:
    """Whether a date is the masthead's "today" or a teaser's."""
    scan = zones.scan
    run = min(run, len(scan.text) - 1)
    if runs in (zones.below, zones.opening):
        return False
    if runs == zones.above:
        assert zones.headline
        # The masthead shares nothing with the headline but the page.
        shared = scan.enclosing(run, zones.headline[1])
        in_masthead = scan.flags[scan.owner[run]] & ~scan.flags[shared] & f.HEADER
        top = scan.tag[shared] == "body" and run < _MASTHEAD_RUNS
        walled_off = scan.flags[zones.home] & ~scan.flags[shared] & (f.ARTICLE | f.MAIN)
        apart = run + 1 < zones.headline[0] or bool(in_masthead and walled_off)
        return (bool(in_masthead) or top) and scan.start[shared] == 0 and apart
    # A label that every teaser carries would be there more than once.
    label = scan.text[run - 1]
    alone = len(label) < _LABEL_LENGTH and scan.text[runs.start : runs.stop].count(label) == 1
    return zones.follows_teaser(run) and not (alone and _FIRST_PUBLISHED.match(label.lower()))


def _in_address(url: str) -> Time | None:
    if match := _ADDRESS_DATE.search(path := path_of(url)):
        return parse_time(f"{match[1]}-{match[3]}-{match[4]}")
    match = _ADDRESS_MONTH.search(path)
    return parse_time(f"{match[3]} {match[2]} {match[1]}", "en") if match else None
