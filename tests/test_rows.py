import csv
import io
import json

import pytest

from sitemodel.output.rows import SAMPLE_ROWS, write_rows

COLUMNS = ["name", "rank"]


def written(rows, format_):
    file = io.StringIO()
    write_rows(COLUMNS, iter(rows), file, format_)
    return file.getvalue()


def test_a_table_aligns_wide_characters_and_shows_no_control_codes():
    assert written([["大桥开通", 1], ["a\x1b[2J\nb", None]], "table").splitlines() == [
        "name      rank",
        "--------  ----",
        "大桥开通  1",
        "a [2J b",
    ]


def test_a_long_table_loses_nothing():
    rows = [["a", 1]] * SAMPLE_ROWS + [["b" * 500, True]]
    lines = written(rows, "table").splitlines()
    assert len(lines) == len(rows) + 2
    assert lines[-1] == "b" * 500 + "  true"


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "\t=1", "a;=1", "a\r=1"])
@pytest.mark.parametrize("separator", ",;")
def test_page_text_is_no_formula_in_a_spreadsheet(text, separator):
    rows = csv.reader(io.StringIO(written([[text, 1]], "csv")), delimiter=separator)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


@pytest.mark.parametrize("text", ['say "no", twice', "-5", "+3.5", "a = b", "two\nlines", "Brücke"])
def test_ordinary_text_survives_csv(text):
    assert list(csv.reader(io.StringIO(written([[text, -1]], "csv")))) == [COLUMNS, [text, "-1"]]


@pytest.mark.parametrize("rows", [[], [["a\u2028\x85\n", 1], ["=ü", None]]])
def test_json(rows):
    expected = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
    assert json.loads(written(rows, "json")) == expected
    assert list(map(json.loads, written(rows, "jsonl").splitlines())) == expected


@pytest.mark.parametrize(("format_", "shown"), [("csv", "Brücke"), ("table", "Br?cke")])
def test_an_ascii_locale(format_, shown):
    file = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    write_rows(COLUMNS, [["Brücke", 1]], file, format_)
    assert shown.encode() in file.buffer.getvalue()
