"""Name-value facts are the same in any markup, and other colons are not facts."""

import random

import pytest
from rdflib import RDF, Namespace

import sitemodel
from sitemodel.page.facts import find_facts
from sitemodel.page.parse import scan_page
from sitemodel.page.tables import find_tables
from sitemodel.tree import Kind

URL = "http://shop.test/"
SCHEMA = Namespace("https://schema.org/")

FORMS = {
    "th": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "td": ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    "td with colon": ("<table>{}</table>", "<tr><td>{}:</td><td>{}</td></tr>"),
    "colon cell": ("<table>{}</table>", "<tr><td>{}</td><td>:</td><td>{}</td></tr>"),
    "colon before value": ("<table>{}</table>", "<tr><td>{}</td><td>: {}</td></tr>"),
    "dl": ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    "dl with div": ("<dl>{}</dl>", "<div><dt>{}:</dt><dd>{}</dd></div>"),
    "classes": ("{}", "<div><span class=label>{}</span><span class=value>{}</span></div>"),
    "flat classes": ("<div>{}</div>", "<div class=label>{}</div><div>{}</div>"),
    "spans": ("<ul>{}</ul>", "<li><span>{}</span> <span>{}</span></li>"),
    "spans with colon": ("{}", "<div><span>{}:</span><span>{}</span></div>"),
    "bold": ("<p>{}</p>", "<b>{}</b> {}<br>"),
    "bold above": ("<p>{}</p>", "<b>{}</b><br>{}<br>"),
    "bold with colon": ("<ul>{}</ul>", "<li><b>{}</b>: {}</li>"),
    "blocks": ("{}", "<div>{}:</div><div>{}</div>"),
    "paragraphs": ("{}", "<p>{}: {}</p>"),
    "lines": ("<p>{}</p>", "{} : {}<br>"),
}
SHEETS = [
    [("Position", "assistant"), ("Room", "B 12")],
    [("Colour", "dark red"), ("Material", "stainless steel")],
    [("Weight", "2 kg"), ("Aspect ratio", "16:9"), ("Opens", "9:30")],
    [("Site", "https://kettle.test/a"), ("Mail", "desk@kettle.test"), ("Max. load", "3 l")],
    [("Size", "Large"), ("Year", "2021"), ("Care", "Wipe it clean with a cloth after each use.")],
    [("Size (wide, high)", "20 by 30 cm"), ("Time to boil one full litre", "3 min"), ("Lid", "✓")],
    [("Цвет", "красный"), ("Вес", "2 кг")],
    [("颜色", "红色"), ("重量", "2公斤")],
    [("اللون", "أحمر"), ("الوزن", "٢ كغ")],
    [("रंग", "लाल"), ("वज़न", "2 किलो")],
]


def written(form, sheet):
    whole, entry = FORMS[form]
    return "<h1>Kettle</h1>" + whole.format("".join(entry.format(*fact) for fact in sheet))


def claims(html):
    scan = scan_page(html, URL)
    return find_facts(scan, find_tables(scan))


def facts(html):
    return [(c.name, c.features["value"]) for c in claims(html) if c.kind is Kind.FACT]


