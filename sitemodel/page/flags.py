"""What tags, ARIA roles and inline styles say of an element and all inside it, as bits."""

import re
from functools import lru_cache

NAV = 1 << 0
HEADER = 1 << 1
FOOTER = 1 << 2
ASIDE = 1 << 3
MAIN = 1 << 4
ARTICLE = 1 << 5
FORM = 1 << 6
FIGURE = 1 << 7
CAPTION = 1 << 8
LIST = 1 << 9
TABLE = 1 << 10
QUOTE = 1 << 11
PARAGRAPH = 1 << 12
PRE = 1 << 13
TIME = 1 << 14
BUTTON = 1 << 15
DIALOG = 1 << 16
BOLD = 1 << 17
ITALIC = 1 << 18
LARGE = 1 << 19
SMALL = 1 << 20
HIDDEN = 1 << 21
ARIA_HIDDEN = 1 << 22
HEADING = 1 << 23
H1 = 1 << 24
LINK = 1 << 25
COUNT = 26

BY_TAG = {
    "nav": NAV,
    "header": HEADER,
    "footer": FOOTER,
    "aside": ASIDE,
    "main": MAIN,
    "article": ARTICLE,
    "form": FORM,
    "figure": FIGURE,
    "figcaption": CAPTION,
    "caption": CAPTION,
    "li": LIST,
    "table": TABLE,
    "blockquote": QUOTE,
    "p": PARAGRAPH,
    "pre": PRE,
    "time": TIME,
    "button": BUTTON,
    "label": BUTTON,
    "dialog": DIALOG,
    "b": BOLD,
    "strong": BOLD,
    "i": ITALIC,
    "em": ITALIC,
    "big": LARGE,
    "small": SMALL,
    "h1": HEADING | H1,
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), HEADING),
}
BY_ROLE = {
    **dict.fromkeys(("navigation", "menu", "menubar"), NAV),
    "banner": HEADER,
    "contentinfo": FOOTER,
    "complementary": ASIDE,
    "main": MAIN,
    "article": ARTICLE,
    "search": FORM,
    **dict.fromkeys(("table", "grid", "treegrid"), TABLE),
    "listitem": LIST,
    "button": BUTTON,
    "dialog": DIALOG,
    "alertdialog": DIALOG,
    "heading": HEADING,
}

_STYLES = (
    (HIDDEN, r"display\s*:\s*none|visibility\s*:\s*hidden"),
    (BOLD, r"font-weight\s*:\s*(?:bold|[6-9]00)"),
    (ITALIC, r"font-style\s*:\s*italic"),
)
_STYLE = re.compile("|".join(f"({pattern})" for _, pattern in _STYLES))
_FONT_SIZE = re.compile(r"font-size\s*:\s*(?:(\d*\.?\d+)(px|pt|r?em|%)|(?:x+-)?(large|small))")
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "%": 0.16}


@lru_cache(maxsize=2048)
def of_style(style: str) -> int:
    style, flags = style.lower(), 0
    for match in _STYLE.finditer(style):
        flags |= _STYLES[(match.lastindex or 1) - 1][0]
    if size := _FONT_SIZE.search(style):
        number, unit, word = size.groups()
        pixels = float(number) * _PIXELS[unit] if number else 20 if word == "large" else 12
        flags |= LARGE if pixels >= 19 else SMALL if pixels <= 12 else 0
    return flags


def of_font_size(size: str) -> int:
    """For `<font size>`, where 3 is normal."""
    if size in ("4", "5", "6", "7") or size.startswith("+"):
        return LARGE
    return SMALL if size == "1" or size.startswith("-") else 0
