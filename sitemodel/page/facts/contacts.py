"""Telephone numbers and mailboxes, whose labels so often go without a colon."""

import re

_CONTACT = re.compile(
    r"(t[eé]l(?:e[fp]\w{2,6}|éphone|éfono)?|phone|fon|fax|mobi(?:le?|el)|gsm|тел(?:ефон)?|факс)"
    r"\.? ?([+(]{0,2}\d[\d ()./–-]{5,24}\d)"
    r"|(e-?mail|mail) ([^\s@]+@[^\s@]+\w)",
    re.IGNORECASE,
)
_OPENINGS = frozenset("tel tél pho fon fax mob gsm тел фак e-m ema mai".split())


def may_be_contact(text: str) -> bool:
    """A quick test of a line's first run."""
    return text[:3].lower() in _OPENINGS


def contact_in(line: str) -> tuple[str, str] | None:
    """The label and the value, if they are all that a line holds."""
    match = _CONTACT.fullmatch(line)
    return match and (match[1] or match[3], match[2] or match[4])
