"""The authors that the visible page credits."""

import re

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.dates import parse_time
from sitemodel.page.metadata.names import (
    AGENCIES,
    LABEL,
    MAX_CREDIT,
    Credited,
    may_lead_in,
    names_in,
)
from sitemodel.page.metadata.titles import fold
from sitemodel.page.metadata.zones import Zones
from sitemodel.page.scan import Scan

_PROFILE = re.compile(
    r"/(?:authors?|autor(?:en|es|e|in)?|auteurs?|writers?|contributors?|journalists?|reporters?"
    r"|byline|by|staff|profiles?|people|columnists?|firmas?|yazar(?:lar)?)/[^/?]|/@\w+/?(?:\?|$)"
)
_TOPIC = re.compile(r"/(?:category|categories|tags?|topics?)/")
_INNER_BY = re.compile(
    r"(?:[\d|•·,–—-]|\b[AaPp]\.?[Mm]\.?|\b(?:ago|read|[Pp]osted|was written)) [Bb]y:? "
)
_NOT_AUTHOR = re.compile(
    r"review|edit(?:ed|or:)|check|verified|photo|foto|image|illustrat|sponsor|present|power|"
    r"translat|approved|updated by",
    re.IGNORECASE,
)
_SIGNS_OFF = re.compile(r"(?:aut(?:h?or|eur)[\w/()]*|written by) ?:?", re.IGNORECASE)
_SIGNATURE = re.compile(r"\(([\w /-]{2,30})\)")
_MAX_LINE = 200
_MAX_LABEL = 30
_DATELINE = 80
_INTO_BODY = 3
_SAMPLE = 20_000


def shown_authors(zones: Zones, site_names: set[str], runs: range) -> list[Credited]:
    """The first byline among these runs: one that says "By", or else one marked as such."""
    said = _after_lead_in(zones, site_names, runs)
    if any(one.is_full_name for one in said):
        return said
    return _in_marked_elements(zones, site_names, runs) or said


def credit_text(scan: Scan, start: int, end: int) -> str:
    """Some runs as a credit. Where one element ends and the next begins, so may a name."""
    text = ""
    for run in range(start, min(end, start + _MAX_LABEL)):
        if scan.around[scan.owner[run]] & h.SCREEN_READER and run > start:
            continue
        if text and _TOPIC.search(scan.targets.get(scan.link[run], "")):
            break
        piece = scan.text[run]
        if text and (LABEL.fullmatch(text) or text[-1] == "," or text.endswith((" and", " &"))):
            text += " "
        elif (
            scan.link[run]
            and scan.link[run] == scan.link[run - 1]
            and text.count(" ") < 4
            and scan.gap[run] != "\n"
            and " " not in piece
        ):
            text += " " if text else ""
        elif text:
            whole = " " in scan.text[run - 1] or " " in piece or scan.gap[run] == "\n"
            whole = whole or bool(scan.link[run] and scan.link[run - 1])
            parted = whole and piece[0].isupper() and not scan.text[run - 1].islower()
            text += "\n" if parted else " "
        text += piece
    return text[:MAX_CREDIT]


def _after_lead_in(zones: Zones, site_names: set[str], runs: range) -> list[Credited]:
    scan = zones.scan
    for start, end in zones.lines(runs, _MAX_LINE):
        for run in range(start, end):
            text = scan.text[run]
            inner = _INNER_BY.search(text + " ") if " by" in text or " By" in text else None
            if not (inner or may_lead_in(text)):
                continue
            if _credits_other_work(scan, run, inner.start() if inner else 0):
                break
            if zones.follows_teaser(run) and not _SIGNS_OFF.fullmatch(text):
                break
            # "By" may have a line to itself.
            alone = run + 1 == end < len(scan.text) and LABEL.fullmatch(text)
            stop = scan.lines[scan.line_of(end) + 1] if alone else end
            credit = credit_text(scan, run, stop)
            if inner:
                credit = credit[inner.end() :].strip()
            elif label := LABEL.fullmatch(text):
                credit = credit[label.end() :].strip()
            found = names_in(credit, site_names)
            if found and (
                zones.hints(scan.owner[stop - 1]) & (h.AUTHOR | h.META)
                or scan.link[stop - 1]
                or _stands_out(zones, found, run, credit)
            ):
                return found
    return []


def _stands_out(zones: Zones, found: list[Credited], run: int, credit: str) -> bool:
    """Whether plain words after "By" are names, unlike "By Monday, it was all over"."""
    scan, first = zones.scan, found[0]
    if scan.flags[scan.owner[run]] & f.HEADING and run > zones.start:
        return False
    lower = sum(word.islower() and len(word) > 3 for word in credit.split())
    if " " in first.name or first.is_group or first.name.upper() == first.name.lower():
        return lower <= 3 and not (lower and credit.endswith("."))
    return not lower and scan.text[run][:2].lower() in ("by", "wr", "po", "au")


