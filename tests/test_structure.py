"""The tree builder: headings, lists, repetition, claims, and text that is there exactly once."""

import random

import lxml.html
import pytest

from sitemodel.page.parse import scan_page
from sitemodel.page.structure import build_tree
from sitemodel.page.structure.analyze import Analyzer
from sitemodel.page.structure.build import MAX_TREE_DEPTH
from sitemodel.page.xpaths import XPaths
from sitemodel.tree import Kind, Node
from tests.generated import RandomPage
from tests.trees import URL, annotate, structure


def letters(texts):
    return "".join("".join(texts).split())


@pytest.mark.parametrize("ontology", ["news", "shop"])
def test_each_piece_of_visible_text_is_in_the_tree_once_and_in_order(ontology):
    for seed in range(250):
        page = RandomPage(random.Random(seed))
        tree = annotate(page.html, ontology=ontology).tree
        assert letters(node.text for node in tree.walk()) == letters(page.visible), seed


def test_claims_that_cross_and_nest_at_random_lose_no_text():
    kinds = [Kind.RECORD, Kind.BLOCK, Kind.MAIN, Kind.TABLE, Kind.CELL, Kind.FACT, Kind.NAVIGATION]
    for seed in range(400):
        rng = random.Random(seed)
        page = RandomPage(rng)
        scan = scan_page(page.html, URL)
        places = range(len(scan.text) + 1)
        claims = [Node(rng.choice(kinds), *sorted(rng.choices(places, k=2))) for _ in range(8)]
        roles = dict.fromkeys(rng.choices(places, k=3), "title")
        tree = build_tree(scan, claims, roles, Analyzer(lambda a, b: len(a + b) % 2))
        assert letters(node.text for node in tree.walk()) == letters(page.visible), seed


def test_the_heading_tree_allows_skipped_levels():
    assert structure("<h1>A</h1><h4>B</h4><p>b.</p><h2>C</h2><p>c.</p><h1>D</h1><p>d.</p>") == (
        ("Section", "A", ("Section", "B", "b."), ("Section", "C", "c.")),
        ("Section", "D", "d."),
    )


@pytest.mark.parametrize(
    "heading",
    [
        "<h2>{}</h2>",
        "<div role=heading aria-level=2>{}</div>",
        "<p><b>{}</b></p>",
        '<div style="font-size: 24px">{}</div>',
        "<font size=5>{}</font><br>",
        "<div class=section-title>{}</div>",
        "<div><div><h3>{}</h3></div></div>",
    ],
)
@pytest.mark.parametrize("wrapper", ["{}", "<section>{}</section>"])
def test_sections_do_not_depend_on_the_markup(heading, wrapper):
    html = "".join(
        wrapper.format(f"{heading.format(name)}<p>{name} one.</p><p>{name} two.</p>")
        for name in ("Tides", "Winds")
    )
    assert structure(html) == (
        ("Section", "Tides", "Tides one.", "Tides two."),
        ("Section", "Winds", "Winds one.", "Winds two."),
    )


def test_a_heading_in_a_wrapper_heads_what_follows_the_wrapper():
    html = "<div><h2>Tides</h2><a href=/edit>edit</a></div><p>They turn.</p>"
    assert structure(html) == (("Section", "Tides", "edit", "They turn."),)


def test_a_section_does_not_take_the_footer():
    html = "<h1>Tides</h1><p>They turn.</p><footer><p>Small print.</p><b>1999</b></footer>"
    assert structure(html) == (
        ("Section", "Tides", "They turn."),
        ("Group", "Small print.", "1999"),
    )


def test_a_nested_list_of_one_is_still_a_level():
    html = "<ul><li>Fruit<ul><li>Pear<ul><li>Ripe</ul></ul><li>Bread</ul>"
    pear = ("Item", "Pear", ("List", "Ripe"))
    assert structure(html) == (("List", ("Item", "Fruit", ("List", pear)), "Bread"),)


def test_nested_lists():
    html = "<ul><li>Fruit<ul><li>Pear<li>Plum</ul><li>Bread</ul>"
    assert structure(html) == (("List", ("Item", "Fruit", ("List", "Pear", "Plum")), "Bread"),)


@pytest.mark.parametrize(
    "record",
    ["{}", "<div>{}</div>", "<div><div>{}</div></div>", "<table><tr><td>{}</table>"],
)
def test_records_with_optional_fields_form_one_list(record):
    fields = [
        "<a href=/1>A</a><p>a</p><address>x</address>",
        "<a href=/2>B</a><p>b</p>",
        "<a href=/3>C</a><p>c</p><address>y</address>",
        "<a href=/4>D</a><address>z</address>",
    ]
    assert structure("".join(map(record.format, fields))) == (
        (
            "List",
            ("Item", "A", "a", "x"),
            ("Item", "B", "b"),
            ("Item", "C", "c", "y"),
            ("Item", "D", "z"),
        ),
    )


def test_a_sentence_is_one_leaf_that_keeps_its_links():
    [leaf] = annotate(
        "<p>The <b>old</b> pier, says <a href=/r>a report</a>, will close."
    ).tree.children
    assert leaf.text == "The old pier, says a report, will close."
    assert [(link.name, link.target) for link in leaf.children] == [("a report", URL + "r")]


def test_hidden_text_is_left_out():
    html = '<p>Seen.</p><p hidden>One</p><p style="DISPLAY: none">Two</p><template>Three</template>'
    assert structure(html) == ("Seen.",)


def test_preformatted_text_keeps_its_lines():
    assert structure("<pre>if a:\n    <b>b</b> <i>c</i>\n</pre>") == ("if a:\n    b c",)


@pytest.mark.parametrize("level", ["<div>x", "<ul><li>x", "<table><tr><th>a<th>b<tr><td>x<td>"])
def test_deep_nesting_keeps_its_text_in_a_tree_of_bounded_depth(level):
    tree = annotate(level * 900 + "end").tree
    assert "".join(node.text for node in tree.walk()).count("x") == 900
    nodes, depth = [tree], 0
    while nodes := [child for node in nodes for child in node.children]:
        depth += 1
    assert depth <= MAX_TREE_DEPTH + 2


def test_an_xpath_finds_its_element():
    html = "<div><p>a</p><x:y>b</x:y><p>c<b>d</b></p></div><div><my-card>e</my-card></div>"
    html += "<div>" * 200 + "<i>f</i><i>g</i>"
    scan, document = scan_page(html, URL), lxml.html.document_fromstring(html)
    paths = XPaths(scan)
    found = [document.xpath(paths.of(owner))[0].text for owner in scan.owner]
    assert found == list("abcdefg")
