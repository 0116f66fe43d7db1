"""What kind of guide-post a regular run of links is."""

import re
from bisect import bisect_left
from itertools import pairwise

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.guideposts.links import Link, Links
from sitemodel.page.guideposts.regularity import (
    LABEL_HINTS,
    TITLE_LENGTH,
    Repeat,
    in_sentence,
    is_heading,
)
from sitemodel.page.scan import Scan
from sitemodel.page.survey import HERE, OWN_LISTS, TOP, GuidePost, Post

_INDEX_ENTRIES = 60
_INDEX_LETTERS = 8
_MAX_ENTRY_LENGTH = 600
_FEW_WHOLE_PAGES = 0.25
_MAIN_SHARE = 30
_MAX_CARD_LABELS = 4
_MAX_CLIMB = 24
_CARD_HINTS = h.CARD | h.ARTICLE | h.TITLE
_IDENTIFIER = re.compile(r"\w(?:_|::)\w|^[\w.]{25,}$", re.ASCII)
_PICKED = re.compile(
    r"\b(?:most|popular|trending|latest|recent|related|top stories|meist|neueste|plus lus"
    r"|más le[ií]d|mais lid|più lett|meest)",
    re.IGNORECASE,
)


def guide_posts(links: Links, repeats: list[Repeat]) -> list[GuidePost]:
    """Each guide-post once: a card's picture and title, or a menu and its mobile copy, are one."""
    kinds = [
        _kind(links, repeat) if _keep_regular(links.scan, repeat) else None for repeat in repeats
    ]
    _mark_card_labels(links.scan, repeats, kinds)
    if Post.INDEX in kinds or _has_letter_headings(links.scan):
        kinds = [Post.INDEX if kind in OWN_LISTS else kind for kind in kinds]
    posts: dict[tuple[int, ...], GuidePost] = {}
    labels: dict[int, None] = {}
    for repeat, kind in zip(repeats, kinds, strict=True):
        if kind is Post.LABELS:
            labels.update((link.lead, None) for link in repeat.links if link.lead != HERE)
        elif kind is not None:
            post = _post(links, repeat, kind)
            if post.entries:
                posts.setdefault((kind, *post.entries, *post.above), post)
    return [*posts.values(), *([GuidePost(Post.LABELS, [*labels])] if labels else [])]


def _kind(links: Links, repeat: Repeat) -> Post | None:
    scan, members = links.scan, repeat.links
    first = members[0]
    heading = is_heading(scan, members[-1])
    titles = _mean_length(repeat) >= TITLE_LENGTH
    flags, hints = _zone(links, repeat.container)
    own_hints = scan.hints[first.element] | scan.hints[scan.parent[first.element]]
    rel = scan.attrs[first.element].get("rel") or ""
    filed = own_hints & h.TOPIC and scan.flags[repeat.container] & f.ARTICLE and len(members) < 8
    if not titles and (filed or "tag" in rel or "author" in rel):
        return Post.LABELS
    # The regions of a picture are as often those of a diagram as of a menu.
    if flags & f.FOOTER or hints & h.FOOTER or scan.tag[first.element] == "area":
        return Post.BOX
    cards = heading or bool(scan.flags[first.element] & ~flags & f.ARTICLE)
    if hints & h.CONTENTS and not flags & f.ASIDE and not hints & h.SIDEBAR:
        return Post.CONTENTS
    if flags & f.NAV or hints & (h.NAV | h.MENU):
        return Post.BOX if cards and titles else Post.MENU
    if (flags & f.HEADER or hints & h.HEADER) and not scan.flags[first.element] & f.ARTICLE:
        return Post.MENU if not titles and len(members) > 1 else Post.BOX
    if flags & f.ASIDE or hints & (h.SIDEBAR | h.RELATED | h.COMMENT | h.SOCIAL):
        if repeat.above and not titles and not cards and not _is_selection(scan, first, hints):
            return Post.MENU
        # Class names such as "with-sidebar" are also given to the column that holds the stories.
        fills_page = not flags & f.ASIDE and _share(scan, repeat, len(members)) >= _MAIN_SHARE
        return Post.LISTING if titles and fills_page else Post.BOX
    if not titles and not heading and _are_labels(repeat, own_hints | hints & ~h.META):
        return Post.LABELS
    in_cell = scan.tag[scan.parent[first.element]] == "td"
    named_card = own_hints & _CARD_HINTS and not in_cell and not _is_nested(repeat)
    if cards or named_card or not first.length:
        return Post.LISTING
    if len(members) >= _INDEX_ENTRIES and _is_alphabetical(links, repeat):
        return Post.INDEX
    if _is_nested(repeat) or _mean_length(repeat) < 1.5 * TITLE_LENGTH:
        return Post.CONTENTS
    # A name from a program may be as long as a headline.
    return Post.CONTENTS if _IDENTIFIER.search(links.text(first)) else Post.LISTING


