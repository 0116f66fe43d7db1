"""Month names, the order of day and month, time zones, and calendars other than the Gregorian."""

import re
import unicodedata
from datetime import date, timedelta
from functools import cache, lru_cache
from importlib.resources import files

# What joins a month's name to its day and year: "5th of May", "5 de maio de", "gada 5."
_JOINERS = frozenset(
    "st nd rd th of the de del d er e re º ª o de ई го gada g m r г року พ ศ พศ".split()
)
_BREAK = re.compile(r"[\s.,/'’،॰°‑–\-\u200e\u200f]+")
_ACCENTS = re.compile("[\u0300-\u036f\u0653-\u0655\u093c]")

_MONTH_FIRST_REGIONS = frozenset(("US", "PH", "PR"))
_MIXED_REGIONS = frozenset(("CA", "PA"))
_MIXED_LANGUAGES = frozenset(("", "en", "fil", "tl", "zh", "ja", "ko"))

# Left out because they name several zones: IST, CST, CDT, AST, BST, GST, PT, ET.
ZONES = {
    name: offset
    for offset, names in {
        "Z": "Z UT UTC GMT WET",
        "+01:00": "CET MEZ WEST WAT",
        "+02:00": "CEST MESZ EET SAST CAT",
        "+03:00": "EEST MSK EAT",
        "+05:00": "PKT",
        "+07:00": "WIB ICT",
        "+08:00": "HKT SGT AWST WITA PHT",
        "+09:00": "JST KST",
        "+09:30": "ACST",
        "+10:00": "AEST",
        "+10:30": "ACDT",
        "+11:00": "AEDT",
        "+12:00": "NZST",
        "+13:00": "NZDT",
        "-03:00": "BRT",
        "-04:00": "EDT",
        "-05:00": "EST",
        "-06:00": "MDT",
        "-07:00": "MST PDT",
        "-08:00": "PST",
        "-10:00": "HST",
    }.items()
    for name in names.split()
}
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
"""The Gregorian year before each era's first."""
BUDDHIST_ERA = 543
_SOLAR_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()


def month_key(name: str) -> str:
    """A month's name without its case, accents, dots and joining words."""
    words = _BREAK.split(unicodedata.normalize("NFD", name.lower().replace("ı", "i")))
    return _ACCENTS.sub("", "".join(word for word in words if word not in _JOINERS))


@lru_cache(maxsize=4096)
def month_number(name: str, language: str) -> int:
    """From 1, or 0 for no month. "Listopad" is October or November, so it needs its language."""
    months, key = _months(), month_key(name)
    # Hebrew prefixes "in"; Arabic may give the Levantine name and the Egyptian one.
    keys = (key, key.removeprefix("ב"), month_key(name.strip("/").partition("/")[0]))
    for code in (language.partition("-")[0].lower(), "en", ""):
        for key in keys:
            if key in months.get(code, ()):
                return months[code][key]
    return 0


@cache
def _months() -> dict[str, dict[str, int]]:
    """By language. Under "" are the names of all, with 0 where they disagree."""
    everywhere: dict[str, int] = {}
    months = {"": everywhere}
    for line in (files("sitemodel") / "data" / "months.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            language, *columns = line.split(" ")
            own = months[language] = {}
            for number, names in enumerate(columns, 1):
                for name in filter(None, names.split(",")):
                    own[name] = number
                    everywhere[name] = number if everywhere.get(name, number) == number else 0
    return months


def day_comes_first(language: str, separator: str) -> bool | None:
    """Whether 03/04/2026 is in April; None where the language does not settle it."""
    code, *rest = language.split("-")
    region = next((part.upper() for part in rest if len(part) == 2), "")
    if separator == "." and code != "en":
        return True
    if region in _MONTH_FIRST_REGIONS:
        return False if code == "en" and separator != "." else None
    if region in _MIXED_REGIONS or (code in _MIXED_LANGUAGES and not (code == "en" and region)):
        return None
    return True


def solar_month(name: str) -> int:
    name = name.strip(" ,،").replace("ي", "ی").removesuffix("ماه").strip(" \u200c")
    return _SOLAR_MONTHS.index(name) + 1 if name in _SOLAR_MONTHS else 0


def from_solar_hijri(year: int, month: int, day: int) -> date | None:
    """Iran's calendar, by its cycle of 33 years, which holds from 1799 to 2256."""

    def new_year(year: int) -> int:
        return 365 * year + (8 * year + 21) // 33

    days = new_year(year) + 30 * (month - 1) + min(month - 1, 6) + day - 1
    if not (1 <= month <= 12 and 1 <= day <= 30 + (month <= 6)) or days >= new_year(year + 1):
        return None
    return date(2021, 3, 21) + timedelta(days - new_year(1400))
