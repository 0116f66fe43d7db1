"""Fields that share a run of text with something else."""

import re
from itertools import pairwise

from sitemodel.tree import Features

_LONGEST_BYLINE = 200
_NAME = r"[A-ZÀ-ÖØ-ÞА-Я][\w'’.-]{0,25}"
_SIGNATURE = re.compile(
    rf" (?<=[.!?…»”\"] )(?:((?:By|Von|Par|Por|Door|di) {_NAME}"
    rf"(?: (?:and |und |et |[ey] )?{_NAME}){{1,5}})"
    r"|\((Reuters|AP|AFP|dpa|EFE|ANSA|PTI|UPI)\))\.?$"
)
_AFTER_NAMES = re.compile(
    r" [|•·/–—-] | (?:on|at|am|le|el) (?=\d|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|\w+ \d)"
    r"| (?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? )?\d+[\s:./,-]"
)
_MORE = ("Read more", "Read More", "Continue reading", "More", "Mehr", "mehr", "Weiterlesen")
_RANK = re.compile(r"(\d\d?)[.)] ")
_JOINERS = " -–—|·:"
"""What stands between a title and a summary on one line."""
_TAIL = 70


def tidy(records: list[Features]) -> None:
    """Cut a rank from a title, a date from a byline, and a "Read more" from a summary."""
    _unrank(records)
    for record in records:
        if isinstance(summary := record.get("summary"), str):
            record["summary"] = summary = _without_more(summary.lstrip(_JOINERS) or summary)
            if "byline" not in record and (signed := _SIGNATURE.search(summary[-_TAIL:])):
                record["byline"] = signed[1].rstrip(".") if signed[1] else signed[2]
        if isinstance(byline := record.get("byline"), str):
            if names := byline_of(byline):
                record["byline"] = names
            else:
                del record["byline"]


def _unrank(records: list[Features]) -> None:
    """A number before a title is a rank if a neighbour's is one more or less."""
    ranks = [_RANK.match(str(record["title"])) for record in records]
    for n, (one, next_) in enumerate(pairwise(ranks)):
        if one and next_ and int(next_[1]) == int(one[1]) + 1:
            records[n]["title"] = one.string[one.end() :]
            records[n + 1]["title"] = next_.string[next_.end() :]


def _without_more(summary: str) -> str:
    if (bare := summary.rstrip(" .…»>→")).endswith(_MORE):
        words = next(words for words in _MORE if bare.endswith(words))
        if (rest := bare.removesuffix(words).rstrip()).endswith((".", "!", "?", "…", "]")):
            return rest
    return summary


def byline_of(text: str) -> str:
    """The names alone.

    >>> byline_of("By Ada Quill on March 3, 2026")
    'By Ada Quill'
    """
    names = _AFTER_NAMES.split(text[:_LONGEST_BYLINE].lstrip(" -–—|•·("), 1)[0].rstrip(" ,-–—|•·")
    return names if "(" in names else names.rstrip(")")