def _credits_other_work(scan: Scan, run: int, position: int) -> bool:
    before = scan.text[run][:position]
    if not before and run and len(scan.text[run - 1]) <= _MAX_LABEL:
        before = scan.text[run - 1]
    return bool(_NOT_AUTHOR.search(before[-_MAX_LABEL:])) and not re.search(r"\d", before)


def _in_marked_elements(zones: Zones, site_names: set[str], runs: range) -> list[Credited]:
    """Links to profiles if there are any, since they hold names alone; else author classes."""
    scan = zones.scan
    links, classed = [], []
    for element in zones.elements(runs):
        if element in scan.targets and (
            "author" in (scan.attrs[element].get("rel") or "")
            or _PROFILE.search(scan.targets[element])
        ):
            links.append(element)
        elif scan.hints[element] & h.AUTHOR:
            classed.append(element)
    named = [e for e in classed if scan.hints[e] & h.NAME]
    for elements in (links, named, classed):
        found: list[Credited] = []
        last = -1
        for element in elements:
            start, end = scan.start[element], scan.end[element]
            if start == end or start < last or end > runs.stop + _MAX_LABEL:
                continue
            if _credits_other_work(scan, start, 0) or _NOT_AUTHOR.match(scan.text[start]):
                if found:
                    break
                last = end + bool(end - start == 1 and _NOT_AUTHOR.match(scan.text[start]))
                continue
            if found and (start > last + 3 or elements is classed):
                break
            if zones.is_own(element) and not zones.follows_teaser(start):
                credit = credit_text(scan, start, end)
                if names := names_in(
                    credit, site_names, declared=elements is links and " " not in credit
                ):
                    found += names
                    last = end
        if found:
            return found
    return []


def unlabelled_names(zones: Zones, site_names: set[str], posted: bool) -> list[Credited]:
    """Names on a line of their own under the headline, if something shows that they are names.

    `posted` says that the page credits only the site or an account, as where a paper pastes its
    printed byline into the text.
    """
    scan = zones.scan
    for start, end in zones.lines(zones.below, _DATELINE):
        if start > zones.start + _INTO_BODY:
            break
        text = scan.text_between(start, end)
        if (
            " " not in text
            or not text[0].isupper()
            or zones.hints(scan.owner[start]) & (h.TOPIC | h.KICKER)
        ):
            continue
        found = names_in(credit_text(scan, start, end), site_names)
        if (
            found
            and text.startswith(found[0].name)
            and all(one.is_full_name and one.name.count(" ") in (1, 2) for one in found)
            and _is_introduced(zones, found, start, end, posted)
        ):
            return found
    return []


def _is_introduced(zones: Zones, found: list[Credited], start: int, end: int, posted: bool) -> bool:
    scan, name = zones.scan, found[0].name
    body = scan.text_between(end, max(end, zones.end))[:_SAMPLE]
    words = [word for one in found for word in one.name.split()]
    # The words of a subheading or a topic recur in the text; those of its author's name do not.
    if any(f" {word.lower()} " in body for word in words if len(word) > 3):
        return False
    closing = scan.text_between(zones.after.start, zones.after.stop)
    if f"{name} is " in closing:
        return True
    nearby = zones.elements(range(max(0, start - 1), end + 1))
    if any(scan.tag[e] == "img" and name in (scan.attrs[e].get("alt") or "") for e in nearby):
        return name not in body[: len(body) // 2]
    if any(word.title() in body for word in words):
        return False
    pasted = f.BOLD | f.PARAGRAPH
    if posted and scan.flags[scan.owner[start]] & (pasted | f.LINK) == pasted:
        return len(words) >= len(scan.text_between(start, end).split()) - 1
    beside = scan.text[max(start - 1, 0) : end + 2]
    dated = any(len(text) < _MAX_LABEL and parse_time(text) for text in beside)
    return dated and not scan.link[start] and not scan.flags[scan.owner[start]] & f.HEADING


def signing_agency(zones: Zones) -> list[Credited]:
    """The agency in brackets in the dateline, or after the last sentence."""
    scan = zones.scan
    opening = scan.joined[scan.offset[zones.start] :][:_DATELINE]
    closing = scan.joined[max(0, scan.offset[zones.end] - _MAX_LABEL) : scan.offset[zones.end]]
    for text, pattern in ((opening, r" ?[-–—:]"), (closing, r"\W*$")):
        for match in _SIGNATURE.finditer(text):
            if re.match(pattern, text[match.end() :]):
                names = [name.strip() for name in match[1].split("/") if fold(name) in AGENCIES]
                return [Credited(name, True) for name in names]
    return []
