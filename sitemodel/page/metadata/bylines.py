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
    is_job_title,
    may_lead_in,
    may_open_with_name,
    names_in,
)
from sitemodel.page.metadata.titles import fold
from sitemodel.page.metadata.zones import Zones, is_profile
from sitemodel.page.scan import Scan

_TOPIC = re.compile(r"/(?:category|categories|tags?|topics?)/")
_QUOTED = re.compile(r"testimonial|quote", re.IGNORECASE)
_INNER_BY = re.compile(
    r"(?:[\d|•·,–—-]|\b[AaPp]\.?[Mm]\.?|\b(?:ago|read|[Pp]osted|was written)) [Bb]y:? "
)
_NOT_AUTHOR = re.compile(
    r"review|edit(?:ed|or:)|check|verified|photo|foto|image|illustrat|sponsor|present|power|"
    r"translat|approved|researched|updated by",
    re.IGNORECASE,
)
_SIGNS_OFF = re.compile(r"(?:aut(?:h?or|eur)[\w/()]*|written by) ?:?", re.IGNORECASE)
_WHOLE_CREDIT = re.compile(r"(?: by|:) \w")
_SIGNATURE = re.compile(r"\(([\w /-]{2,30})\)")
_TOPIC_HINTS = h.TOPIC | h.KICKER | h.MEDIA
_CREDIT = h.AUTHOR | h.META
_MAX_LINE = 200
_MAX_LABEL = 30
_MAX_RUNS = 30
_MAX_GAP = 3
_DATELINE = 80
_LINES_INTO_BODY = 3
_MAX_LOWER_WORDS = 6
_SAMPLE = 20_000


def shown_authors(zones: Zones, site_names: set[str], runs: range) -> list[Credited]:
    """The first byline among these runs: one that says "By", or else one marked as such."""
    said, run = _after_lead_in(zones, site_names, runs)
    if any(one.is_full_name for one in said):
        # Some way into the text, a credit is for the work under discussion.
        line_of = zones.scan.line_of
        if runs.start < zones.start and line_of(run) >= line_of(zones.start) + _LINES_INTO_BODY:
            marked = _in_marked_elements(zones, site_names, range(runs.start, zones.start))
            return marked if any(one.is_full_name for one in marked) else said
        return said
    return _in_marked_elements(zones, site_names, runs) or said


def credit_text(scan: Scan, start: int, end: int) -> str:
    """Some runs as a credit. Where one element ends and the next begins, so may a name."""
    text = ""
    for run in range(start, min(end, start + _MAX_RUNS)):
        if not text:
            text = scan.text[run]
        elif _is_topic(scan, run) or _leaves_profiles(scan, run):
            break
        elif not scan.around[scan.owner[run]] & h.SCREEN_READER:
            text += ("\n" if _begins_name(scan, run, text) else " ") + scan.text[run]
    return text[:MAX_CREDIT]


def _begins_name(scan: Scan, run: int, before: str) -> bool:
    piece, previous = scan.text[run], scan.text[run - 1]
    if not piece[0].isupper() or previous.islower() or before.endswith((",", " and", " &")):
        return False
    if LABEL.fullmatch(before):
        return False
    if scan.gap[run] == "\n":
        return True
    # A given name and a surname may each have an element.
    if scan.link[run] and scan.link[run - 1]:
        return scan.link[run] != scan.link[run - 1] or " " in piece
    return " " in previous or " " in piece


def _after_lead_in(zones: Zones, site_names: set[str], runs: range) -> tuple[list[Credited], int]:
    """The names, and the run that leads in to them."""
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
            if not inner and _continues_sentence(zones, start, run):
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
                zones.hints(scan.owner[stop - 1]) & _CREDIT
                or scan.link[stop - 1]
                or _stands_out(zones, found, run, credit)
            ):
                return found, run
    return [], 0


def _continues_sentence(zones: Zones, start: int, run: int) -> bool:
    """Whether a "by" goes on from prose, or from the title of a work, earlier in its line."""
    scan = zones.scan
    if run == start or not scan.text[run][0].islower() or zones.hints(scan.owner[run]) & _CREDIT:
        return False
    if scan.flags[scan.owner[run - 1]] & ~scan.flags[scan.owner[run]] & f.ITALIC:
        return not any(map(str.isdigit, scan.text[run - 1]))
    return _reads_as_prose(scan.text_between(start, run))


def _stands_out(zones: Zones, found: list[Credited], run: int, credit: str) -> bool:
    """Whether plain words after "By" are names, unlike "By Monday, it was all over"."""
    scan, first = zones.scan, found[0]
    if scan.flags[scan.owner[run]] & f.HEADING and run > zones.start:
        return False
    lower = sum(word.islower() and len(word) > 3 for word in credit.split())
    if " " in first.name or first.is_group or first.name.upper() == first.name.lower():
        is_sentence = lower and credit.endswith(".") and "ritten by" not in scan.text[run]
        return lower <= 3 and not is_sentence
    is_bare = not lower or is_job_title(credit.removeprefix(first.name))
    return is_bare and scan.text[run][:2].lower() in ("by", "wr", "po", "au")


