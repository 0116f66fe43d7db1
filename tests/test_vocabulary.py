"""A real crawl keeps to the shapes, and uses only terms that `ontologies/` defines."""

import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pyshacl
import pytest
from rdflib import RDF, Graph, URIRef

from sitemodel.output.statements import KIND_CLASSES
from sitemodel.vocabulary import NEWS, SCHEMA, SM


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    file = tmp_path_factory.mktemp("demo") / "demo.nt"
    subprocess.run([sys.executable, "-m", "sitemodel", "demo", "-O", file], check=True)
    return Graph().parse(file)


def shipped(*names):
    graph = Graph()
    for file in files("ontologies").iterdir():
        if file.name.endswith(".ttl") and (not names or file.name in names):
            graph.parse(data=file.read_text("utf-8"), format="turtle")
    return graph


def test_a_crawl_conforms_to_the_shapes(model):
    classes = {str(class_) for class_ in model.objects(None, RDF.type)}
    assert classes >= {
        *(
            NEWS + name
            for name in "MajorHeadline MinorHeadline Category Taxonomy DetailedNews".split()
        ),
        *(SCHEMA + name for name in "WebSite Table PropertyValue SiteNavigationElement".split()),
        SM + "Run",
    }
    conforms, _, report = pyshacl.validate(model, shacl_graph=shipped("shapes.ttl"))
    assert conforms, report


def test_the_shapes_catch_a_broken_model(model):
    broken = Graph() + model
    broken.remove((None, URIRef(SM + "rank"), None))
    assert not pyshacl.validate(broken, shacl_graph=shipped("shapes.ttl"), abort_on_first=True)[0]


def test_every_term_of_ours_is_defined(model):
    used = {str(term) for triple in model for term in triple} | set(KIND_CLASSES.values())
    for source in Path(str(files("sitemodel"))).rglob("*.py"):
        for prefix, name in re.findall(r'\b(SM|NEWS) \+ "(\w+)"', source.read_text("utf-8")):
            used.add({"SM": SM, "NEWS": NEWS}[prefix] + name)
    defined = {str(term) for term in shipped().subjects(RDF.type)}
    assert {term for term in used if term.startswith((SM, NEWS))} - defined == set()
