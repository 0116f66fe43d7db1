"""Links that move along: previous, next and up, and the later pages of a listing or article."""

import re

from sitemodel.page import hints as h
from sitemodel.page.guideposts.links import Link, Links
from sitemodel.page.guideposts.regularity import is_heading
from sitemodel.page.scan import Scan
from sitemodel.page.survey import HERE
from sitemodel.urls import PAGE_WORD, Series, page_key, series_of, titled_series

UP, PREVIOUS, NEXT = "up", "prev", "next"
_BY_WORD = {
    word: step
    for step, words in {
        UP: "up|parent|up one level|niveau supérieur|nach oben|subir|наверх|上一级|上へ",
        PREVIOUS: "prev|previous|previous page|précédent|zurück|anterior|precedente|vorige"
        "|назад|poprzednia|上一页|前へ|이전",
        NEXT: "next|next page|suivant|weiter|siguiente|próximo|successivo|volgende"
        "|далее|następna|下一页|次へ|다음",
    }.items()
    for word in words.split("|")
}
_BY_KEY = {"u": UP, "p": PREVIOUS, "n": NEXT}
_DECORATION = " «»‹›<>←→↑[]:"
_ONWARD_ARROWS = frozenset("»›>→⟩")
_WORD_LENGTH = 20
_CAPTION_LENGTH = 30
"""Longer text than this, on a link to `/page/2`, is the headline of another story."""
_NUMBERED = re.compile(
    rf"(?:.*\b(?:{PAGE_WORD}|part|teil|página|страница|p\.))?\W*(\d+)", re.IGNORECASE
)


def find_steps(links: Links) -> tuple[dict[str, int], list[Link]]:
    """Where up, previous and next lead, and the links that say so."""
    scan = links.scan
    steps: dict[str, int] = {}
    for attributes in scan.rels:
        if step := _by_rel(attributes.get("rel")):
            steps.setdefault(step, links.place_of_reference(attributes.get("href")))
    shown: list[Link] = []
    attrs, text, start, hints, parent = scan.attrs, scan.text, scan.start, scan.hints, scan.parent
    for link in links.all:
        if link.lead == HERE:
            continue
        element = link.element
        attributes, run = attrs[element], start[element]
        step = _by_rel(attributes["rel"]) if "rel" in attributes else None
        if not step and "accesskey" in attributes:
            step = _BY_KEY.get((attributes["accesskey"] or "").lower())
        if not step and link.length <= _WORD_LENGTH:
            step = _by_word(text[run] if link.length else _icon_name(scan, element))
        # The word may stand before the link, as in "Up: Tides".
        if not step and link.length and run and text[run - 1][-1] == ":":
            step = None if scan.link[run - 1] else _by_word(text[run - 1].lstrip(",|"))
        named = (hints[element] | hints[parent[element]]) & h.STEP
        if not step and named:
            step = _by_class(links, link)
        if step:
            steps.setdefault(step, link.lead)
        if step or named:
            shown.append(link)
    return {step: lead for step, lead in steps.items() if lead != HERE}, shown


def _by_rel(rel: str | None) -> str | None:
    for word in (rel or "").lower().split():
        if word in ("up", "parent", "prev", "previous", "next"):
            return _BY_WORD[word]
    return None


def _by_word(text: str) -> str | None:
    return _BY_WORD.get(text.strip(_DECORATION).lower())


def _icon_name(scan: Scan, element: int) -> str:
    own = scan.attrs[element]
    icon = scan.attrs[element + 1] if scan.after[element] > element + 1 else own
    return own.get("aria-label") or own.get("title") or icon.get("alt") or ""


def _by_class(links: Links, link: Link) -> str | None:
    scan = links.scan
    for element in (link.element, scan.parent[link.element]):
        names = (scan.attrs[element].get("class") or "").lower()
        if (NEXT in names) != (PREVIOUS in names):
            return NEXT if NEXT in names else PREVIOUS
    return None


def find_pager(links: Links, steps: dict[str, int]) -> list[int]:
    """The leads that are other pages of this same listing or article."""
    scan = links.scan
    onward = {steps.get(NEXT)}
    labels = dict.fromkeys((steps[step] for step in (PREVIOUS, NEXT) if step in steps), "")
    # Every page of a series has an address that begins as the first one's does.
    shared = series_of(scan.url).key.partition("?")[0].partition("/")[2].partition(".")[0]
    for link in links.all:
        if link.lead == HERE or shared not in (url := links.leads[link.lead].url):
            continue
        text = scan.text[scan.end[link.element] - 1] if 0 < link.length <= _WORD_LENGTH else ""
        if text[-1:].isdecimal() and (numbered := _NUMBERED.fullmatch(text)):
            labels[link.lead] = numbered[1]
        elif text in _ONWARD_ARROWS:
            labels.setdefault(link.lead, "")
            onward.add(link.lead)
        elif scan.around[link.element] & h.PAGER or (
            ("page" in url or "?" in url)
            and link.length <= _CAPTION_LENGTH
            and not is_heading(scan, link)
        ):
            labels.setdefault(link.lead, "")
    return [
        lead
        for lead, label in labels.items()
        if _continues(scan, links.leads[lead].url, label, lead in onward)
    ]


def _continues(scan: Scan, target: str, label: str, is_next: bool) -> bool:
    url = scan.url
    own, other = titled_series(url, scan.title), series_of(target)
    if other.key != own.key:
        # The first page's address may end in a number of its own, such as a section's.
        if own.number and other.key == page_key(url):
            own = Series(other.key, 0, False)
        elif other.number and own.key == page_key(target):
            other = Series(own.key, 0, False)
        else:
            return False
    if other.explicit or (own.explicit and (not other.number or own != series_of(url))):
        return True
    # `/story/2` may be another story, unless the link itself calls it 2.
    return label == str(other.number or 1) or (is_next and not own.number and other.number == 2)
