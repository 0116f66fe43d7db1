"""The name of a menu entry, without its badges, icons and arrows."""

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.scan import Scan

TRIMMED = " \n|·•»«›‹>▾▼▸►⌄→:/-–—[]\u200b\u200e\u200f"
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
        or hints & (_ORNAMENTS | h.LABEL)
        or scan.tag[owner] == "sup"
        or scan.text[run].strip("()").isdigit()
        or (scan.text[run].lower() in ("new", "beta", "hot", "neu")
        and scan.owner[run - 1] == holder)
    )


def picture_name(scan: Scan, link: int) -> str:
    """Old pages draw their entries as images, or as areas of one."""
    if scan.after[link] > link + 1 and scan.tag[link + 1] == "img":
        link += 1
    if scan.around[link] & h.LOGO:
        return ""
    return " ".join((scan.attrs[link].get("alt") or "").split())
