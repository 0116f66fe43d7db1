import random

import pytest

from sitemodel import urls
from sitemodel.errors import SitemodelError
from sitemodel.urls import clean_url, page_key, typed_url

BASE = "https://paper.test/world/eu/vote.html?id=4"


@pytest.mark.parametrize(
    ("reference", "cleaned"),
    [
        ("../asia/#top", "https://paper.test/world/asia/"),
        ("#top", BASE),
        ("?id=5&utm_source=x", "https://paper.test/world/eu/vote.html?id=5"),
        ("//other.test", "https://other.test/"),
        ("HTTP://me:pw@Paper.test:80/a b;jsessionid=1?ref=rss", "http://paper.test/a%20b"),
        ("/brücke/%7e%2f", "https://paper.test/br%C3%BCcke/~%2F"),
        ("mailto:desk@paper.test", ""),
        ("http://", ""),
    ],
)
def test_clean_url(reference, cleaned):
    assert clean_url(reference, BASE) == cleaned


def test_the_quick_way_agrees_with_the_url_parser():
    bases = [BASE, "http://127.0.0.1:8000/", "http://[::1]/a//b/?x=/y/z", "http://paper.test/a"]
    pieces = [
        *"/ / / // ./ ../ ../ . .. a b.html x,y ~ - ? # & = : @ % ; \\ é id=4 utm_x=1".split(),
        *"http: https: http://paper.test //other.test http://127.0.0.1:8000 :80 .1".split(),
        *(" ", "\n", "https://paper.test", "http://[::1]"),
    ]
    rng = random.Random(1)
    for _ in range(30_000):
        reference, base = "".join(rng.choices(pieces, k=rng.randrange(6))), rng.choice(bases)
        assert clean_url(reference, base) == urls._parse(reference, base), (reference, base)


def test_the_spellings_of_a_page_share_a_key():
    spellings = ("http://www.paper.test/a/index.html?y=2&x=1", "https://paper.test/a?x=1&y=2")
    assert len(set(map(page_key, spellings))) == 1
    assert page_key("https://paper.test/a?x=1") != page_key("https://paper.test/a?x=2")


def test_typed_addresses():
    assert typed_url(" Paper.test/news ") == "https://paper.test/news"
    assert typed_url("localhost:8000") == "http://localhost:8000/"
    with pytest.raises(SitemodelError, match="not an HTTP address"):
        typed_url("ftp://paper.test/")
