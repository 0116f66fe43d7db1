"""Credits far from the headline: in a side column, or in a box some way after the text.

Their place says nothing for them, so each must be explicit, and the only one of its kind.
"""

import re
from collections.abc import Iterator
from itertools import islice

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.metadata.bylines import credit_text
from sitemodel.page.metadata.names import Credited, may_open_with_name, mentions_role, names_in
from sitemodel.page.metadata.zones import Zones, is_story_link

_AUTHOR_LABEL = re.compile(
    r"(?:(?:(?:article |post |story )?(?:written|authored)|posted) by|(?:geschrieben|verfasst) von"
    r"|(?:écrit|rédigé) par|escrito por|scritto da|geschreven door)(?: ?: ?| |$)"
    r"|(?:authors?|author\(s\)|autor(?:in|en|a|es|e)?|auteure?s?|авторы?|作者|著者)(?: ?[:：] ?|$)",
    re.IGNORECASE,
)
_IS = re.compile(r" (?:is|ist|est|es|è|é|writes|has been) ")
_OTHERS_FLAGS = f.NAV | f.DIALOG | f.CAPTION | f.QUOTE | f.FORM
_OTHERS_HINTS = h.COMMENT | h.RELATED | h.POPULAR | h.CAPTION | h.CONSENT | h.PAGER | h.STEP
_MAX_LABELS = 8
_MAX_LINE = 120
_MAX_NAME = 40
_LINES_AROUND = 30
_LINES_AFTER = 80
_TEASER_RUNS = 4


def labelled_lines(zones: Zones, label: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """The runs of each short line that opens with this label, with the next if it stands alone."""
    scan = zones.scan
    lines, last = scan.lines, len(scan.lines) - 1
    for line in range(
        scan.line_of(zones.below.start), min(scan.line_of(zones.end) + _LINES_AFTER, last)
    ):
        start, end = lines[line], lines[line + 1]
        if len(scan.text[start]) > _MAX_LINE or not (match := label.match(scan.text[start])):
            continue
        if scan.offset[end] - scan.offset[start] <= _MAX_LINE and _is_articles(zones, start):
            alone = end == start + 1 and len(scan.text[start]) - match.end() <= len(" on:")
            yield start, lines[min(line + 2, last)] if alone else end


def remote_authors(zones: Zones, site_names: set[str]) -> list[Credited]:
    """The people whom the page's labels agree on, or else the subject of its one biography."""
    for credits in (_labelled(zones, site_names), _introduced(zones, site_names)):
        if found := list(islice(credits, _MAX_LABELS)):
            run, people = found[0]
            if all(other == people for _, other in found) and not _is_subject(zones, run, people):
                return [one for one in people if one.is_full_name]
    return []


def _is_articles(zones: Zones, run: int) -> bool:
    """Whether a run is no part of a comment, a teaser or the site's own footer."""
    scan = zones.scan
    element = scan.owner[run]
    flags, hints = scan.flags[element] & ~scan.flags[zones.home], zones.hints(element)
    if flags & _OTHERS_FLAGS or hints & _OTHERS_HINTS or zones.in_other_item(element):
        return False
    if flags & f.FOOTER and not scan.flags[element] & f.ARTICLE:
        return False
    if zones.start <= run < zones.end and not hints & (h.AUTHOR | h.DATE):
        return scan.line_of(zones.end) - scan.line_of(run) <= _LINES_AROUND // 3
    near = range(max(run - _TEASER_RUNS, zones.end), min(run + 1, len(scan.text)))
    return not any(is_story_link(scan, other) for other in near)


def _labelled(zones: Zones, site_names: set[str]) -> Iterator[tuple[int, list[Credited]]]:
    scan = zones.scan
    for start, end in labelled_lines(zones, _AUTHOR_LABEL):
        # Several names may be the items of a list.
        while end < len(scan.text) and _is_next_item(zones, end):
            end += 1
        if _AUTHOR_LABEL.fullmatch(scan.text[start]):
            credit = credit_text(scan, start + 1, end)
        else:
            credit = _AUTHOR_LABEL.sub("", credit_text(scan, start, end), count=1)
        if found := names_in(credit, site_names):
            yield start, found


def _is_next_item(zones: Zones, run: int) -> bool:
    scan = zones.scan
    owner, before = scan.owner[run], scan.owner[run - 1]
    holder = scan.tag[scan.enclosing(run - 1, run + 1)]
    return holder in ("ul", "ol") and scan.path[owner] == scan.path[before]


def _introduced(zones: Zones, site_names: set[str]) -> Iterator[tuple[int, list[Credited]]]:
    """Names near the end that stand over a sentence such as "Ann Lee is a reporter"."""
    scan = zones.scan
    last = scan.line_of(zones.end)
    first = max(scan.line_of(zones.start), last - _LINES_AROUND)
    for run in scan.lines[first : min(last + _LINES_AROUND, len(scan.lines) - 2)]:
        name = scan.text[run]
        if len(name) > _MAX_NAME or not may_open_with_name(name):
            continue
        sentence = scan.text_between(run + 1, min(run + 4, len(scan.text)))
        openings = (name, name.partition(" ")[0])
        opens = any(sentence.startswith(w) and _IS.match(sentence, len(w)) for w in openings)
        if opens and mentions_role(sentence) and _is_articles(zones, run):
            yield run, names_in(name, site_names)


def _is_subject(zones: Zones, run: int, people: list[Credited]) -> bool:
    """Whether the text speaks of them, as a review does of a book's author."""
    scan = zones.scan
    end = run if zones.start <= run < zones.end else zones.end
    text = scan.text_between(zones.start, end)
    return any(one.name.rpartition(" ")[2] in text for one in people)
