"""What the common words in class names and ids suggest, as bits. No word is one site's."""

import re
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

_BITS: dict[bytes, int] = {}
NAMES: list[str] = []
"""The first word of each hint, in order of its bit."""


def _hint(words: str) -> int:
    bit = 1 << len(NAMES)
    NAMES.append(words.split()[0])
    for word in words.encode().split():
        _BITS[word] = _BITS.get(word, 0) | bit
    return bit


NAV = _hint("nav navi navigation navbar navs mainnav topnav subnav sitenav navlist")
MENU = _hint("menu menus menubar megamenu mainmenu topmenu submenu drawer offcanvas flyout burger")
SUB = _hint("sub submenu subnav dropdown child children secondary")
HEADER = _hint("header masthead head topbar")
FOOTER = _hint("footer foot colophon copyright")
SIDEBAR = _hint("sidebar aside side rail")
WIDGET = _hint("widget widgets module box")
BREADCRUMB = _hint("breadcrumb breadcrumbs crumb crumbs trail")
PAGER = _hint("pagination pager paging paginate paginator pagenavi")
STEP = _hint("next prev previous")
CONTENTS = _hint("toc toctree contents")
MAIN = _hint("main primary")
CONTENT = _hint("content")
BODY = _hint("body prose richtext wysiwyg articlebody fulltext")
TEXT = _hint("text txt paragraph copy")
ARTICLE = _hint("article post entry story news blog")
CARD = _hint("card teaser tease tile item")
LIST = _hint("list listing grid feed stream river carousel slider items posts articles stories")
SECTION = _hint("section block")
TITLE = _hint("title headline heading hed titel titulo titolo titre tit ttl hl")
SUMMARY = _hint(
    "summary excerpt description desc dek deck standfirst abstract intro lead lede subtitle "
    "subhead subheading subheadline subline snippet blurb synopsis perex chapo"
)
KICKER = _hint("kicker eyebrow overline topline rubric supertitle pretitle flag slug")
LABEL = _hint("label badge pill")
TOPIC = _hint("category categories cat topic topics tag tags channel")
AUTHOR = _hint("author authors byline bylines writer autor auteur contributor by")
SOURCE = _hint("source provider agency")
DATE = _hint("date time timestamp datetime published updated posted pubdate dateline ago")
META = _hint("meta metadata info details")
CAPTION = _hint("caption credit credits cutline")
MEDIA = _hint("image img photo picture thumb thumbnail figure media gallery slideshow")
VIDEO = _hint("video player audio embed podcast")
COMMENT = _hint("comment comments reply replies respond discussion")
SOCIAL = _hint("share sharing social follow socials")
RELATED = _hint("related recommended recommend recommendations similar recirc")
POPULAR = _hint("popular trending most latest recent hot")
MORE = _hint("more readmore")
ADVERT = _hint("ad ads advert advertisement advertising sponsor sponsored banner")
PROMO = _hint("promo cta promotion offer donate")
SIGNUP = _hint("newsletter subscribe subscription signup paywall")
ACCOUNT = _hint("login signin account user register search")
CONSENT = _hint("cookie cookies consent gdpr")
OVERLAY = _hint("modal popup overlay dialog tooltip")
BUTTON = _hint("btn button toggle icon tools toolbar actions")
NOTE = _hint("bio about disclaimer disclosure notice note footnote footnotes references")
ACTIVE = _hint("active current selected")
HIDDEN = _hint("hidden hide")
MOBILE = _hint("mobile")
BOLD = _hint("bold strong semibold")
LOGO = _hint("logo brand")
NAME = _hint("name key term")
VALUE = _hint("value val")
SCREEN_READER = _hint(
    "a11y sronly srtext visuallyhidden screenreader offscreen assistive showforsr"
)

_END = b"|"
_BITS[_END] = -1
_LOWER_LETTERS = bytes(
    ord(_END) if not code else code | 32 if chr(code).isalpha() and code < 128 else 32
    for code in range(256)
)
_PHRASES = (b"sr only", b"sr text", b"visually hidden", b"screen reader", b"show for sr")
_ARBITRARY = re.compile(r"\[[^\s]*")
"""A utility class such as `[&_nav]:hidden` speaks of other elements."""
_CACHE_SIZE = 50_000
_known: dict[str | None, int] = {}
"""By attribute value. The pages of one site share most of theirs."""


def hints_of(classes: list[str | None], ids: dict[int, str | None]) -> NDArray[np.int64]:
    """The hints of each element, given the classes of all and the ids of some."""
    global _known
    if len(_known) > _CACHE_SIZE:
        _known = {}
    known, values = _known, [*classes, *ids.values()]
    if new := list(set(values).difference(known)):
        known.update(zip(new, _read([value or "" for value in new]), strict=True))
    hints = np.fromiter(map(known.__getitem__, values), np.int64, len(values))
    hints[list(ids)] |= hints[len(classes) :]
    return hints[: len(classes)]


def _read(values: list[str]) -> list[int]:
    """All at once, since a page brings hundreds of new names. HTML holds no NUL to confuse it."""
    joined = " \0 ".join(["", *values])
    if "[" in joined:
        joined = _ARBITRARY.sub(" ", joined)
    octets = np.frombuffer(joined.encode(), np.uint8)
    humps = np.flatnonzero((octets[:-1] - ord("a") < 26) & (octets[1:] - ord("A") < 26))
    text = np.insert(octets, humps + 1, ord(" ")).tobytes().translate(_LOWER_LETTERS)
    for phrase in _PHRASES:
        text = text.replace(phrase, phrase.replace(b" ", b""))
    words = text.split()
    bits = np.fromiter(map(_BITS.get, words, repeat(0)), np.int64, len(words))
    hints: list[int] = np.bitwise_or.reduceat(
        np.maximum(bits, 0), np.flatnonzero(bits < 0)
    ).tolist()
    return hints
