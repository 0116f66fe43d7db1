"""The picture that an `img` element shows."""

import re

from sitemodel.page.scan import Attributes
from sitemodel.urls import clean_url, origin

# Where a script loads the picture, `src` holds only a placeholder.
_SOURCES = ("data-src", "data-original", "data-lazy-src", "src", "data-srcset", "srcset")
_PLAIN_ADDRESS = re.compile(
    r"(https?://[a-z0-9.-]+)?/(?![./])(?:[\w~.,:;=&?/+@!()*-]++|%[0-9A-Fa-f]{2})*+", re.ASCII
)


def image_source(attrs: Attributes, base: str) -> str:
    """Its full address, or "" if it has none on the web."""
    for name in _SOURCES:
        if (source := (attrs.get(name) or "").strip()) and not source.startswith("data:"):
            if name.endswith("srcset"):
                source = source.split(None, 1)[0].rstrip(",")
            if url := image_url(source, base):
                return url
    return ""


def image_url(source: str, base: str) -> str:
    """Most are valid as they stand, and cleaning one is slow."""
    if plain := _PLAIN_ADDRESS.fullmatch(source):
        return source if plain[1] else origin(base) + source
    return clean_url(source, base)
