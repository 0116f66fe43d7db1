"""Lengths and points of time as people type them."""

import re
from datetime import UTC, datetime, timedelta

from sitemodel.errors import SitemodelError

LONGEST = timedelta(days=365 * 200)

_UNITS = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
        ("w week weeks", 7 * 86400),
        ("y year years", 365 * 86400),
    )
    for name in names.split()
}
_PART = r"(\d{1,12}(?:\.\d+)?) *([a-z]+) *"


def parse_duration(text: str) -> timedelta:
    """
    >>> str(parse_duration("1h 30m")), parse_duration("2 Weeks").days
    ('1:30:00', 14)
    """
    folded = " ".join(text.lower().split())
    parts = re.findall(_PART, folded) if re.fullmatch(f"(?:{_PART})+", folded) else []
    if not parts or any(unit not in _UNITS for _, unit in parts):
        raise SitemodelError(
            f"{text!r} is not a length of time; write a number and a unit, as in 90s, 15m, 2h or 7d"
        )
    seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if seconds > LONGEST.total_seconds():
        raise SitemodelError(f"{text!r} is too long a time")
    return timedelta(seconds=seconds)


def parse_moment(text: str) -> datetime:
    """An ISO 8601 time, in UTC unless it says otherwise, or a length of time before now."""
    try:
        moment = datetime.fromisoformat(text.strip().upper().removesuffix("UTC").rstrip())
    except ValueError:
        try:
            return datetime.now(UTC) - parse_duration(text.lower().strip().removesuffix("ago"))
        except SitemodelError:
            raise SitemodelError(
                f"{text!r} is not a time; write 2026-03-01, 2026-03-01T09:30+01:00, or 6h for "
                "six hours ago"
            ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def format_moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z"
