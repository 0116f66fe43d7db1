"""Every format holds the same, valid triples."""

import random

import pyoxigraph
import pytest
import rdflib

from sitemodel import SitemodelError
from sitemodel.vocabulary import SCHEMA, SM
from tests.generated import RandomPage
from tests.trees import URL, annotate

SYNTAXES = {"ttl": "turtle", "nt": "nt", "nq": "nquads", "rdf": "xml", "jsonld": "json-ld"}
PAGE = """<title>Tides</title><h1>Tides "today" \\ &lt;b&gt;</h1><pre>a\n\tb</pre>
<table><tr><th>Port<th>High<th>Low<tr><td>North<td>4<td>1<tr><td>South<td>5<td>2</table>"""


def triples(text, suffix):
    quads = pyoxigraph.parse(text, pyoxigraph.RdfFormat.from_extension(suffix))
    return {quad.triple for quad in quads}


def test_any_page_gives_the_same_valid_triples_in_every_format():
    for seed in range(60):
        page = annotate(RandomPage(random.Random(seed), odd=True).html)
        wanted = triples(page.serialize("nt"), "nt")
        assert not any(isinstance(term, pyoxigraph.BlankNode) for each in wanted for term in each)
        for suffix in SYNTAXES:
            assert triples(page.serialize(suffix), suffix) == wanted, (seed, suffix)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("suffix", "syntax"), SYNTAXES.items())
def test_rdflib_reads_every_format(suffix, syntax):
    page = annotate(PAGE + RandomPage(random.Random(3), odd=True).html)
    dataset = rdflib.Dataset()
    dataset.parse(data=page.serialize(suffix), format=syntax)
    assert {quad[:3] for quad in dataset.quads()} == set(page.to_graph())


def test_page_text_stays_text():
    texts = set(annotate(PAGE).to_graph().objects(None, rdflib.URIRef(SCHEMA + "text")))
    assert {rdflib.Literal('Tides "today" \\ <b>'), rdflib.Literal("a\n\tb")} <= texts


def test_each_level_of_detail_is_a_smaller_whole_tree():
    page, sizes = annotate(PAGE), []
    for detail in ("outline", "concepts", "full"):
        graph = rdflib.Graph().parse(data=page.serialize("nt", detail), format="nt")
        assert set(graph.objects(None, rdflib.URIRef(SM + "parent"))) <= set(graph.subjects())
        assert (rdflib.URIRef(URL), None, rdflib.Literal("ok")) in graph
        sizes.append(len(graph))
    assert sizes[0] < sizes[1] < sizes[2]


def test_an_unknown_format_is_named():
    with pytest.raises(SitemodelError, match="unknown output format 'doc'"):
        annotate(PAGE).serialize("doc")
