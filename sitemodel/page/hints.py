"""What the common words in class names and ids suggest, as bits. No word is one site's."""

import re
from collections.abc import Sequence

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

_END = 1
"""What stands for the end of a value among the letters."""
_LOWER_LETTERS = bytes(
    _END if not code else code | 32 if chr(code).isalpha() and code < 128 else 0
    for code in range(256)
)
_PHRASES = (b"sr\0only", b"sr\0text", b"visually\0hidden", b"screen\0reader", b"show\0for\0sr")
_ARBITRARY = re.compile(rb"\[[^\s]*")
"""A utility class such as `[&_nav]:hidden` speaks of other elements."""
_PADDING = bytes(16)
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _keys(letters: bytes) -> NDArray[np.uint64]:
    """A number for each word, from its first 16 letters. Zero bytes part and enclose the words."""
    in_word = np.frombuffer(letters, np.uint8) > 0
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
    starts, sizes = edges[::2], edges[1::2] - edges[::2]
    eight = np.ndarray(len(letters) - 8, "<u8", letters, offset=1, strides=(1,))
    head = eight[starts] & _MASKS.take(sizes, mode="clip")
    tail = eight[starts + 8] & _MASKS.take(sizes - 8, mode="clip")
    keys: NDArray[np.uint64] = head + tail * _MIXER
    return keys


_KNOWN = _keys(b"\0".join([b"", *_BITS, _PADDING]))
_KNOWN_BITS = np.array(list(_BITS.values()))[_KNOWN.argsort()]
_KNOWN.sort()


def hints_of(values: Sequence[str]) -> NDArray[np.int64]:
    """The hints of each of some class or id attributes.

    All are read at once, since a page has hundreds. HTML holds no NUL that could confuse this.
    """
    text = " \0 ".join(["", *values]).encode()
    if b"[" in text:
        text = _ARBITRARY.sub(b" ", text)
    octets = np.frombuffer(text, np.uint8)
    humps = ((octets[:-1] - ord("a") < 26) & (octets[1:] - ord("A") < 26)).nonzero()[0]
    if len(humps):
        text = np.insert(octets, humps + 1, ord(" ")).tobytes()
    text = text.translate(_LOWER_LETTERS)
    for phrase in _PHRASES:
        text = text.replace(phrase, phrase.replace(b"\0", b""))
    keys = _keys(text + _PADDING)
    places = _KNOWN.searchsorted(keys)
    bits = _KNOWN_BITS.take(places, mode="clip") * (_KNOWN.take(places, mode="clip") == keys)
    return np.bitwise_or.reduceat(bits, (keys == _END).nonzero()[0])
