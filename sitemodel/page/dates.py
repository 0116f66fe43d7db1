"""Dates as machines and people write them. What the text leaves open is never guessed."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime

from sitemodel.page import calendars
from sitemodel.tree import Time

MAX_LENGTH = 300
"""Only so much of a text is read."""
_YEARS = range(1800, 2200)
_SOLAR_YEARS = range(1300, 1500)
_BUDDHIST_YEARS = range(2450, 2700)
# Programs write these for "no date".
_NULL_DAYS = (date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1), date(1899, 12, 30))

_MACHINE = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)(?:[Tt ]?(\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d{1,9}))?)?"
    r" ?([Zz]|[+-]\d\d(?::?\d\d)?)?)?",
    re.ASCII,
)
_EPOCH = re.compile(r"(1\d{9})(?:\.?\d{3})?", re.ASCII)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_ERA = re.compile(rf"({'|'.join(calendars.ERAS)}) ?(\d{{1,3}}|元)(?= ?年)")
_VIETNAMESE = re.compile(r"(\d\d?),? (?:tháng|thg) (\d\d?)(?:,| năm)? (?=\d{4})", re.IGNORECASE)

# Each is tried just after a year, or else just before it.
_NUMBERS_AFTER = re.compile(r"(?:([-/.]) ?(\d\d?)\1| ?[年년] ?(\d\d?) ?[月월]) ?(\d\d?)(?!\d)")
_NAME_AFTER = re.compile(r"(\D{3,24})(\d\d?)(?![\d:])")
_NUMBERS_BEFORE = re.compile(r"(?<![\d.])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?$")
_DAY_NAME_BEFORE = re.compile(r"(?<![\d:])(\d\d?)(\D{2,28})$")
_NAME_DAY_BEFORE = re.compile(
    r"([^\s\d.,/|:()\[\]·•–—-]{3,14})[.,]?[ /-]?(\d\d?)(?:st|nd|rd|th)?"
    r"( \d\d:\d\d:\d\d(?: \S{1,6})?)?(?: ?,|[./-]| ) ?$",
    re.IGNORECASE,
)
_LOOK_BACK = 40

_CLOCK = (
    r"(?P<half>午前|午後|오전|오후|上午|下午)? ?(?<![\d+])(?P<hour>\d\d?)"
    r"(?:(?:[:：]|[h時时시] ?| h |\.(?=\d\d ?(?:[AaPp]\.?[Mm]|Uhr|uur|[A-Z]{3}))|(?<=kl\. \d\d)\.)"
    r"(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?(?!\d)|(?= ?[AaPp]\.?[Mm]\b))"
    r"(?: ?(?P<meridiem>[AaPp])\.? ?[Mm]\b\.?| Uhr)?"
    r"(?: ?\(?(?:(?:GMT|UTC) ?(?P<shift>[+−-]\d\d?(?::?\d\d)?)|(?P<offset>[+-]\d\d:?\d\d)"
    r"|(?P<zone>[A-Z]{1,4})\b)\)?)?"
)
_CLOCK_AFTER = re.compile(r"(?P<between>\D{0,14}?)" + _CLOCK)
_CLOCK_BEFORE = re.compile(_CLOCK + r"\D{0,14}$")
_ANOTHER_TIME = re.compile(
    r"updat|aktual|actual|atual|modifi|mis à|aggiorn|更新|수정", re.IGNORECASE
)
_AFTERNOON = frozenset(("p", "P", "午後", "오후", "下午"))
_MAX_OFFSET = 14 * 60


def parse_time(text: str, language: str = "") -> Time | None:
    """The first whole date in a text, with its time of day and offset if it gives them.

    >>> parse_time("3. März 2026, 09:30 Uhr MEZ")
    Time(value='2026-03-03T09:30:00+01:00')
    >>> parse_time("03/04/2026"), parse_time("03/04/2026", "fr")
    (None, Time(value='2026-04-03'))
    """
    text = text[:MAX_LENGTH].strip()
    if machine := _MACHINE.fullmatch(text):
        return _machine_time(machine)
    if epoch := _EPOCH.fullmatch(text):
        return Time(datetime.fromtimestamp(int(epoch[1]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
    return next((time for time, _, _ in find_times(text, language)), None)


def find_times(text: str, language: str = "") -> Iterator[tuple[Time, str, str]]:
    """Each written date in a text, with what comes before it (since the last) and after it."""
    text = text[:MAX_LENGTH]
    if "年" in text:
        text = _ERA.sub(_era_year, text)
    if not _YEAR.search(text):
        return
    text = " ".join(text.split())
    if not text.isascii():
        text = _VIETNAMESE.sub(r"\1.\2.", text)
    done = 0
    for year in _YEAR.finditer(text):
        if year.start() < done or not (found := _day_at(text, year, language)):
            continue
        day, start, end = found
        if clock := _CLOCK_AFTER.match(text, end):
            clock = None if _ANOTHER_TIME.search(clock["between"]) else clock
        # In "Mon Mar 2 09:30:00 UTC 2026" the clock is inside the date.
        clock = clock or _CLOCK_BEFORE.search(text, max(done, start - _LOOK_BACK), start)
        clock = clock or _CLOCK_BEFORE.search(text, start, year.start())
        time = Time(day.isoformat() + (_written_clock(clock) if clock else ""))
        end = max(end, clock.end()) if clock else end
        yield time, text[done:start], text[end:]
        done = end


def _era_year(match: re.Match[str]) -> str:
    return str(calendars.ERAS[match[1]] + (1 if match[2] == "元" else int(match[2])))


def _machine_time(match: re.Match[str]) -> Time | None:
    year, month, number, hour, minute, second, fraction, zone = match.groups("")
    if int(year) not in _YEARS or not (day := _day(int(year), int(month), int(number))):
        return None
    clock = _clock(int(hour), int(minute), int(second or 0)) if hour else ""
    if clock:
        clock += f".{fraction}".rstrip("0").rstrip(".") + _offset(zone.upper())
    return Time(day.isoformat() + clock)


def _day_at(text: str, year: re.Match[str], language: str) -> tuple[date, int, int] | None:
    """The day that this year is part of, and where it starts and ends."""
    number, (start, end) = int(year[0]), year.span()
    window = max(0, start - _LOOK_BACK)
    if match := _NUMBERS_BEFORE.search(text, window, start):
        day = _either_order(number, int(match[1]), int(match[3]), match[2], language)
        return (day, match.start(), end) if day else None
    if match := _NUMBERS_AFTER.match(text, end):
        day = _day(number, int(match[2] or match[3]), int(match[4]), language)
        return (day, start, match.end()) if day else None
    if (match := _DAY_NAME_BEFORE.search(text, window, start)) and (
        day := _named_day(number, match[2], int(match[1]), language)
    ):
        return day, match.start(), end
    if (match := _NAME_DAY_BEFORE.search(text, window, start)) and (
        day := _named_day(number, match[1], int(match[2]), language)
    ):
        return day, match.start(), end
    if (match := _NAME_AFTER.match(text, end)) and (
        day := _named_day(number, match[1], int(match[2]), language)
    ):
        return day, start, match.end()
    return None


def _either_order(year: int, first: int, second: int, separator: str, language: str) -> date | None:
    if first > 12 or second > 12 or first == second:
        day_first: bool | None = first > 12
    else:
        day_first = calendars.day_comes_first(language, separator)
    if day_first is None:
        return None
    return _day(year, second, first, language) if day_first else _day(year, first, second, language)


def _named_day(year: int, name: str, day: int, language: str) -> date | None:
    if year in _SOLAR_YEARS:
        return calendars.from_solar_hijri(year, calendars.solar_month(name), day)
    is_thai = any("\u0e01" <= letter <= "\u0e2e" for letter in name.strip()[:2])
    return _day(year, calendars.month_number(name, language), day, "th" if is_thai else "")


def _day(year: int, month: int, day: int, language: str = "") -> date | None:
    if year in _SOLAR_YEARS and language.partition("-")[0] == "fa":
        return calendars.from_solar_hijri(year, month, day)
    if year in _BUDDHIST_YEARS and language.partition("-")[0] == "th":
        year -= calendars.BUDDHIST_ERA
    try:
        found = date(year, month, day)
    except ValueError:
        return None
    return found if year in _YEARS and found not in _NULL_DAYS else None


def _written_clock(match: re.Match[str]) -> str:
    hour = int(match["hour"])
    if (half := match["meridiem"] or match["half"]) and hour <= 12:
        hour = hour % 12 + 12 * (half in _AFTERNOON)
    clock = _clock(hour, int(match["minute"] or 0), int(match["second"] or 0))
    # "09:00-17:00" is a span of hours, not an offset.
    offset = match["offset"] or ""
    if offset.startswith("-") and ":" in offset and not match["second"]:
        offset = ""
    zone = _offset(match["shift"] or offset) or calendars.ZONES.get(match["zone"], "")
    return clock and clock + zone


def _clock(hour: int, minute: int, second: int) -> str:
    return f"T{hour:02}:{minute:02}:{second:02}" if hour < 24 and max(minute, second) < 60 else ""


def _offset(written: str) -> str:
    if written in ("", "Z"):
        return written
    digits = written[1:].replace(":", "")
    hours, minutes = (int(digits), 0) if len(digits) <= 2 else divmod(int(digits), 100)
    if minutes >= 60 or hours * 60 + minutes > _MAX_OFFSET:
        return ""
    sign = "+" if written[0] == "+" or not hours + minutes else "-"
    return f"{sign}{hours:02}:{minutes:02}"