def published(html):
    graph = sitemodel.annotate(html, URL).to_graph()
    return sorted(
        (str(graph.value(node, SCHEMA.name)), str(value))
        for node in graph.subjects(RDF.type, SCHEMA.PropertyValue)
        for value in graph.objects(node, SCHEMA.value)
    )


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_property_values(form):
    for sheet in SHEETS:
        assert published(written(form, sheet)) == sorted(sheet)


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_facts_is_the_same_in_every_form(seed):
    rng = random.Random(seed)
    sheet = rng.sample([fact for sheet in SHEETS for fact in sheet], rng.randint(3, 9))
    assert {form: facts(written(form, sheet)) for form in FORMS} == dict.fromkeys(FORMS, sheet)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Position: assistant</p>", [("Position", "assistant")]),
        ("<p>Author: Ada Example</p>", [("Author", "Ada Example")]),
        ("<p><b>Shop:</b> 4 Quay Street<br>Eastby</p>", [("Shop", "4 Quay Street Eastby")]),
        ("<p>产地：云南</p>", [("产地", "云南")]),
        ("<p><b>Maker:</b> Eastby Iron Works</p>", [("Maker", "Eastby Iron Works")]),
        ("<a href='tel:0100200'>Tel: 0100 200</a>", [("Tel", "0100 200")]),
        ("<p>Tel: 0100 200 | Fax: 0100 201</p>", [("Tel", "0100 200"), ("Fax", "0100 201")]),
        ("<p>Tel. 0100 200<br>Fax 0100 201</p>", [("Tel", "0100 200"), ("Fax", "0100 201")]),
        ("<p>E-mail desk@kettle.test</p>", [("E-mail", "desk@kettle.test")]),
        (
            "<p><b>Shop:</b> 4 Quay Street<br>Eastby<br>Tel. 0100 200</p>",
            [("Shop", "4 Quay Street Eastby"), ("Tel", "0100 200")],
        ),
        (
            "<table><tr><th>Fax<td>Fax 0100 201<tr><th>Sales<td>Tel. 0100 200",
            [("Fax", "0100 201"), ("Sales", "Tel. 0100 200")],
        ),
        ("<p><b>Running cost for a year:</b> £12</p>", [("Running cost for a year", "£12")]),
        ("<p>High: 13° Low: 9°</p>", [("High", "13°"), ("Low", "9°")]),
        ("<i>Model: K2</i><i>Stock: 14</i>", [("Model", "K2"), ("Stock", "14")]),
        ("<p>Address:<br>4 Quay Street<br>Eastby</p>", [("Address", "4 Quay Street Eastby")]),
        ("<p><b>Price:</b> <s hidden>9</s> £7</p>", [("Price", "£7")]),
        ("<table><tr><th>Mass<th>Tint<tr><td>2 kg<td>red", [("Mass", "2 kg"), ("Tint", "red")]),
        ("<table><tr><th rowspan=2>Tint<td>red<tr><td>blue", [("Tint", ["red", "blue"])]),
        ("<dl><dt>Tint<dd>red<dd>blue</dl>", [("Tint", ["red", "blue"])]),
        ("<dl><dt>Colour<dt>Tint<dd>red</dl>", [("Colour", "red"), ("Tint", "red")]),
        ("<dl><dt>Code<dd></dd><dt>Tint<dd>red</dl>", [("Tint", "red")]),
    ],
)
def test_facts_as_pages_write_them(html, expected):
    assert facts(html) == expected


@pytest.mark.parametrize(
    "html",
    [
        "<p>Ukraine: talks resume</p>",
        "<h2>Ukraine: talks resume</h2><h2>Eastby: wall falls</h2>",
        "<li><a href=/a>Ukraine: talks resume</a><li><a href=/b>Eastby: wall falls</a>",
        "<p><b>Harbour:</b> <a href=/a>The old wall is to be mended</a></p>",
        "<p>There was only one thing left for the town to do: wait.</p>",
        '<p>The mayor said: "Never."</p><p>The clerk said: no</p>',
        "<p>Mayor: “We will mend it”</p>",
        "<p>Ann: Ready?</p><p>Bo: Yes.</p><p>Ann: Good.</p><p>Bo: Go on.</p>",
        "<p>Doors open 19:30</p><p>Ends 22:00</p>",
        "<p>See https://kettle.test/a</p><p>Write mailto://desk</p><p>Use std::sort</p>",
        "<p>YYYY-MM-DD HH:MM</p>",
        "<pre>width: 4\nheight: 3</pre>",
        "<p><b>Read more:</b> <a href=/a>Kettles</a></p>",
        "<form>Name: <input> required<br><label for=t>Town:</label> optional</form>",
        "<li><b>Boil it first:</b> New kettles taste of the works until they are used.</li>" * 2,
        "<dl><dt>Help<dd><a href=/a>Returns</a><dd><a href=/b>Delivery</a></dl>",
        "<dl><dt><a href=/a>Wall falls</a><dd>It stood for a century.</dl>",
        "<p>By: Ada</p>",
        "<p>Phone 0100 200 before you come</p>",
        "<li>Red <i>(4)</i><li>Blue <i>(7)</i><li>Green <i>(2)</i>",
        "<p>Eastby - a town<br>Westby - a port<br>Norby - a farm</p>",
        "<p><i class=value>red</i><i class=label>Tint</i>"
        "<p><i class=value>tin</i><i class=label>Metal</i>",
        "<div><h4>500</h4><p>Kettles</p><h4>20</h4><p>Years</p><h4>9</h4><p>Shops</p></div>",
        "<p>Kettle</p><p hidden>Stock: 14</p>",
    ],
)
def test_what_is_no_fact(html):
    assert facts(html) == []