def _is_selection(scan: Scan, first: Link, hints: int) -> bool:
    """Whether a side list is of picked stories, whose titles may be as short as a menu's names."""
    caption = scan.start[first.element] - 1
    captioned = caption >= 0 and not scan.link[caption] and _PICKED.search(scan.text[caption][:40])
    return bool(captioned or hints & (h.POPULAR | h.RELATED))


def _keep_regular(scan: Scan, repeat: Repeat) -> bool:
    """Outside a list, it takes repetition, a title that fills its line, or a cell of its own.

    Where the links in a table's descriptions outnumber its entries, only the entries are kept.
    """
    members = repeat.links
    if repeat.above or is_heading(scan, members[-1]):
        return True
    bare = [link for link in members if not in_sentence(scan, link)]
    if len(members) == 1:
        if not bare or not bare[0].length or scan.gap[scan.start[bare[0].element]] != "\n":
            return False
        element = bare[0].element
        fills_line = scan.gap[scan.end[element] : scan.end[element] + 1] in ([], ["\n"])
        titled = fills_line and bare[0].length >= TITLE_LENGTH
        return titled or scan.tag[scan.parent[element]] == "td"
    if len(bare) <= len(members) / 2:
        repeat.links = [link for link in members if _fills_cell(scan, link)]
    return bool(repeat.links)


def _fills_cell(scan: Scan, link: Link) -> bool:
    element, cell = link.element, scan.parent[link.element]
    alone = scan.start[cell] == scan.start[element] < scan.end[element] == scan.end[cell]
    return alone and scan.tag[cell] == "td"


def _zone(links: Links, element: int) -> tuple[int, int]:
    """The landmarks and hints around an element, short of the page's own wrappers."""
    scan = links.scan
    flags, hints = scan.flags[element], 0
    for _ in range(_MAX_CLIMB):
        if element < 2 or links.holds_content(element):
            break
        hints |= scan.hints[element]
        element = scan.parent[element]
    return flags, hints


def _mean_length(repeat: Repeat) -> float:
    return sum([link.length for link in repeat.links]) / len(repeat.links)


def _is_nested(repeat: Repeat) -> bool:
    return repeat.above.count(TOP) < len(repeat.above)


def _are_labels(repeat: Repeat, hints: int) -> bool:
    """Labels recur from card to card, where members do not."""
    if hints & (h.AUTHOR | h.META) and not repeat.above:
        return True
    distinct = len({link.lead for link in repeat.links})
    return bool(hints & LABEL_HINTS) and distinct < 0.7 * len(repeat.links)


