"""One plain JSON record for each page."""

from collections.abc import Iterable
from typing import BinaryIO

from msgspec import json

from sitemodel.model import OK, Page, Part
from sitemodel.output.markdown import chunks
from sitemodel.semantics import views

MIN_LISTING = 2
"""A page with so many headlines and no article is a listing."""


def write_records(parts: Iterable[Part], file: BinaryIO, detail: str = "full") -> None:
    for part in parts:
        if isinstance(part, Page):
            # Some readers take these for line ends.
            line = json.encode(record(part, detail))
            for character in "\x85\u2028\u2029":
                line = line.replace(character.encode(), b"\\u%04x" % ord(character))
            file.write(line + b"\n")


def record(page: Page, detail: str = "full") -> dict[str, object]:
    headlines, article = views.headlines(page), views.article(page)
    listing = len(headlines) >= MIN_LISTING
    fields: dict[str, object] = {
        "url": page.url,
        "type": None
        if page.status != OK
        else "article"
        if article
        else "listing"
        if listing
        else "page",
        "status": page.status,
        "title": page.title,
        "language": page.language,
        "robots": page.robots,
        "parent": page.parent or None,
        "section_path": page.trail,
    }
    if detail != "outline":
        fields |= {
            "headlines": headlines,
            "article": article,
            "tables": [
                {"iri": table.iri, "caption": table.caption, "rows": table.rows}
                for table in views.tables(page)
            ],
            "facts": views.facts(page),
        }
    if detail == "full":
        fields["chunks"] = [
            {
                "iri": chunk.iri,
                "site_path": (*page.trail, page.title) if page.title else page.trail,
                "heading_path": chunk.heading_path,
                "markdown": chunk.markdown,
            }
            for chunk in chunks(page)
        ]
    return fields
