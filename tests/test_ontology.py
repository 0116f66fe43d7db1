"""Ontologies as users write them."""

import contextlib
import random
from importlib.resources import files

import pytest

from sitemodel import OntologyError
from sitemodel.semantics.ontology import load_ontology
from sitemodel.vocabulary import SCHEMA, SM
from tests.trees import URL, annotate, instances

PREFIXES = """@prefix sm: <urn:sitemodel:core#> . @prefix news: <urn:sitemodel:news#> .
@prefix schema: <https://schema.org/> . @prefix ex: <http://example.org/terms#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
STORIES = [
    ("Ferry service resumes after the winter storms", "The first boat left the north pier at six."),
    ("Council approves the new library on Mill Street", "Building starts in May and takes a year."),
    ("Orchard owners expect a record apple harvest", "A mild spring has brought heavy blossom."),
]


@pytest.fixture
def ontology(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "mine.ttl"
        path.write_bytes((PREFIXES + text).encode(encoding))
        return path

    return write


def cards(heading="Sport"):
    return (
        f"<section><h2>{heading}</h2>"
        + "".join(
            f'<article id=s{n}><h3><a href="/news/story-{n}">{title}</a></h3>'
            f"<p>{summary}</p></article>"
            for n, (title, summary) in enumerate(STORIES)
        )
        + "</section>"
    )


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>Recipes<ul><li>Soup.<li>Stew.</ul><li>Drinks<ul><li>Tea.<li>Milk.</ul></ul>",
        "<h2>Recipes</h2><p>Soup.</p><p>Stew.</p><h2>Other</h2><p>Rest.</p>",
        "<div><span>RECIPES:</span><ul><li>Soup.<li>Stew.</ul></div><p>Rest.</p>",
        "<p><b>Tips &amp; Rezepte</b></p><p>Soup.</p><p>Stew.</p><h2>Other</h2><p>Rest.</p>",
        "<div><div>Recipes</div><p>Soup.</p><p>Stew.</p></div><p>Rest.</p>",
    ],
)
def test_a_keyword_is_enough_to_type_a_labelled_partition(ontology, html):
    path = ontology('ex:Recipes a sm:Concept ; sm:keyword "Recipes"@en, "Rezepte"@de .')
    [node] = instances(annotate(html, ontology=path), "Recipes")
    assert node.whole_text().endswith("Soup. Stew.")
    assert node.string(SM + "labelledBy").startswith('keyword "Re')
    assert node.string(SCHEMA + "xpath").startswith("/html/body")


def test_a_keyword_of_the_pages_language_wins(ontology):
    path = ontology(
        'ex:Gifts a sm:Concept ; sm:keyword "Gift"@en . '
        'ex:Poison a sm:Concept ; sm:keyword "Gift"@de .'
    )
    page = annotate("<html lang=de-AT><h2>Gift</h2><p>Nicht trinken.</p>", ontology=path)
    assert (len(instances(page, "Poison")), len(instances(page, "Gifts"))) == (1, 0)


def test_a_subclass_refines_the_shipped_concept(ontology):
    path = ontology(
        'ex:Town a sm:Concept ; rdfs:subClassOf news:Category ; sm:keyword "Our town" .'
    )
    page = annotate(cards("Our town") + "<h2>Our town</h2><p>No headlines here.</p>", ontology=path)
    assert instances(page, "Town") == instances(page, "Category")
    assert [headline.topics for headline in page.headlines] == [("Town",)] * 3


JOBS = (
    "<ul>"
    + "".join(
        f'<li><a href="/j/{n}">{name}</a><p>{pay}</p></li>'
        for n, (name, pay) in enumerate(
            [("Cook", "Pays 12 an hour"), ("Pilot", "Pays 90"), ("Poet", "Ask")]
        )
    )
    + "</ul>"
)
JOB = """ex:Job a sm:Concept ; sm:rule [ sm:on sm:Record ; {}
    sm:field [ sm:property ex:title ; sm:linked true ] ,
             [ sm:property ex:pay ; sm:pattern "Pays ([0-9]+)" ] ] ."""


def test_fields_become_properties_and_the_concept_spreads_to_like_siblings(ontology):
    jobs = instances(annotate(JOBS, ontology=ontology(JOB.format(""))), "Job")
    terms = "http://example.org/terms#"
    assert [(j.string(terms + "title"), j.string(terms + "pay"), j.target) for j in jobs] == [
        ("Cook", "12", URL + "j/0"),
        ("Pilot", "90", URL + "j/1"),
        ("Poet", "", URL + "j/2"),
    ]
    assert jobs[2].string(SM + "labelledBy").endswith("by propagation")


@pytest.mark.parametrize(
    ("condition", "count"),
    [
        ("sm:propagate false ;", 2),
        ("sm:maxPosition 0.1 ;", 1),
        ("sm:minLinkDensity 0.9 ;", 0),
        ("sm:inMainText true ;", 0),
        ('sm:site "other.test" ;', 0),
        ('sm:site "WWW.Paper.test" ;', 3),
    ],
)
def test_conditions_on_the_whole_partition(ontology, condition, count):
    assert len(instances(annotate(JOBS, ontology=ontology(JOB.format(condition))), "Job")) == count


def test_priority_decides_and_not_the_order_of_triples(ontology):
    low = "ex:A a sm:Concept ; sm:rule [ sm:on sm:Record ; sm:priority 1 ] ."
    high = "ex:B a sm:Concept ; sm:rule [ sm:on sm:Record ; sm:priority 2 ] ."
    for text in (low + "\n" + high, high + "\n\n" + low):
        page = annotate(JOBS, ontology=ontology(text))
        assert (len(instances(page, "A")), len(instances(page, "B"))) == (0, 3)


@pytest.mark.parametrize(
    "selector", ['sm:css "#s1"', "sm:xpath \"//article[contains(., 'library')]\""]
)
def test_a_selector_excludes_a_part(ontology, selector):
    page = annotate(cards(), ontology=ontology(f"[] sm:exclude [ {selector} ] ."))
    assert [headline.title for headline in page.headlines] == [STORIES[0][0], STORIES[2][0]]
    assert "library" not in page.serialize()


def test_a_selector_mends_a_headline(ontology):
    path = ontology(
        """news:MinorHeadline sm:rule [ sm:site "paper.test" ; sm:css "#s1, .odd" ;
            sm:field [ sm:property schema:headline ; sm:css "p" ] ,
                     [ sm:property sm:target ; sm:css "::attr(data-to)" ; sm:address true ;
                       sm:optional true ] ] ."""
    )
    page = annotate(cards() + '<div class=odd data-to="/x"><p>Odd</p></div>', ontology=path)
    assert [(h.rank, h.title, h.url, h.major) for h in page.headlines] == [
        (1, STORIES[0][0], URL + "news/story-0", True),
        (2, STORIES[1][1], URL + "news/story-1", False),
        (3, STORIES[2][0], URL + "news/story-2", True),
        (4, "Odd", URL + "x", False),
    ]


def test_a_selector_mends_an_article(ontology):
    path = ontology('news:DetailedNews sm:rule [ sm:css ".t" ] .')
    page = annotate("<p>Before.</p><div class=t><p>One.</p><p>Two.</p></div>", ontology=path)
    assert page.article.body == "One.\nTwo."


def test_a_rule_for_a_shipped_concept_keeps_the_fields_that_it_leaves_out(ontology):
    path = ontology(
        """news:MajorHeadline sm:rule [ sm:on sm:Record ; sm:priority 20 ;
            sm:field [ sm:property schema:headline ; sm:linked true ; sm:minLength 15 ] ,
                     [ sm:property schema:description ; sm:minLength 40 ] ] ."""
    )
    found = [(h.rank, h.title, h.summary) for h in annotate(cards(), ontology=path).headlines]
    assert found == [(rank, *story) for rank, story in enumerate(STORIES, 1)]


def test_a_name_and_a_price_on_one_line_are_two_fields():
    html = "".join(
        f"<div><a href=/{n}>Kettle {n}</a><span>USD 1,200.5{n}</span></div>" for n in range(3)
    )
    page = annotate(html, ontology="shop")
    assert [(n.name, n.string(SCHEMA + "price")) for n in instances(page, "ProductTeaser")] == [
        (f"Kettle {n}", f"USD 1,200.5{n}") for n in range(3)
    ]
    assert len(instances(page, "ProductList")) == 1


SHOP = """<h1>The Pottery</h1><h2>Mugs</h2><div>
<div><a href=/p/1><img src=1.jpg></a><h3><a href="/p/1">Blue mug</a></h3><span>€12.50</span></div>
<div><a href=/p/2><img src=2.jpg></a><h3><a href="/p/2">Tall mug</a></h3><span>14,00 €</span></div>
<div><a href=/p/3><img src=3.jpg></a><h3><a href="/p/3">Tiny mug</a></h3><span>Sold out</span></div>
</div><h2>About the clay</h2><dl><dt>Colour<dd>Red<dt>Origin<dd>Valley pit</dl>"""


def test_the_shop_ontology_needs_no_python():
    page = annotate(SHOP, ontology="shop")
    teasers = instances(page, "ProductTeaser")
    assert [(n.name, n.string(SCHEMA + "price"), n.target) for n in teasers] == [
        ("Blue mug", "€12.50", URL + "p/1"),
        ("Tall mug", "14,00 €", URL + "p/2"),
        ("Tiny mug", "", URL + "p/3"),
    ]
    assert [node.text for node in instances(page, "Price")] == ["€12.50", "14,00 €"]
    assert [node.name for node in instances(page, "Category")] == ["The Pottery", "Mugs"]
    assert [node.name for node in instances(page, "Specification")] == ["Colour", "Origin"]
    assert "urn:sitemodel:news" not in page.serialize("nt")


def test_instances_of_unlike_structure_form_a_higher_concept(ontology):
    path = ontology(
        """ex:Offer a sm:Concept ; sm:rule [ sm:on sm:Item, sm:Section ; sm:pattern "[$]" ] .
        ex:Offers a sm:Concept ; sm:rule [ sm:on sm:List ; sm:contains ex:Offer ] ."""
    )
    html = """<p>Today only.</p><li><div>Blue mug</div><p>$5</p></li>
    <section><h3>Tall jug</h3><div>Hand thrown.</div><em>$9</em></section>"""
    [offers] = instances(annotate(html, ontology=path), "Offers")
    assert [node.kind for node in offers.children] == ["Item", "Section"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'ex:A a sm:Concept ; sm:keywrod "a" .',
            "unknown term sm:keywrod; did you mean sm:keyword",
        ),
        ("ex:A a sm:Concept ; sm:rule [ sm:field [ sm:minLen 3 ] ] .", "unknown term sm:minLen"),
        ('ex:A sm:keyword "a" .', "is not `a sm:Concept`"),
        ('ex:A a sm:Concept ; sm:keyword " " .', "is not a word"),
        ("ex:A a sm:Concept ; sm:on sm:Record .", "sm:on belongs in an sm:rule"),
        ("ex:A a sm:Concept ; sm:rule [] .", "a rule is empty"),
        ("ex:A a sm:Concept ; sm:rule [ sm:on ex:Card ] .", "must be one of"),
        ('ex:A a sm:Concept ; sm:rule [ sm:pattern "(" ] .', "no regular expression"),
        ('ex:A a sm:Concept ; sm:rule [ sm:minLength "ten" ] .', "must be a whole number"),
        ("ex:A a sm:Concept ; sm:rule [ sm:priority 1, 2 ] .", "more than once"),
        ('ex:A a sm:Concept ; sm:rule [ sm:css "a[" ] .', "is not valid"),
        ('ex:A a sm:Concept ; sm:rule [ sm:xpath "//a[" ] .', "is not valid"),
        ('ex:A a sm:Concept ; sm:rule [ sm:field [ sm:feature "hue" ] ] .', "unknown feature"),
        ('ex:A a sm:Concept ; sm:rule [ sm:xpath "//a[odd()]" ] .', "odd is unknown"),
        ("ex:A a sm:Concept ; rdfs:subClassOf news:Catgory .", "did you mean news:Category"),
        ("ex:A a sm:Concept ; sm:rule [ sm:contains ex:B ] .", "which is no concept"),
        ('ex:A a sm:Concept ; sm:keyword "a" ; rdfs:subClassOf ex:A .', "of itself"),
    ],
)
def test_a_fault_names_the_file_the_concept_and_the_cause(ontology, text, cause):
    with pytest.raises(OntologyError) as error:
        load_ontology(ontology(text))
    assert "mine.ttl: <http://example.org/terms#A>: " in str(error.value)
    assert cause in str(error.value)


def test_a_file_that_cannot_be_read_is_named(ontology):
    with pytest.raises(OntologyError, match=r"mine\.ttl: not valid Turtle.*line 4"):
        load_ontology(ontology("ex:A a ; ."))
    with pytest.raises(OntologyError, match=r"sport: .*one of: news, shop"):
        load_ontology("sport")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_is_read_as_editors_save_it(ontology, encoding):
    path = ontology('ex:A a sm:Concept ;\r\n sm:keyword "Brücke" .\r\n', encoding)
    assert len(instances(annotate("<h2>Brücke</h2><p>Offen.</p>", ontology=path), "A")) == 1


def test_a_mangled_ontology_works_or_is_refused_in_one_line(tmp_path):
    words = (files("ontologies") / "shop.ttl").read_text("utf-8").replace("shop#", "x#").split(" ")
    terms = [word for word in words if word.strip()]
    loaded = 0
    for seed in range(200):
        rng, mangled = random.Random(seed), list(words)
        mangled[rng.randrange(len(words))] = rng.choice(terms)
        path = tmp_path / f"{seed}.ttl"
        path.write_text(" ".join(mangled), "utf-8")
        with contextlib.suppress(OntologyError):
            annotate(SHOP, ontology=path).to_graph()
            loaded += 1
    assert 0 < loaded < 200