def _is_alphabetical(links: Links, repeat: Repeat) -> bool:
    above = repeat.above or [TOP] * len(repeat.links)
    top = [link for link, over in zip(repeat.links, above, strict=True) if over == TOP]
    initials = [links.text(link)[:1].lower() for link in top[:: 1 + len(top) // 100]]
    rising = sum(a <= b for a, b in pairwise(initials))
    return len(set(filter(str.isalpha, initials))) > _INDEX_LETTERS and rising > 0.9 * len(initials)


def _has_letter_headings(scan: Scan) -> bool:
    """Whether the page is laid out from A to Z."""
    for tag in ("h2", "h3", "h4"):
        if len(headings := scan.by_tag.get(tag, ())) >= _INDEX_LETTERS:
            texts = (scan.text[scan.start[e]] for e in headings if scan.start[e] < scan.end[e])
            if sum(len(text) == 1 and text.isalpha() for text in texts) >= _INDEX_LETTERS:
                return True
    return False


def _mark_card_labels(scan: Scan, repeats: list[Repeat], kinds: list[Post | None]) -> None:
    """Short links among the cards of a listing are the cards' labels."""
    reach = 0
    for place, repeat in enumerate(repeats):
        if kinds[place] not in OWN_LISTS:
            continue
        length = _mean_length(repeat)
        if kinds[place] is Post.LISTING and length >= TITLE_LENGTH:
            if len(repeat.links) > 1:
                reach = max(reach, scan.after[repeat.container])
        elif 0 < length < TITLE_LENGTH and repeat.links[-1].element < reach:
            listed = len(repeat.above) > _MAX_CARD_LABELS or is_heading(scan, repeat.links[0])
            kinds[place] = kinds[place] if listed else Post.LABELS


def _post(links: Links, repeat: Repeat, kind: Post) -> GuidePost:
    scan = links.scan
    above: dict[int, int] = {}
    firm: set[int] = set()
    aside = kind is Post.BOX or kind is Post.MENU
    tabular = scan.flags[repeat.links[0].element] & f.TABLE
    sentences = subsections = 0
    for link, over in zip(repeat.links, repeat.above or [TOP] * len(repeat.links), strict=True):
        lead = link.lead
        if lead in firm or lead == over:
            subsections += lead == over
            continue
        href = links.href(link)
        if lead == HERE and "#" in href and not _is_marked_current(scan, link.element, href):
            continue
        judged = over != TOP or not aside
        if judged and (in_sentence(scan, link) or (tabular and _is_cited(scan, link))):
            sentences += 1
            above.setdefault(lead, over)
        elif "#" in href and lead != HERE:
            above.setdefault(lead, over)
        else:
            firm.add(lead)
            above[lead] = over
    # Some tools give every entry of a table of contents a fragment, even that for a whole page.
    if repeat.above and not sentences and len(firm) < _FEW_WHOLE_PAGES * len(above):
        firm.update(above)
    elif firm and not (aside or repeat.above) and _cites_passages(links, repeat):
        firm.clear()
    nested = list(above.values()).count(TOP) < len(above)
    return GuidePost(
        kind,
        list(above),
        list(above.values()) if nested else [],
        [lead for lead in above if lead not in firm],
        _linked_heading(links, repeat) if kind in OWN_LISTS else TOP,
        share=0 if aside else _share(scan, repeat, len(firm) + subsections * bool(firm)),
        teases=kind is Post.CONTENTS and 3 * len(firm & links.continued) > len(above),
    )


def _is_cited(scan: Scan, link: Link) -> bool:
    """A row that is a passage, or goes on to link to one, only cites the pages that it names."""
    cell = scan.parent[link.element]
    if scan.tag[cell] != "td":
        return False
    if cell + 1 < link.element and scan.tag[cell + 1] == "a" and "href" not in scan.attrs[cell + 1]:
        return True
    following = scan.end[cell]
    if following < scan.end[scan.parent[cell]] and (other := scan.link[following]):
        return "#" in (scan.attrs[other].get("href") or "")
    return False


def _cites_passages(links: Links, repeat: Repeat) -> bool:
    """Whether most of the links point into pages, as references do."""
    return 2 * sum(["#" in links.href(link) for link in repeat.links]) > len(repeat.links)


def _is_marked_current(scan: Scan, element: int, href: str) -> bool:
    return href == "#" and bool((scan.hints[element] | scan.hints[scan.parent[element]]) & h.ACTIVE)


def _share(scan: Scan, repeat: Repeat, firm: int) -> int:
    """An entry reaches to the next, but a link far from any other has little text to its name."""
    offsets = sorted(scan.offset[scan.start[link.element]] for link in repeat.links)
    spans = [b - a for a, b in pairwise(offsets) if b - a <= _MAX_ENTRY_LENGTH]
    length = sum(spans) + (len(offsets) - len(spans)) * _mean_length(repeat)
    return round(100 * length * firm / len(offsets) / max(scan.offset[-1], 1))


def _linked_heading(links: Links, repeat: Repeat) -> int:
    """Where the heading just before a guide-post leads, if it is a short link."""
    scan = links.scan
    first = repeat.links[0]
    outside = repeat.container if len(repeat.links) > 1 else first.element
    place = bisect_left(links.all, outside, key=lambda link: link.element)
    for link in links.all[max(place - 1, 0) : place + 1]:
        adjoins = scan.start[outside] in (scan.start[link.element], scan.end[link.element])
        short = link.length < TITLE_LENGTH and link.element < first.element
        if adjoins and short and link.lead != first.lead and is_heading(scan, link):
            return TOP if link.lead == HERE else link.lead
    return TOP