def test_only_whole_lines_become_leaves():
    line, first, second = claims("<p>Mass: 2 kg</p><p>Tel: 0100 200, Fax: 0100 201</p>")
    assert (line.start, line.end) == (0, 1)
    assert first.start == first.end == second.start == second.end == 1


def test_a_long_definition_is_an_item_named_by_its_term():
    html = f"<dl><dt>Descaling<dd><p>{'Fill it with vinegar and wait. ' * 20}<ul><li>Rinse</dl>"
    assert [(c.kind, c.name, c.start, c.end) for c in claims(html)] == [
        (Kind.ITEM, "Descaling", 0, 3)
    ]


def test_a_structured_definition_keeps_its_parts_and_is_a_fact():
    item, fact = claims("<dl><dt>Parts<dd><ul><li>lid<li>base</ul></dl>")
    assert (item.kind, item.name, item.end) == (Kind.ITEM, "Parts", 3)
    assert (fact.name, fact.features, fact.end) == ("Parts", {"value": "lid base"}, fact.start)


@pytest.mark.parametrize("form", ["th", "dl", "paragraphs"])
def test_a_folded_tab_of_specifications_counts(form):
    html = f"<p>Details</p><div hidden>{written(form, SHEETS[2])}</div>"
    assert published(html) == sorted(SHEETS[2])


def names_in(html):
    return [claim.name for claim in find_facts(scan_page(html, URL), [])]


def test_a_glossary_in_plain_text():
    html = (
        "<p>Ebb: the movement of the tide away from the shore.</p>"
        "<p>Neap tide: a tide with the least range in the month.</p>"
        "<p>Slack water: the pause between one tide and the next.</p>"
    )
    assert names_in(html) == ["Ebb", "Neap tide", "Slack water"]


def test_a_photo_credit_is_no_fact():
    assert names_in("<p><small>Photo: AP</small></p>") == []


@pytest.mark.parametrize(
    "row",
    [
        "<li><span>{}</span> {}</li>",
        "<li><strong>{}</strong>{}</li>",
        "<li>{} <b>{}</b></li>",
        "<li>{} – {}</li>",
        "<li>{} ...... {}</li>",
        "<h4>{}</h4><p>{}</p>",
        "<div class=narrow>{}</div><div class=wide>{}</div>",
    ],
)
def test_like_rows_of_figures_need_no_colon(row):
    sheet = [("Weight", "2 kg"), ("Colour", "dark red"), ("Power", "2000 W")]
    assert published("<div>" + "".join(row.format(*fact) for fact in sheet)) == sorted(sheet)


def test_opening_hours_in_plain_lines():
    hours = [("Monday", "9:00 - 17:30"), ("Saturday", "10.00-14.00"), ("Sunday", "closed")]
    assert facts("<br>".join(map(" ".join, hours))) == hours
