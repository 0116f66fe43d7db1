"""The annotation paper's pattern discovery, on its own examples and against obvious code."""

import doctest
import random
from functools import partial

from sitemodel.page.lexical import related
from sitemodel.page.structure import repeats
from sitemodel.page.structure.analyze import Analyzer
from sitemodel.tree import Kind, Node
from tests.trees import outline


def brute_force(types, support):
    best, found = (0, 0), ((), [])
    for start in range(len(types)):
        for stop in range(start + 1, len(types) + 1):
            pattern, places, at = tuple(types[start:stop]), [], 0
            while at < len(types):
                if tuple(types[at : at + len(pattern)]) == pattern:
                    places.append(at)
                    at += len(pattern)
                else:
                    at += 1
            merit = (len(pattern) * len(places), len(places))
            if len(places) > 1 and merit[0] >= support * len(types) and merit > best:
                best, found = merit, (pattern, places)
    return found


def test_the_repeat_finder_agrees_with_brute_force():
    rng = random.Random(1)
    for _ in range(1500):
        types = [rng.randrange(rng.randint(1, 5)) for _ in range(rng.randint(0, 20))]
        support = rng.choice((0.3, 0.4, 0.5, 0.9))
        assert repeats.maximal_repeat(types, support) == brute_force(types, support), types


def test_the_docstring_examples():
    assert doctest.testmod(repeats) == (0, 1)


def test_edit_distance():
    assert repeats.edit_distance((1, 2, 3), (1, 3)) == 1
    assert repeats.edit_distance((1, 2, 3), (4, 2, 3, 5)) == 2
    assert repeats.edit_distance((), (1, 2)) == 2


def leaves(*shapes):
    return [Node(Kind.TEXT, text=f"T{shape}", shape=shape) for shape in shapes]


def analyze(nodes):
    return [outline(node) for node in Analyzer(partial(related, language="en")).analyze(nodes)]


def test_the_papers_worked_sequence():
    t6 = ("Item", "T2", "T3")
    assert analyze(leaves(1, 2, 3, 2, 3, 4, 1, 2, 3, 5)) == [
        ("List", ("Item", "T1", ("List", t6, t6), "T4"), ("Item", "T1", t6, "T5"))
    ]


def test_four_of_a_kind_are_one_list_and_not_two_pairs():
    assert analyze(leaves(1, 2, 1, 2, 1, 2, 1, 2)) == [("List", *[("Item", "T1", "T2")] * 4)]


def stories(last_pointer):
    """γ T4 γ T4 γ γ T4, where only the last pair can share a word."""

    def gamma(title):
        fields = [Node(Kind.LINK, text=title, shape=1), *leaves(2, 3)]
        return Node(Kind.ITEM, children=fields, shape=9)

    def pointer(text):
        return Node(Kind.LINK, text=text, shape=4)

    return [
        *(gamma("Ferry resumes"), pointer("Tide tables")),
        *(gamma("Orchard sold"), pointer("Map of the valley")),
        gamma("Mayor backs tram"),
        *(gamma("Doctors warn of measles"), pointer(last_pointer)),
    ]


def test_lexical_association_joins_a_pair_and_spreads_to_pairs_of_its_types():
    for pointer in ("Measles in schools", "A warning for parents", "What physicians advise"):
        [(kind, *items)] = analyze(stories(pointer))
        assert kind == "List"
        assert [item[-1] for item in items] == ["Tide tables", "Map of the valley", "T3", pointer]


def test_without_a_shared_word_the_pieces_stay_apart():
    assert "Tide tables" in analyze(stories("Of the crossword"))
