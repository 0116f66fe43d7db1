"""The spider's arguments, checked before anything is fetched."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any
from urllib.parse import unquote

from ada_url import URL

from sitemodel.errors import SitemodelError
from sitemodel.monitor.times import parse_duration
from sitemodel.output.formats import DETAILS
from sitemodel.store import STORE_VARIABLE
from sitemodel.urls import site_of, typed_url, with_scheme

_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: (1024 if suffix == "ib" else 1000) ** power
    for power, prefix in enumerate("kmgt", 1)
    for suffix in ("", "b", "ib")
}
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


class ArgumentError(SitemodelError):
    """The crawl was asked for wrongly."""


@dataclass(frozen=True, slots=True)
class Arguments:
    start: str
    max_pages: int = 500
    max_time: float = 0
    max_bytes: int = 0
    max_depth: int | None = None
    subdomains: bool = False
    allow: re.Pattern[str] | None = None
    deny: re.Pattern[str] | None = None
    follow: str = "all"
    leave_traps: bool = True
    sitemap: bool | str = False
    feeds: bool | str = False
    ontology: str = "news"
    detail: str = "full"
    recheck: float = 0
    render: bool = False
    render_hosts: frozenset[str] = frozenset()
    store: str = field(default="", repr=False)
    login: tuple[str, str] | None = field(default=None, repr=False)
    """The user and password that were typed in the start address."""
    scheme_guessed: bool = False


def read_arguments(given: Mapping[str, object]) -> Arguments:
    """Raises `ArgumentError`. Names with a leading underscore are Scrapyd's, and are ignored."""
    texts = {name: str(value).strip() for name, value in given.items() if name[:1] != "_"}
    values: dict[str, Any] = {"store": os.environ.get(STORE_VARIABLE, "")}
    for name, text in texts.items():
        if not (reader := _READERS.get(name)):
            raise ArgumentError(_unknown(name))
        try:
            if text:
                values[name] = reader(text)
        except (ValueError, SitemodelError) as error:
            raise ArgumentError(f"{name}: {error}") from None
    if "start" not in values:
        raise ArgumentError("no address to start from; give one with -a start=https://example.org/")
    absolute = with_scheme(texts["start"])
    if (typed := URL(absolute)).username or typed.password:
        values["login"] = unquote(typed.username), unquote(typed.password)
    return Arguments(**values, scheme_guessed=absolute not in texts["start"])


def _unknown(name: str) -> str:
    # An address given without `start=` is split at its first "=", and may hold a password.
    shown = repr(name) if re.fullmatch(r"[\w-]+", name) else "name"
    if close := get_close_matches(name.lower(), _READERS, 1):
        return f"unknown argument {shown}; did you mean {close[0]}?"
    return f"unknown argument {shown}; the arguments are {', '.join(_READERS)}"


def _count(text: str) -> int:
    if not re.fullmatch(r"\d+|\d{1,3}(?:[,_ ]\d{3})+", text):
        raise ValueError(f"{text!r} is not a whole number, 0 or more")
    return int(re.sub(r"\D", "", text))


def _seconds(text: str) -> float:
    return parse_duration(text + "s" if text[-1].isdigit() else text).total_seconds()


def _size(text: str) -> int:
    found = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([a-z]*)", text.lower())
    if not found or found[2] not in _BYTES:
        raise ValueError(f"{text!r} is not a size, such as 500kB or 2GB")
    return round(float(found[1]) * _BYTES[found[2]])


def _flag(text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise ValueError(f"{text!r} is neither true nor false")
    return _FLAGS[text.lower()]


def _flag_or_address(text: str) -> bool | str:
    return text if re.search("[./]", text) else _flag(text)


def _hosts(text: str) -> frozenset[str]:
    return frozenset(site_of(typed_url(host)) for host in re.findall(r"[^\s,;]+", text))


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression: {error}") from None


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{text!r} is not one of {', '.join(choices)}")
        return text.lower()

    return read


_READERS: dict[str, Callable[[str], object]] = {
    "start": typed_url,
    "max_pages": _count,
    "max_time": _seconds,
    "max_bytes": _size,
    "max_depth": _count,
    "subdomains": _flag,
    "allow": _pattern,
    "deny": _pattern,
    "follow": _one_of("all", "significant"),
    "leave_traps": _flag,
    "sitemap": _flag_or_address,
    "feeds": _flag_or_address,
    "ontology": str,
    "detail": _one_of(*DETAILS),
    "store": str,
    "recheck": _seconds,
    "render": _flag,
    "render_hosts": _hosts,
}
