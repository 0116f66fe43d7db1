"""A site's name, and titles without it."""

import re
from functools import lru_cache

from sitemodel.urls import site_of

_NOT_WORD = re.compile(r"[\W_]+")
# Chinese and Japanese titles set no spaces around a dash.
_WIDE = "[^\x00-\u2e7f]"
_SEPARATOR = re.compile(
    r"(?=[-_:|｜]| \W)"  # This spares most places all the trials below.
    rf"( [-–—―·•»«>/~]{{1,2}} | ?[|｜] ?| ?:: ?| : |[-_](?<={_WIDE}.)-?|--?(?={_WIDE}))"
)
_GENERIC_LABELS = frozenset("www m co com org net gov ac edu or ne news blog amp".split())
_NAME_AFFIXES = re.compile(r"^the|(?:online|news|blog|magazine|digital|web|com)$")
_MAX_NAME_WORDS = 6


@lru_cache(maxsize=64)
def fold(text: str) -> str:
    """Letters and digits alone, in lower case."""
    return _NOT_WORD.sub("", text.casefold())


def host_names(url: str) -> set[str]:
    labels = site_of(url).partition(":")[0].split(".")
    names = [label for label in labels[:-1] if label not in _GENERIC_LABELS]
    return {"".join(labels).replace("-", ""), *(name.replace("-", "") for name in names[-1:])}


def is_site_name(text: str, names: set[str]) -> bool:
    """Whether a text is one of the site's folded names, give or take "The" or "Online"."""
    if text.count(" ") >= _MAX_NAME_WORDS + 2:
        return False
    key = fold(text)
    if key in names:
        return True
    core = _NAME_AFFIXES.sub("", key)
    return len(core) > 2 and any(_NAME_AFFIXES.sub("", n) == core for n in names if core in n)


def part_naming_host(title: str, url: str) -> str:
    """The end of a title that holds the host's name, or has it for its initials."""
    parts, names = title_parts(title), host_names(url)
    for part in (parts[-1].strip(), parts[0].partition(": ")[0].strip()):
        words, key = part.lower().split(), fold(part)
        initials = "".join(word[0] for word in words)
        named = any(name == initials or (len(name) > 3 and name in key) for name in names)
        if named and len(words) <= _MAX_NAME_WORDS - 2:
            return part
    return ""


def title_parts(title: str) -> list[str]:
    return _SEPARATOR.split(title)[::2]


def without_site(title: str, names: set[str]) -> tuple[str, str]:
    """A title without the site's name at either end, and the name as it was written."""
    pieces = _SEPARATOR.split(title)
    if len(pieces) == 1:
        return title, ""
    # A motto or a section may follow the name.
    for index in range(2, len(pieces), 2):
        if is_site_name(pieces[index], names) or is_site_name("".join(pieces[index:]), names):
            return "".join(pieces[: index - 1]).strip(), pieces[index].strip()
    if is_site_name(pieces[0], names):
        return "".join(pieces[2:]).strip(), pieces[0].strip()
    last = pieces[-1]
    if last.count(" ") < _MAX_NAME_WORDS and len(last) < len(pieces[0]):
        key = fold(last)
        if any(len(name) > 3 and name in key for name in names):
            return "".join(pieces[:-2]).strip(), last.strip()
    return title, ""
