"""Links that plainly lead to no story: menu entries, tables of contents and pictures."""

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.records.outline import Bools, Ints
from sitemodel.page.scan import Scan

_MENU_ENTRY = 18
_MENU_ENTRY_WITHOUT_SPACES = 8
_SAMPLE = 2000
_LONGEST_WORD = 12
_TREE_DEPTH = 3
_TREE_LINKED = 0.9
_INDEX_PAGES = ("/index.html", "/index.htm", "/index.php")
_NO_PAGE = tuple(
    ".jpg .jpeg .png .gif .webp .svg .zip /sharer /sharer.php /intent/tweet /login /log-in /signin "
    "/sign-in /signup /sign-up /register /subscribe".split()
)


def signposts(scan: Scan, flags: Ints, around: Ints) -> Bools:
    """The runs of short links in menus, and of trees of links. The arguments are by run."""
    link, offset = scan.array("link"), scan.array("offset")
    listed = (around & (h.NAV | h.MENU | h.FOOTER) > 0) & (flags & f.LIST > 0)
    plain = flags & (f.LINK | f.HEADING) == f.LINK
    sample = scan.joined[:_SAMPLE]
    spaced = sample.count(" ") * _LONGEST_WORD > len(sample)
    length = offset[scan.array("end")[link]] - offset[scan.array("start")[link]]
    found: Bools = (listed | (flags & f.NAV > 0)) & plain
    found &= length <= (_MENU_ENTRY if spaced else _MENU_ENTRY_WITHOUT_SPACES)
    for tree in _deep_lists(scan):
        inside = slice(scan.start[tree], scan.end[tree])
        if np.count_nonzero(plain[inside]) >= _TREE_LINKED * (inside.stop - inside.start):
            found[inside] = True
    return found


def _deep_lists(scan: Scan) -> list[int]:
    """The outermost lists with several levels of lists within."""
    open_: list[int] = []
    deep: dict[int, None] = {}
    for element in sorted((*scan.by_tag.get("ul", ()), *scan.by_tag.get("ol", ()))):
        while open_ and scan.after[open_[-1]] <= element:
            open_.pop()
        open_.append(element)
        if len(open_) >= _TREE_DEPTH:
            deep[open_[0]] = None
    return list(deep)


def is_no_story(url: str, here: str) -> bool:
    """Whether an address is a picture's, a button's, or that of a folder above `here`.

    `here` is the page's own address, in lower case and without its scheme.
    """
    path, query, _ = url.lower().partition("?")
    if path.endswith(_INDEX_PAGES):
        path = path.rpartition("/")[0]
    path = path.rstrip("/")
    above = not query and here.startswith(path.partition("//")[2] + "/")
    return above or path.endswith(_NO_PAGE) or "login.php" in path
