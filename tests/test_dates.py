import re
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitemodel.page.dates import find_times, parse_time

XSD = re.compile(
    r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-](0\d|1[0-3]):[0-5]\d|[+-]14:00)?)?", re.ASCII
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def assert_valid(time):
    assert XSD.fullmatch(time.value)
    datetime.fromisoformat(time.value)


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("2026-03-01", "", "2026-03-01"),
        (" 2026-03-01T09:30:00.250+0100\n", "", "2026-03-01T09:30:00.25+01:00"),
        ("2026-03-01T09:30:10.000Z", "", "2026-03-01T09:30:10Z"),
        ("2026-03-01 09:30", "", "2026-03-01T09:30:00"),
        ("2026-03-01 09:30:00 -0500", "", "2026-03-01T09:30:00-05:00"),
        ("2026-03-01T09:30:00+01:00[Europe/Paris]", "", "2026-03-01T09:30:00+01:00"),
        ("2026-03-01T09:30:00+99:00", "", "2026-03-01T09:30:00"),
        ("2026-03-01T25:30:00Z", "", "2026-03-01"),
        ("2026-03-01EST09:30", "", "2026-03-01T09:30:00"),
        ("20260301", "", "2026-03-01"),
        ("1772357400", "", "2026-03-01T09:30:00Z"),
        ("1772357400000", "", "2026-03-01T09:30:00Z"),
        ("Sun, 01 Mar 2026 09:30:00 GMT", "", "2026-03-01T09:30:00Z"),
        ("Sun Mar 01 09:30:00 EST 2026", "", "2026-03-01T09:30:00-05:00"),
        ("Sun Mar 01 2026 09:30:00 GMT+0530 (India)", "", "2026-03-01T09:30:00+05:30"),
        ("Published March 1st, 2026 at 12:05 a.m. PST", "en", "2026-03-01T00:05:00-08:00"),
        ("Sept. 9, 2025, 4 p.m.", "en", "2025-09-09T16:00:00"),
        ("9:30 PM IST, 1 March 2026", "en", "2026-03-01T21:30:00"),
        ("the 2nd of May, 1998", "", "1998-05-02"),
        ("1 March 2026, 09:00-17:00", "", "2026-03-01T09:00:00"),
        ("1 March 2026 Updated 14:00", "", "2026-03-01"),
        ("March 1, 2026 5 min read", "", "2026-03-01"),
        ("March 1, 2026 12 comments", "", "2026-03-01"),
        ("Sat 1 Aug 2026 14.05 EDT", "en", "2026-08-01T14:05:00-04:00"),
        ("01-Mar-2026", "", "2026-03-01"),
        ("25/03/2026", "", "2026-03-25"),
        ("03/25/2026", "de", "2026-03-25"),
        ("03/04/2026", "en-US", "2026-03-04"),
        ("03/04/2026", "en-GB", "2026-04-03"),
        ("03.04.2026, 17:19 Uhr", "de", "2026-04-03T17:19:00"),
        ("3. März 2026, 9.30 Uhr MEZ", "de", "2026-03-03T09:30:00+01:00"),
        ("le 1er août 2026 à 18h05", "fr", "2026-08-01T18:05:00"),
        ("25 de mayo de 2025", "", "2025-05-25"),
        ("5 d’abril de 2026", "ca", "2026-04-05"),
        ("9. mai 2024 kl. 13.26", "nb", "2024-05-09T13:26:00"),
        ("7 listopada 2025", "pl", "2025-11-07"),
        ("7. listopada 2025.", "hr", "2025-10-07"),
        ("2026. március 5. 10:15", "hu", "2026-03-05T10:15:00"),
        ("5 ARALIK 2025", "tr", "2025-12-05"),
        ("5 марта 2026 г., 10:15", "ru", "2026-03-05T10:15:00"),
        ("5 Μαρτίου 2026", "el", "2026-03-05"),
        ("5 במרץ 2026", "he", "2026-03-05"),
        ("٥ كانون الثاني ٢٠٢٦", "ar", "2026-01-05"),
        ("5 كانون الثاني/يناير 2026", "ar", "2026-01-05"),
        ("۱ فروردین ۱۴۰۴", "fa", "2025-03-21"),
        ("30 اسفند 1403", "fa", "2025-03-20"),
        ("5 सितंबर 2024", "hi", "2024-09-05"),
        ("5 ม.ค. 2569", "th", "2026-01-05"),
        ("ngày 5 tháng 3 năm 2026", "vi", "2026-03-05"),
        ("2026年3月5日 午後3時05分", "ja", "2026-03-05T15:05:00"),
        ("令和8年3月5日", "ja", "2026-03-05"),
        ("2026년 3월 5일 오전 9:05", "ko", "2026-03-05T09:05:00"),
        ("2026.03.05 09:05", "ko", "2026-03-05T09:05:00"),
    ],
)
def test_a_date_is_read_as_written(text, language, value):
    assert parse_time(text, language).value == value


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("5 minutes ago", "en"),
        ("March 5", "en"),
        ("March 2026", "en"),
        ("Top 10 gadgets 2026", "en"),
        ("05.03.26", "de"),
        ("03/04/2026", ""),
        ("03/04/2026", "en"),
        ("03/04/2026", "en-CA"),
        ("7 listopada 2025", ""),
        ("2026-02-30", ""),
        ("0001-01-01T00:00:00Z", ""),
        ("1970-01-01T00:00:00Z", ""),
        ("30 اسفند 1404", "fa"),
        ("", ""),
    ],
)
def test_nothing_is_guessed(text, language):
    assert parse_time(text, language) is None


def test_each_date_in_a_line_keeps_its_label_and_clock():
    line = "Posted 1 May 2026 08:00, updated 2 May 2026"
    assert [(time.value, before) for time, before, _ in find_times(line)] == [
        ("2026-05-01T08:00:00", "Posted "),
        ("2026-05-02", ", updated "),
    ]


@seeded
@given(
    st.datetimes(datetime(1971, 1, 1), datetime(2099, 1, 1)),
    st.integers(-48, 56),
    st.sampled_from(
        ["%Y-%m-%dT%H:%M:%S%z", "%a, %d %b %Y %H:%M:%S %z", "%B %d, %Y %I:%M:%S %p %z"]
    ),
)
def test_a_formatted_moment_comes_back_with_its_offset(moment, quarters, layout):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_time(moment.strftime(layout)).value == moment.isoformat()


def test_solar_days_follow_one_another():
    days = [
        parse_time(f"{year}/{month}/{day}", "fa")
        for year in range(1398, 1406)
        for month in range(1, 13)
        for day in range(1, 32)
    ]
    numbers = [date.fromisoformat(day.value).toordinal() for day in days if day]
    assert numbers == list(range(date(2019, 3, 21).toordinal(), date(2027, 3, 21).toordinal()))


PIECES = "2026 1403 2569 0000 9999 ٢٠٢٦ ² 0 00 1 03 12 24 31 60 99 - / . : T Z + , "
PIECES += "May março 年 月 日 令和 元 pm GMT h مهر \ud800"


@seeded
@given(
    st.sampled_from(["", "2026-03-01", "2026-03-01T09:30", "1 May 2026 "]),
    st.lists(st.sampled_from([" ", *PIECES.split()]) | st.text(max_size=2), max_size=14),
    st.sampled_from(["", "en", "en-US", "fa", "th", "-", "de"]),
)
def test_any_text_gives_a_valid_value_or_none(opening, pieces, language):
    if time := parse_time(opening + "".join(pieces), language):
        assert_valid(time)
