"""The keys of the portals file, and what each may hold."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta, tzinfo
from difflib import get_close_matches
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sitemodel.errors import SitemodelError
from sitemodel.monitor.service import Service
from sitemodel.monitor.times import parse_duration
from sitemodel.output.formats import DETAILS, format_of


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except SitemodelError as error:
        raise SitemodelError(f"{place}: {error}") from None


def key_name(written: str) -> str:
    key = written.strip().lower().replace("-", "_")
    return _SYNONYMS.get(key, key)


def convert(table: dict[str, Any], keys: dict[str, Callable[[Any], Any]]) -> dict[str, Any]:
    converted = {}
    for written, value in table.items():
        key = key_name(written)
        if key in converted:
            raise SitemodelError(f"{key} is given twice")
        if key not in keys:
            raise SitemodelError(_unknown(written, key, list(keys)))
        with blaming(key):
            converted[key] = keys[key](value)
    if "every" in converted and "cron" in converted:
        raise SitemodelError("give every or cron, not both")
    return converted


def _unknown(written: str, key: str, known: list[str]) -> str:
    if key in FILE_KEYS:
        return f"{key} belongs at the top of the file, before the first [[portal]]"
    if key in PORTAL_KEYS:
        return f"{key} belongs under a [[portal]] line"
    close = get_close_matches(key, known, 1)
    advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
    return f"unknown key {written!r}; {advice}"


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise SitemodelError("it must be text in quotes")
    if not value.strip():
        raise SitemodelError("it is empty")
    return value.strip()


def _count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text := str(value).strip()) or int(text) < 1:
        raise SitemodelError(f"{value!r} is not a whole number of 1 or more")
    return int(text)


def _duration(value: object) -> timedelta:
    if (duration := parse_duration(str(value))) < timedelta(seconds=1):
        raise SitemodelError("it must be a second or more")
    return duration


def _zone(value: object) -> tzinfo:
    if not (name := _zone_names().get(_text(value).lower())):
        raise SitemodelError(f"{value!r} is not a time zone, such as Europe/Berlin or UTC")
    return ZoneInfo(name)


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _output(value: object) -> str:
    format_of(path := _text(value))
    return path


def _detail(value: object) -> str:
    if (detail := _text(value).lower()) not in DETAILS:
        raise SitemodelError(f"{value!r} is not one of {', '.join(DETAILS)}")
    return detail


def _nodes(value: object) -> list[Service]:
    return [Service(_text(url)) for url in (value if isinstance(value, list) else [value])]


def _settings(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SitemodelError("it must be a table, such as { name = 1 }")
    return {name.upper(): each for name, each in value.items()}


def _arguments(value: object) -> dict[str, str]:
    arguments = {name.lower(): each for name, each in _settings(value).items()}
    for name, each in arguments.items():
        if name in ("start", "store"):
            raise SitemodelError(f"{name} has a key of its own")
        if isinstance(each, list | dict):
            raise SitemodelError(f"{name} takes a single value")
    return {name: str(each) for name, each in arguments.items()}


_SYNONYMS = {"url": "start", "interval": "every", "time_out": "timeout"}
FILE_KEYS: dict[str, Callable[[Any], Any]] = {
    "store": _text,
    "parallel": _count,
    "nodes": _nodes,
}
PORTAL_KEYS: dict[str, Callable[[Any], Any]] = {"start": _text, "name": _text}
SHARED_KEYS: dict[str, Callable[[Any], Any]] = {
    "every": _duration,
    "cron": _text,
    "timezone": _zone,
    "timeout": _duration,
    "max_pages": str,
    "ontology": _text,
    "output": _output,
    "keep": _duration,
    "keep_history": _duration,
    "push": lambda value: Service(_text(value)),
    "push_detail": _detail,
    "arguments": _arguments,
    "settings": _settings,
}
