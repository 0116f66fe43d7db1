from collections import defaultdict
from importlib.resources import files

import pytest
from rdflib import SKOS, Graph, URIRef

from sitemodel.semantics.ontology import load_ontology

LANGUAGES = set("bn de el en es fr he id it ja ko nl pt ru zh".split())
PAPER = {
    "National": ["National", "U.S."],
    "International": ["International", "World"],
    "ScienceAndTechnology": ["Science", "Technology"],
    "ArtsAndEntertainment": ["Arts", "Movies", "Music", "Entertainment", "Books", "Travel"],
    "Business": ["Business", "Finance"],
    "Sports": ["Sports", "Baseball", "Basketball"],
    "Health": ["Health", "Fitness"],
}


@pytest.fixture(scope="module")
def topics():
    return Graph().parse(data=(files("ontologies") / "topics.ttl").read_bytes(), format="ttl")


def concepts(heading, language):
    found = load_ontology("news").keywords.match(heading, language)
    return {keyword.concept.partition("#")[2] for keyword in found}


def test_every_topic_has_keywords_in_every_language(topics):
    languages = defaultdict(set)
    for concept, keyword in topics.subject_objects(URIRef("urn:sitemodel:core#keyword")):
        languages[concept].add(keyword.language)
    assert len(languages) == 21
    assert all(found == LANGUAGES for found in languages.values())


def test_each_top_media_topic_has_one_concept(topics):
    matches = sorted(str(topic) for _, topic in topics.subject_objects(SKOS.closeMatch))
    assert matches == [
        f"http://cv.iptc.org/newscodes/mediatopic/{n:02}000000" for n in range(1, 18)
    ]


@pytest.mark.parametrize("concept", PAPER)
def test_the_papers_keywords(concept):
    assert all(concept in concepts(keyword, "en") for keyword in PAPER[concept])


@pytest.mark.parametrize(
    ("heading", "language", "expected"),
    [
        ("WIRTSCHAFT", "de", {"Business"}),
        ("Science & Health", "en", {"ScienceAndTechnology", "Health"}),
        ("France", "fr", {"National"}),
        ("France", "en", {"International"}),
        ("スポーツ", "ja", {"Sports"}),
        ("Most read", "en", set()),
    ],
)
def test_headings_in_their_language(heading, language, expected):
    assert concepts(heading, language) == expected
