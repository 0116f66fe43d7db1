"""The name of a menu entry, without its badges, icons, arrows and toggles."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.menus.utility import is_control
from sitemodel.page.scan import Scan

TRIMMED = " \n|·•»«›‹>▾▼▸►⌄→:/-–—[]\u200b\u200e\u200f"
_WRAPPERS = 5
_UNSHOWN = f.HIDDEN | f.ARIA_HIDDEN
_ORNAMENTS = h.SCREEN_READER | h.BUTTON


def name_of(scan: Scan, start: int, end: int, holder: int) -> str:
    """The first line of some runs. Only what lies below `holder` can be an ornament."""
    name = ""
    for run in range(start, end):
        if name and scan.gap[run] == "\n":
            break
        if scan.owner[run] == holder or not _is_ornament(scan, run, holder, bool(name)):
            name = (name + scan.gap[run] + scan.text[run]).lstrip(TRIMMED)
    return (name or scan.text_between(start, end)).strip(TRIMMED)


def _is_ornament(scan: Scan, run: int, holder: int, trailing: bool) -> bool:
    owner = scan.owner[run]
    flags, hints = scan.flags[owner] & ~scan.flags[holder], scan.hints[owner]
    if flags & _UNSHOWN or hints & h.SCREEN_READER:
        return True
    if scan.tag[owner] == "i" and hints & h.BUTTON:
        return True
    if not trailing:
        return "badge" in (scan.attrs[owner].get("class") or "")
    return bool(
        flags & f.SMALL
        or hints & (_ORNAMENTS | h.LABEL | h.SUMMARY)
        or is_control(scan.text[run])
        or scan.tag[owner] == "sup"
        or scan.text[run].strip("()").isdigit()
        or (
            scan.text[run].lower() in ("new", "beta", "hot", "neu")
            and scan.owner[run - 1] == holder
        )
    )


def picture_name(scan: Scan, link: int) -> str:
    """Old pages draw their entries as images, or as areas of one."""
    if scan.after[link] > link + 1 and scan.tag[link + 1] == "img":
        link += 1
    if scan.around[link] & h.LOGO:
        return ""
    return " ".join((scan.attrs[link].get("alt") or "").split())


def is_appendage(scan: Scan, entry: int, element: int, run: int) -> bool:
    """Whether unlinked words are a badge or toggle of the entry before them."""
    flags = scan.flags[element]
    if flags & f.HEADING and not flags & f.BUTTON:
        return False
    inline = not begins_line(scan, run)
    cell = _list_item(scan, entry)
    if cell and scan.start[cell] == scan.start[entry] and cell == _list_item(scan, element):
        return inline or flags & (f.BUTTON | f.LINK) > 0
    holder = scan.parent[entry]
    if not holder <= element < scan.after[holder]:
        return False
    if flags & f.BUTTON:
        beside = holder in (scan.parent[element], scan.parent[scan.parent[element]])
        return (
            beside and scan.start[holder] == scan.start[entry] and not scan.flags[entry] & f.BUTTON
        )
    return inline and (scan.tag[element] == "sup" or scan.hints[element] & h.LABEL > 0)


def _list_item(scan: Scan, element: int) -> int:
    """The `li` closely around an element, or 0."""
    for _ in range(_WRAPPERS):
        if element <= 0 or scan.tag[element] == "li":
            return max(element, 0)
        element = scan.parent[element]
    return 0


def begins_line(scan: Scan, run: int) -> bool:
    """The end of the text counts as the beginning of a line."""
    return run == len(scan.gap) or scan.gap[run] == "\n"
