"""Data tables: their grid, their headers, and the layout tables that they are told from."""

import random

import pytest

import sitemodel
from sitemodel.errors import PageTooLarge
from sitemodel.page.parse import scan_page
from sitemodel.page.tables import find_tables
from sitemodel.tree import Kind

URL = "http://paper.test/"


def table(*rows, attributes=""):
    """Each row is its cells' HTML, separated by bars. A cell is a `td` unless it says otherwise."""
    cells = (
        [c if c.startswith(("<td", "<th")) else f"<td>{c}" for c in r.split("|")] for r in rows
    )
    return f"<table {attributes}>{''.join('<tr>' + ''.join(row) for row in cells)}</table>"


def claims(html):
    return find_tables(scan_page(html, URL))


def cells(html):
    scan = scan_page(html, URL)
    found = (claim for claim in find_tables(scan) if claim.kind is Kind.CELL)
    return {scan.text_between(cell.start, cell.end): cell.features for cell in found}


def headers(html, text):
    cell = cells(html)[text]
    return cell.get("columnHeader", []), cell.get("rowHeader", [])


SEATS = table("<th>Region|<th>Party|<th>Seats", "<th rowspan=2>North|Red|4", "Blue|7")


def test_a_row_header_reaches_the_rows_it_spans():
    assert headers(SEATS, "4") == (["Seats"], ["North"])
    assert headers(SEATS, "Blue") == (["Party"], ["North"])
    assert cells(SEATS)["North"] == {
        "row": 2,
        "column": 1,
        "rowSpan": 2,
        "header": True,
        "columnHeader": ["Region"],
    }


def test_cells_reach_the_graph_with_their_headers():
    rows = (
        sitemodel.annotate(SEATS, URL)
        .to_graph()
        .query(
            """SELECT ?text ?side WHERE { ?cell <urn:sitemodel:core#columnHeader> "Seats" ;
            <https://schema.org/text> ?text ; <urn:sitemodel:core#rowHeader> ?side }"""
        )
    )
    assert sorted(tuple(map(str, row)) for row in rows) == [("4", "North"), ("7", "North")]


@pytest.mark.parametrize(
    "head",
    [
        "<th>Tree|<th>Bark|<th>Soil",
        "Tree|<th>Bark|<th>Soil",
        "<b>Tree</b>|<b>Bark</b>|<b>Soil</b>",
        "<td bgcolor=grey>Tree|<td bgcolor=grey>Bark|<td bgcolor=grey>Soil",
        "<td class=top>Tree|<td class=top>Bark|<td class=top>Soil",
        "|Bark|Soil",
    ],
)
def test_column_headers_by_markup_style_or_empty_corner(head):
    html = table(head, "Birch|white|sand", "Alder|grey|peat", "Oak|brown|clay")
    assert headers(html, "peat")[0] == ["Soil"]


@pytest.mark.parametrize("head", ["Town|Rain|Sun", "Town|2019|2020", "町|雨量|日照"])
def test_both_headers_by_content(head):
    html = table(head, "Eastby|610|1400", "Weston|820|1250")
    assert headers(html, "1250") == ([head.split("|")[2]], ["Weston"])


@pytest.mark.parametrize("last", [("yes", "no", "yes", "yes"), ("Grows well in the shade",) * 2])
def test_words_head_columns_of_choices_or_prose(last):
    rows = (
        f"Tree {letter}|soil {letter}|{text}" for letter, text in zip("abcd", last, strict=False)
    )
    assert headers(table("Tree|Soil|Shade", *rows), "soil b")[0] == ["Soil"]


def test_the_first_of_some_opening_hours_is_no_header():
    html = table("Monday|closed", "Tuesday|9:00-17:00", "Friday|9:00-18:00", "Sunday|9:00-12:00")
    assert headers(html, "closed") == ([], ["Monday"])


def test_striped_rows_are_no_headers():
    rows = (f"<tr class=row-{n % 2}><td>Part {'ABCD'[n]}<td>steel {'abcd'[n]}" for n in range(4))
    assert headers(f"<table>{''.join(rows)}</table>", "steel a") == ([], ["Part A"])


@pytest.mark.parametrize("tag", ["th", "td"])
def test_stacked_headers_give_one_for_each_level(tag):
    html = table(
        f"<{tag} rowspan=2>Town|<{tag} colspan=2>Rain",
        f"<{tag}>May|<{tag}>June",
        "Eastby|61|14",
        "Weston|82|12",
    )
    assert headers(html, "12") == (["Rain", "June"], ["Weston"])
    assert headers(html, "June") == (["Rain"], [])


def test_a_title_groups_a_repeated_header_and_a_note():
    html = table(
        "<td colspan=2>Market prices",
        "<th>Item|<th>Price",
        "<td colspan=2>Fruit",
        "Pears|3",
        "<td colspan=2>Roots",
        "<th>Item|<th>Price a sack",
        "Beets|20",
        "<td colspan=2>Sacks are lent",
    )
    assert claims(html)[0].name == "Market prices"
    assert headers(html, "3") == (["Price"], ["Fruit", "Pears"])
    assert headers(html, "20") == (["Price a sack"], ["Roots", "Beets"])
    assert headers(html, "Sacks are lent") == ([], [])


def test_names_and_values_side_by_side():
    html = table("Width:|4 m|Depth:|2 m", "Height:|3 m|Mass:|9 t")
    assert headers(html, "9 t") == ([], ["Mass:"])


def test_a_caption_names_its_table():
    assert claims(SEATS.replace("<tr>", "<caption>Results</caption><tr>", 1))[0].name == "Results"
    assert claims(f"<figure>{SEATS}<figcaption>Results</figcaption></figure>")[0].name == "Results"


