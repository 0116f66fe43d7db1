"""Fields that share a run of text with something else."""

import re

from sitemodel.tree import Features

_LONGEST_BYLINE = 200
_NAME = r"[A-ZÀ-ÖØ-ÞА-Я][\w'’.-]{0,25}"
_SIGNATURE = re.compile(
    rf"(?<=[.!?…»”\"]) (?:((?:By|Von|Par|Por|Door|di) {_NAME}(?: (?:and |und |et |[ey] )?{_NAME}){{1,5}})"
    r"|\((Reuters|AP|AFP|dpa|EFE|ANSA|PTI|UPI)\))\.?$"
)
_AFTER_NAMES = re.compile(
    r" [|•·/–—-] | (?:on|at|am|le|el) (?=\d|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|\w+ \d)"
    r"| (?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? )?\d+[\s:./,-]"
)
_MORE = re.compile(
    r"(?<=[.!?…\]]) ?(?:Read more|Continue reading|More|Mehr|Weiterlesen)[ .…»>→]{0,4}$"
)
_TAIL = 90


def tidy(features: Features) -> None:
    """Cut a date from a byline, and a signature or a "Read more" from the end of a summary."""
    if isinstance(summary := features.get("summary"), str):
        tail = max(len(summary) - _TAIL, 0)
        if more := _MORE.search(summary, tail):
            features["summary"] = summary[: more.start()]
        elif signature := _SIGNATURE.search(summary, tail):
            features.setdefault("byline", signature[1] or signature[2])
    if isinstance(byline := features.get("byline"), str):
        if names := byline_of(byline):
            features["byline"] = names
        else:
            del features["byline"]


def byline_of(text: str) -> str:
    """The names alone.

    >>> byline_of("By Ada Quill on March 3, 2026")
    'By Ada Quill'
    """
    names = _AFTER_NAMES.split(text[:_LONGEST_BYLINE].lstrip(" -–—|•·("), 1)[0].rstrip(" ,-–—|•·")
    return names if "(" in names else names.rstrip(")")
