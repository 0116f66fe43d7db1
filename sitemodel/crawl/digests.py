"""Fingerprints of a page, by which later runs know it and traps are told."""

from hashlib import sha1
from typing import NamedTuple

from sitemodel.model import Page


class Digest(NamedTuple):
    """Three ways in which two pages can be the same. `Fetch.digest` holds them, joined."""

    body: str = ""
    text: str = ""
    wording: str = ""
    """Of the text without its digits."""

    @classmethod
    def of_content(cls, body: bytes, text: list[str]) -> Digest:
        words = " ".join(text).encode(errors="replace")
        return cls(hash_of(body), hash_of(words), hash_of(words.translate(None, b"0123456789")))

    @classmethod
    def of_page(cls, page: Page) -> Digest:
        return cls(*page.fetch.digest.split(".")[:3]) if page.fetch else cls()

    def __str__(self) -> str:
        return ".".join(self)


def hash_of(data: bytes) -> str:
    return sha1(data, usedforsecurity=False).hexdigest()[:16]