def test_hidden_cells_take_no_place_and_sort_keys_no_part_in_headers():
    html = table("<th>Town|<th>Rain<i hidden>02</i>", "Eastby|<td hidden>17|610", "Weston|820")
    assert headers(html, "610")[0] == ["Rain"]


def test_an_aria_table():
    html = """<div role=table aria-label=Tides><div role=rowgroup>
      <div role=row><span role=columnheader>Port</span><span role=columnheader>High</span></div>
      </div><div role=row><span role=rowheader>Eastby</span><span role=cell>6:10</span></div>
      <div role=row><span role=cell aria-colspan=2>No more today</span></div></div>"""
    assert claims(html)[0].name == "Tides"
    assert headers(html, "6:10") == (["High"], ["Eastby"])


def test_nested_tables_are_judged_on_their_own():
    inner = table("<th>Day|<th>Boats", "Monday|12")
    outer = table("<th>Port|<th>Traffic", f"Eastby|{inner}", "Weston|none")
    html = table(f"<a href=/a>Home</a>|<h1>Ports</h1>{outer}")
    assert sum(claim.kind is Kind.TABLE for claim in claims(html)) == 2
    assert headers(html, "12")[0] == ["Boats"]
    assert headers(html, "none")[0] == ["Traffic"]


STORY = "<a href=/s>The harbour wall is to be mended at last</a>"
PROSE = "<p>The wall stood for a hundred years before the storm came in.</p>" * 8


@pytest.mark.parametrize(
    "html",
    [
        table("<td colspan=2>The Gazette", f"<a href=/a>News</a><br><a href=/b>Sport</a>|{PROSE}"),
        table(
            "<a href=/a>News</a>|<a href=/b>Sport</a>", "<a href=/c>Arts</a>|<a href=/d>Jobs</a>"
        ),
        table("Name:|<input> required", "Town:|<input> optional"),
        table(f"<b>•</b>|{STORY}", f"<b>•</b>|{STORY}", f"<b>•</b>|{STORY}"),
        table("<th>Most read|<th>Most shared", f"{STORY}|{STORY}", f"{STORY}|{STORY}"),
        table("<th>Sections", "<a href=/a>News</a>", "<a href=/b>Sport</a>"),
        table("<th>Shares|<th>Bonds|<th>Gold"),
        table("Quay Street|Tel: 0100 200", "Eastby|Fax: 0100 201"),
        table("Width|4 m", "Depth|2 m", attributes="role=presentation"),
    ],
)
def test_layout_tables_are_left_alone(html):
    assert claims(html) == []


@pytest.mark.parametrize(
    ("span", "columns"),
    [("4000000000", 1000), ("9" * 9000, 1000), ("0", 1), ("-2", 1), ("x", 1), (" 2px", 2)],
    ids=lambda value: str(value)[:10],
)
def test_column_spans_are_clamped(span, columns):
    found = cells(table("<th>A|<th>B", f'<td colspan="{span}">1|2'))
    assert (found["1"].get("columnSpan", 1), found["2"]["column"]) == (columns, columns + 1)


@pytest.mark.parametrize("span", ["0", "4000000000"])
def test_a_row_span_ends_with_its_group(span):
    html = f"<table><tr><th>A<th>B<tr><td rowspan={span}>x<td>1<tr><td>2<tbody><tr><td>y<td>3"
    assert (cells(html)["x"]["rowSpan"], cells(html)["y"]["column"]) == (2, 1)


def test_too_many_slots_are_refused():
    with pytest.raises(PageTooLarge, match="slots"):
        claims(table(*["<td colspan=1000>a|b"] * 1000))


def test_a_long_table_keeps_its_headers_to_the_end():
    html = table("<th>Lot|<th>Price", *(f"lot {n}|{n}" for n in range(5000)))
    assert headers(html, "4999")[0] == ["Price"]


@pytest.mark.parametrize("seed", range(60))
def test_spans_are_laid_out_as_on_squared_paper(seed):
    rng = random.Random(seed)
    height, filled, expected, rows = rng.randint(2, 7), set(), {}, []
    for row in range(height):
        column, html = 0, []
        for _ in range(rng.randint(2, 5)):
            while (row, column) in filled:
                column += 1
            down, across = rng.choice((1, 1, 2, 3, 9)), rng.choice((1, 1, 2, 3))
            text = f"{row}.{column}" if len(html) < 2 or rng.random() < 0.8 else ""
            html.append(f"<td rowspan={down} colspan={across}>{text}")
            down = min(down, height - row)
            filled |= {(row + r, column + c) for r in range(down) for c in range(across)}
            expected[text] = (row + 2, column + 1, down, across)
            column += across
        rows.append("|".join(html))
    expected.pop("", None)
    found = cells(table("|".join(f"<th>h{n}" for n in range(1, 120)), *rows))
    for text, place in expected.items():
        cell = found[text]
        across = cell.get("columnSpan", 1)
        assert (cell["row"], cell["column"], cell.get("rowSpan", 1), across) == place
        assert cell["columnHeader"] == [f"h{cell['column'] + n}" for n in range(across)]


@pytest.mark.parametrize("mark", ['accesskey="n"', 'rel="next"'])
def test_a_manuals_bar_of_steps_is_no_data(mark):
    steps = f'<a href="/1">Prev</a>|<th>Part II. Tides|<a {mark} href="/3">Next</a>'
    assert not claims(table("<th colspan=3>Chapter 6. Currents", steps))
    assert not claims(table(steps, "5.1. Moons|Home|6.1. Eddies"))
