"""Arguments as people type them."""

import pytest

from sitemodel.crawl.arguments import ArgumentError, read_arguments


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("start", " Example.ORG ", "https://example.org/"),
        ("start", "<http://example.org:80/a#b>", "http://example.org/a"),
        ("start", "localhost:8000", "http://localhost:8000/"),
        ("start", "bücher.example/süd/", "https://xn--bcher-kva.example/s%C3%BCd/"),
        ("max_pages", "10,000", 10_000),
        ("max_pages", 0, 0),
        ("max_pages", "", 500),
        ("max_time", "90", 90),
        ("max_time", "1h 30m", 5400),
        ("max_bytes", "1.5 MB", 1_500_000),
        ("max_bytes", "2KiB", 2048),
        ("subdomains", "Yes", True),
        ("subdomains", "False", False),
        ("follow", "Significant", "significant"),
        ("sitemap", "/news.xml", "/news.xml"),
    ],
)
def test_values(name, typed, value):
    arguments = read_arguments({"start": "example.org", "_job": "7", name: typed})
    assert getattr(arguments, name) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("start", "ftp://reader:hush@example.org/"),
        ("start", "http://"),
        ("start", "not an address"),
        ("max_pages", "-1"),
        ("max_pages", "1.5"),
        ("max_time", "soon"),
        ("max_bytes", "3 floppies"),
        ("subdomains", "perhaps"),
        ("allow", "("),
        ("detail", "some"),
    ],
)
def test_a_mistake_names_its_argument_and_no_password(name, typed):
    with pytest.raises(ArgumentError, match=f"^{name}: ") as caught:
        read_arguments({"start": "example.org", name: typed})
    assert "hush" not in str(caught.value)
