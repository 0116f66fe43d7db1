"""The visible summary between a headline and its body."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.maintext.lines import HEADING, ITEM, STOP, Lines
from sitemodel.page.maintext.selection import is_byline
from sitemodel.page.metadata import Metadata

_REACH = 40
"""Lines before the body that are searched. Share bars and galleries can lie between."""
_SHORTEST, _LONGEST = 12, 700
_SHORTEST_UNNAMED = 25
_OTHER_HINTS = (
    h.AUTHOR | h.CAPTION | h.DATE | h.SOCIAL | h.RELATED | h.ADVERT | h.PROMO | h.SIGNUP | h.NOTE
    | h.VIDEO | h.MEDIA | h.NAV | h.OVERLAY | h.COMMENT | h.SCREEN_READER | h.SIDEBAR | h.CONSENT
    | h.BUTTON | h.CONTENTS | h.ACCOUNT
)  # fmt: skip
_OTHER_FLAGS = f.FIGURE | f.NAV | f.ASIDE | f.BUTTON | f.DIALOG | f.HIDDEN | f.TIME | f.TABLE
_ENOUGH = 3.0
_SAME_OPENING = 40
_MOST_WRAPPERS = 20


def find_standfirst(lines: Lines, metadata: Metadata, body: list[int]) -> list[int]:
    """The standfirst's lines. They may be the first of `body`, but never all of it."""
    first = body[0]
    start = lines.headline + 1 if 0 <= lines.headline < first else first - 2
    # The body's first line is a candidate too, so another line shows what the body looks like.
    sample = max(body[1:6], key=lines.plain.__getitem__, default=first)
    stop = first + (sample != first)
    best, best_score = -1, _ENOUGH - 1e-6
    for line in range(max(start, 0), stop):
        near = line < start + _REACH or line > stop - _REACH
        if near and lines.linked[line] < 0.5 and _SHORTEST <= lines.size[line] <= _LONGEST:
            score = _evidence(lines, metadata, line, sample, line == first)
            if score > best_score:
                best, best_score = line, score
    if best < 0:
        return []
    found, block = [best], lines.block[best]
    box = lines.wider[block]
    if lines.last[box] <= body[-1] and lines.scan.hints[box] & h.SUMMARY and lines.span[box] <= 3:
        found += [
            line
            for line in range(best + 1, lines.last[box])
            if lines.plain[line] > _SHORTEST_UNNAMED
        ]
    return found


def _evidence(lines: Lines, metadata: Metadata, line: int, sample: int, in_body: bool) -> float:
    scan = lines.scan
    size, element = lines.size.item(line), scan.enclosing(scan.lines[line], scan.lines[line + 1])
    if size < _SHORTEST_UNNAMED and not scan.around[element] & h.SUMMARY:
        return 0
    hints, flags = _own_marks(lines, element, line, sample)
    named = bool(hints & h.SUMMARY)
    if not named and (flags & _OTHER_FLAGS or size < _SHORTEST_UNNAMED):
        return 0
    text, kind = lines.text(line), lines.kinds.item(lines.block[line])
    if flags & (f.HIDDEN | f.CAPTION) or text == metadata.headline:
        return 0
    described = text[:_SAME_OPENING] in metadata.description
    if in_body:
        block, other = int(lines.block[line]), int(lines.block[sample])
        apart = scan.path[block] != scan.path[other] or flags & f.BOLD
        apart = apart or hints & h.BOLD
        if line == lines.headline + 1 and _is_in_head(lines, line, sample, metadata.language):
            return _ENOUGH
        whole = described and abs(len(text) - len(metadata.description)) < 5
        return _ENOUGH * ((named and kind < HEADING) or (bool(apart) and whole))
    return float(
        2.5 * named
        + 3 * described
        + 1.5 * (line == lines.headline + 1)
        + 0.5 * (line <= lines.headline + 3)
        + (size > 70)
        + (lines.ending.item(line) >= STOP or kind >= HEADING)
        - 2.5 * bool(hints & _OTHER_HINTS)
        - 2 * _looks_like_credits(text)
        - (size < 45)
        - (kind == ITEM)
    )


def _is_in_head(lines: Lines, line: int, sample: int, language: str) -> bool:
    """Whether it shares a `header` with the headline, or comes before the byline."""
    if lines.flags[line] & lines.flags[lines.headline] & ~lines.flags[sample] & f.HEADER:
        return True
    return line + 1 < sample and is_byline(lines, line + 1, language)


def _looks_like_credits(text: str) -> bool:
    """Dates and names have more digits and capitals than a sentence has."""
    digits, capitals = sum(map(str.isdigit, text)), sum(map(str.isupper, text))
    return digits > 0.08 * len(text) or capitals > 0.2 * len(text)


def _own_marks(lines: Lines, element: int, line: int, sample: int) -> tuple[int, int]:
    """The hints and flags of a line, less those of what also holds the headline or the body."""
    scan = lines.scan
    hints = 0
    for _ in range(_MOST_WRAPPERS):
        held = range(lines.first.item(element), lines.last.item(element))
        if not element or (len(held) > 1 and (sample in held or lines.headline in held)):
            break
        hints |= scan.hints[element]
        element = scan.parent[element]
    return hints, int(lines.flags[line]) & ~(scan.flags[element] & ~f.CAPTION)
