from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from sitemodel.errors import SitemodelError
from sitemodel.monitor.cron import Cron
from sitemodel.monitor.portals import read_plan
from sitemodel.monitor.times import parse_duration, parse_moment
from tests.monitoring.manual import example
from tests.monitoring.portals import PASSWORD

GOOD = """
store = "data/news.db"
cron = "0 6 * * *"
timezone = "europe/berlin"
output = "models/{name}.ttl"
settings = { DOWNLOAD_DELAY = 2, USER_AGENT = "monitor" }

[[portal]]
name = "Brücke"
start = "paper.test"
every = "15 min"
max_pages = 50
settings = { download_delay = 5 }

[[portal]]
URL = " https://other.test/news/ "
Keep-History = "1y"
"""
FIRST = '[[portal]]\nstart = "paper.test"\n'
SECOND = FIRST + '[[portal]]\nstart = "other.test"\n'
SHARED = f'store = "postgresql://me:{PASSWORD}@127.0.0.1/news"\nnodes = ["127.0.0.1:6800"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_portals_inherit_from_the_top_of_the_file(tmp_path, encoding, newline):
    path = tmp_path / "portals.toml"
    path.write_text(GOOD, encoding, newline=newline)
    plan = read_plan(path)
    first, second = plan.portals
    assert plan.store == str(tmp_path / "data/news.db")
    assert (first.url, first.schedule) == ("https://paper.test/", "every 0:15:00")
    assert first.arguments == {"max_pages": "50"}
    assert first.settings == {"DOWNLOAD_DELAY": 5, "USER_AGENT": "monitor"}
    assert first.output == str(tmp_path / "models/Brücke.ttl")
    assert (second.name, second.schedule) == ("other.test/news", "0 6 * * * (Europe/Berlin)")
    assert (second.keep, second.keep_history) == (None, timedelta(days=365))
    assert second.output == str(tmp_path / "models/other.test-news.ttl")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it names no portal"),
        ('[portal]\nstart = "paper.test"', "in double brackets"),
        (FIRST + "every = 1h", "not valid TOML.*line 3"),
        (FIRST + "every = “1h”", "line 3.*LEFT DOUBLE QUOTATION MARK"),
        (FIRST + 'output = "C:\\Users\\a.ttl"', "line 3.*single quotes"),
        (SECOND + "every = 60", r"portal 2 \(other.test\): every: '60' is not a length of time"),
        (SECOND + 'every = "0s"', "every: it must be a second or more"),
        (SECOND + 'evry = "1h"', "portal 2.*unknown key 'evry'; did you mean every"),
        (SECOND + 'cron = "61 * * * *"', "portal 2.*cron: .*bad minute"),
        (SECOND + 'cron = "* * * * * *"', "five fields"),
        (SECOND + 'cron = "0 0 30 2 *"', "not a cron line"),
        (SECOND + 'cron = "@daily"\nevery = "1d"', "portal 2.*not both"),
        (SECOND + 'timezone = "Mars"', "'Mars' is not a time zone"),
        (SECOND + "max_pages = -1", "max_pages: '-1' is not a whole number"),
        (SECOND + "arguments = { sitemp = true }", "portal 2.*did you mean sitemap"),
        (SECOND + 'arguments = { deny = ["a", "b"] }', "deny takes a single value"),
        (SECOND + 'ontology = "nwes"', "portal 2.*ontology: .*nwes"),
        (SECOND + 'output = "a.docx"', "output: unknown output format"),
        (SECOND + 'store = "a.db"', "store belongs at the top"),
        (SECOND + f'push = "http://me:{PASSWORD}/x@127.0.0.1/"', "push: that is not an HTTP"),
        ('output = "a.ttl"\n' + SECOND, "portal 2.*same output as portal 1"),
        (FIRST + '[[portal]]\nstart = "http://www.paper.test"', "same start as portal 1"),
        (FIRST + '[[portal]]\nname = "Other"', r"portal 2 \(Other\): it needs an address"),
        (f'[[portal]]\nstart = "ftp://me:{PASSWORD}@paper.test"', "start: .*not an HTTP address"),
        ("parallel = 0\n" + FIRST, "parallel: 0 is not a whole number of 1 or more"),
        ('nodes = ["127.0.0.1:6800"]\n' + FIRST, "need a postgresql:// store"),
        (SHARED + f'[[portal]]\nstart = "https://me:{PASSWORD}@paper.test"', "would log"),
    ],
)
def test_a_mistake_names_the_entry_and_the_cause(tmp_path, text, message):
    (path := tmp_path / "portals.toml").write_text(text, "utf-8")
    with pytest.raises(SitemodelError, match=f"portals.toml: .*{message}") as caught:
        read_plan(path)
    assert PASSWORD not in str(caught.value)


def turns(line, start, count, zone=UTC):
    cron, found = Cron(line, zone), [None]
    for _ in range(count):
        found.append(cron.get_next_fire_time(found[-1], found[-1] or start))
    return [f"{turn:%a %d %H:%M}" for turn in found[1:]]


def test_cron_lines_mean_what_they_mean_to_cron():
    friday = datetime(2026, 3, 6, 12, tzinfo=UTC)
    assert turns("0 9 * * 1-5", friday, 1) == ["Mon 09 09:00"]
    assert turns("0 9 * * 0", friday, 1) == turns("0 9 * * 7", friday, 1) == ["Sun 08 09:00"]
    assert turns("0 9 7 * MON", friday, 2) == ["Sat 07 09:00", "Mon 09 09:00"]


def test_an_hourly_line_misses_no_hour_when_the_clocks_go_back():
    night = datetime(2026, 10, 24, 23, 30, tzinfo=UTC)
    found = turns("@hourly", night, 4, ZoneInfo("Europe/Berlin"))
    assert found == [f"Sun 25 0{hour}:00" for hour in range(4)]


@pytest.mark.parametrize("text", ["90m", "1.5h", "1h30m", " 1 Hour 30 mins ", "5400s"])
def test_durations(text):
    assert parse_duration(text) == timedelta(minutes=90)


@pytest.mark.parametrize(
    "text", ["", "h", "1 month", "-1h", "1,5h", "9999999999y", "1h " * 999 + "!"]
)
def test_bad_durations(text):
    with pytest.raises(SitemodelError):
        parse_duration(text)


@pytest.mark.parametrize(
    "text", ["2026-03-01", "2026-03-01 00:00 UTC", "2026-03-01t00:00:00z", "2026-03-01T01:00+01:00"]
)
def test_moments(text):
    assert parse_moment(text) == datetime(2026, 3, 1, tzinfo=UTC)


def test_the_file_in_the_manual(tmp_path):
    (path := tmp_path / "portals.toml").write_text(example("toml"))
    schedules = [portal.schedule for portal in read_plan(path).portals]
    assert schedules == ["every 0:15:00", "0 6-22 * * 1-5 (Europe/Berlin)"]