def _credits_other_work(scan: Scan, run: int, position: int) -> bool:
    before = scan.text[run][:position]
    previous = scan.text[run - 1] if run else ""
    # An earlier line counts only as a label, not as a whole credit of its own.
    is_credit = scan.gap[run] == "\n" and _WHOLE_CREDIT.search(previous)
    if not before and len(previous) <= _MAX_LABEL and not is_credit:
        before = previous
    return bool(_NOT_AUTHOR.search(before[-_MAX_LABEL:])) and not re.search(r"\d", before)


def _is_in_prose(scan: Scan, element: int) -> bool:
    line = scan.line_of(min(scan.start[element], len(scan.text) - 1))
    text = scan.text_between(scan.lines[line], scan.lines[line + 1])
    return _reads_as_prose(text) and not scan.around[element] & h.AUTHOR


def _reads_as_prose(text: str) -> bool:
    return sum(map(str.islower, text[:_MAX_LINE].split())) > _MAX_LOWER_WORDS


def _is_topic(scan: Scan, run: int) -> bool:
    """Whether a run is a link to a section or a tag, as bylines often hold."""
    link = scan.link[run]
    if not link or is_profile(scan, link) or "author" in (scan.attrs[link].get("rel") or ""):
        return False
    named = scan.hints[link] | scan.hints[scan.parent[link]]
    return bool(named & h.TOPIC or _TOPIC.search(scan.targets.get(link, "")))


def _leaves_profiles(scan: Scan, run: int) -> bool:
    """Whether a link of another kind comes straight after the link to an author."""
    link, before = scan.link[run], scan.link[run - 1]
    return bool(link and before) and is_profile(scan, before) and not is_profile(scan, link)


def _signs_quotation(scan: Scan, element: int) -> bool:
    return bool(_QUOTED.search(scan.attrs[element].get("class") or ""))


def _is_bare_credit(scan: Scan, address: int) -> bool:
    """In an article, `address` is for its author. One of several lines is a postal address."""
    return bool(scan.flags[address] & f.ARTICLE) and scan.end[address] - scan.start[address] == 1


def _in_marked_elements(zones: Zones, site_names: set[str], runs: range) -> list[Credited]:
    """Links to profiles if there are any, since they hold names alone; else author classes."""
    scan = zones.scan
    links, classed = [], []
    for element in zones.elements(runs):
        if element in scan.targets and (
            "author" in (scan.attrs[element].get("rel") or "")
            or (is_profile(scan, element) and not _is_in_prose(scan, element))
        ):
            links.append(element)
        elif scan.hints[element] & h.AUTHOR or (
            scan.tag[element] == "address" and _is_bare_credit(scan, element)
        ):
            classed.append(element)
    named = [e for e in classed if scan.hints[e] & h.NAME]
    for elements, most in ((links, _MAX_RUNS), (named, _MAX_RUNS), (classed, 1)):
        if found := _adjoining_names(zones, site_names, elements, most):
            return found
    return []


def _adjoining_names(
    zones: Zones, site_names: set[str], elements: list[int], most: int
) -> list[Credited]:
    """From the first of these elements that names an author, and those that follow it closely."""
    scan = zones.scan
    found: list[Credited] = []
    last = -1
    for element in elements:
        start, end = scan.start[element], scan.end[element]
        if not 0 < end - start <= 2 * _MAX_RUNS or start < last:
            continue
        if _signs_quotation(scan, element):
            last = end
            continue
        if _is_topic(scan, start) and not scan.hints[scan.link[start]] & h.AUTHOR:
            continue
        is_label = _NOT_AUTHOR.match(scan.text[start])
        other_work = is_label or _credits_other_work(scan, start, 0)
        if found and (other_work or start > last + _MAX_GAP or len(found) >= most):
            break
        if other_work:
            last = end + bool(is_label and end - start == 1)
        elif zones.is_own(element) and not zones.follows_teaser(start):
            credit = credit_text(scan, start, end)
            is_login = element in scan.targets and " " not in credit
            if names := names_in(credit, site_names, declared=is_login):
                found += names
                last = end
    return found


def unlabelled_names(zones: Zones, site_names: set[str], posted: bool) -> list[Credited]:
    """Names on a line of their own under the headline, if something shows that they are names.

    `posted` says that the page credits only the site or an account, as where a paper pastes its
    printed byline into the text.
    """
    scan = zones.scan
    for start, end in zones.lines(zones.below, _DATELINE):
        if scan.line_of(start) >= scan.line_of(zones.start) + _LINES_INTO_BODY:
            break
        text = scan.text_between(start, end)
        if not may_open_with_name(text) or zones.hints(scan.owner[start]) & _TOPIC_HINTS:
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
    if start == zones.below.start and end < zones.start and is_job_title(scan.text[end]):
        return name not in body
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
