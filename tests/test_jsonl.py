"""JSON Lines records and their Markdown chunks."""

import json

from sitemodel.demo.portal import load_portal
from sitemodel.output.markdown import CHUNK_SIZE, escape
from tests.trees import URL, annotate

PAGES = load_portal().pages()


def record(html):
    [line] = annotate(html).serialize("jsonl").splitlines()
    return json.loads(line)


def test_a_listing_has_its_headlines():
    found = record(PAGES["/"])
    assert (found["url"], found["type"], found["article"]) == (URL, "listing", None)
    lead = found["headlines"][0]
    assert (lead["rank"], lead["title"], lead["category"]) == (
        1,
        "Night ferry returns after six years",
        "Top stories",
    )


def test_an_article_is_chunked_without_its_surroundings():
    found = record(PAGES["/2026/05/rowers-take-the-bay-cup-by-half-a-length"])
    assert (found["type"], found["article"]["authors"]) == ("article", ["Sports Desk"])
    assert found["tables"][0]["rows"][:2] == [
        ["Crew", "Time", "Points"],
        ["Harbour", "6:41.2", "10"],
    ]
    [chunk] = found["chunks"]
    assert chunk["heading_path"] == ["Rowers take the bay cup by half a length"]
    assert chunk["iri"] == found["article"]["iri"]
    assert chunk["markdown"].startswith(
        "# Rowers take the bay cup by half a length\n\nThe home crew"
    )
    assert chunk["markdown"].count("eleven years") == 1
    assert "| Crew | Time | Points |\n| --- | --- | --- |\n| Harbour |" in chunk["markdown"]
    assert "Most read" not in chunk["markdown"]


def test_two_headings_in_a_row_are_both_in_the_heading_path():
    for second in ("h2", "h3"):
        [chunk] = record(f"<h2>Tides</h2><{second}>Spring</{second}><p>High.</p>")["chunks"]
        assert chunk["heading_path"] == ["Tides", "Spring"]
        assert chunk["markdown"].endswith("# Spring\n\nHigh.")


def test_a_long_section_and_a_long_table_come_in_pieces_that_lose_nothing():
    rows = "".join(f"<tr><td>Port {n}<td>{n}<td>{n % 7}" for n in range(400))
    items = "".join(f"<li>Entry {n}.</li>" for n in range(400))
    chunks = record(f"<ul>{items}</ul><table><tr><th>Port<th>High<th>Low{rows}</table>")["chunks"]
    assert max(len(chunk["markdown"]) for chunk in chunks) < 1.2 * CHUNK_SIZE
    text = "\n".join(chunk["markdown"] for chunk in chunks)
    assert all(f"- Entry {n}." in text and f"| Port {n} |" in text for n in range(400))


def test_page_text_stays_text():
    assert escape("# 1 <b>[a](b) *c* `d` snake_case _e_") == (
        r"\# 1 \<b\>\[a\](b) \*c\* \`d\` snake_case \_e\_"
    )
    assert escape("1. First") == r"1\. First"
    [chunk] = record("<pre>```\na\u2028b\n```</pre>")["chunks"]
    assert chunk["markdown"] == "````\n```\na\u2028b\n```\n````"


def test_a_cell_that_spans_rows_is_in_each():
    html = """<table><tr><th>Region<th>Party<th>Seats
    <tr><th rowspan=2>North<td>Red<td>4<tr><td>Blue<td>7</table>"""
    assert annotate(html).tables[0].rows[1:] == [["North", "Red", "4"], ["North", "Blue", "7"]]
