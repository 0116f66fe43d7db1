"""HTML to a scan: one parse and one walk, without recursion."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from sitemodel.errors import PageTooLarge
from sitemodel.page.columns import derive_columns
from sitemodel.page.limits import MAX_BYTES, check_markup
from sitemodel.page.scan import Scan
from sitemodel.urls import clean_url

BLOCKS = frozenset(
    "address article aside blockquote body br caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu "
    "nav ol p pre section summary table tbody td tfoot th thead tr ul".split()
)
_UNSEEN = frozenset(
    "-comment -doctype annotation base datalist link meta noembed noframes noscript rp rt script "
    "select source style svg template textarea title".split()
)
_SELF_CLOSED = re.compile(rb"<(script|title|textarea|iframe)\b([^<>]*)/>")
"""Fine in XHTML, but an HTML parser takes the rest of the page for the element's text."""
_INLINE, _BLOCK, _TEXT, _SKIPPED, _PRE, _OPAQUE = range(6)
_HANDLING: dict[str | None, int] = {
    **dict.fromkeys(BLOCKS, _BLOCK),
    **dict.fromkeys(_UNSEEN, _SKIPPED),
    **dict.fromkeys(("audio", "canvas", "iframe", "video"), _OPAQUE),
    "-text": _TEXT,
    "pre": _PRE,
}


def scan_page(html: bytes | str, url: str, encoding: str | None = None) -> Scan:
    """Scan a page at the cleaned address `url`. `encoding` is what a header said."""
    if len(html) > MAX_BYTES:
        raise PageTooLarge(f"the page is larger than {MAX_BYTES >> 20} MiB")
    if not isinstance(html, str):
        header = encoding and f"text/html; charset={encoding}"
        html = html_to_unicode(header, bytes(html), url=url)[1]
    markup = html.removeprefix("\ufeff").encode(errors="replace")
    if b"http://www.w3.org/1999/xhtml" in markup[:1000]:
        markup = _SELF_CLOSED.sub(rb"<\1\2></\1>", markup)
    check_markup(markup)
    document = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    scan = Scan(url)
    closed, ends = _walk(document.root, scan)
    scan.base = scan.base or url
    derive_columns(scan, closed, ends)
    return scan


def _walk(node: LexborNode | None, scan: Scan) -> tuple[list[int], list[int]]:
    """Note the elements and runs. Returns the elements as they close, and their last runs.

    This is the hottest loop of the analysis. Whatever NumPy can work out later is left to it.
    """
    tags, attrs, parents, starts = scan.tag, scan.attrs, scan.parent, scan.start
    texts, gaps, owners, lines = scan.text, scan.gap, scan.owner, scan.lines
    nodes: list[LexborNode] = []
    closed: list[int] = []
    ends: list[int] = []
    handling_of, blocks = _HANDLING.get, BLOCKS
    element, runs, pre, gap = -1, 0, 0, "\n"
    while True:
        while node is None:
            if element < 0:
                lines.append(runs)
                return closed, ends
            closed.append(element)
            ends.append(runs)
            if tags[element] in blocks:
                gap = "\n"
                if element == pre:
                    pre = 0
            node = nodes[element].next
            element = parents[element]

        tag = node.tag
        handling = handling_of(tag, _INLINE)
        if handling == _TEXT:
            raw = node.text_content or ""
            node = node.next
            if text := raw.strip():
                if gap == "\n":
                    lines.append(runs)
                if pre:
                    gaps.append(gap)
                    texts.append(raw)
                    gap = ""
                else:
                    gaps.append(gap or ("" if raw[0] == text[0] else " "))
                    plain = text.isprintable() and "  " not in text
                    texts.append(text if plain else " ".join(text.split()))
                    gap = "" if raw[-1] == text[-1] else " "
                owners.append(element)
                runs += 1
            elif not gap and raw:
                if pre:
                    texts[-1] += raw
                else:
                    gap = " "
        elif handling == _SKIPPED or not tag:
            _note_unseen(tag, node, scan)
            node = node.next
        else:
            parents.append(element)
            element = len(nodes)
            nodes.append(node)
            tags.append(tag)
            attrs.append(node.attributes)
            starts.append(runs)
            node = node.first_child
            if handling == _BLOCK:
                gap = "\n"
            elif handling == _PRE:
                gap, pre = "\n", pre or element
            elif handling == _OPAQUE:  # what is inside shows only where it cannot
                node = None


def _note_unseen(tag: str | None, node: LexborNode, scan: Scan) -> None:
    if tag == "script":
        if "ld+json" in (node.attrs.get("type") or "").lower():
            scan.json_ld.append(node.text())
        else:
            scan.scripts += 1
    elif tag == "meta":
        scan.metas.append(node.attributes)
    elif tag == "link":
        scan.rels.append(node.attributes)
    elif tag == "title":
        scan.title = scan.title or " ".join(node.text().split())
    elif tag == "base" and not scan.base and (href := node.attrs.get("href")):
        scan.base = clean_url(href, scan.url)
