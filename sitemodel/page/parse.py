"""HTML to a scan: one parse and one walk, without recursion."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from sitemodel.errors import PageTooLarge
from sitemodel.page import flags as f
from sitemodel.page.hints import HINTS
from sitemodel.page.limits import MAX_BYTES, MAX_DEPTH, check_markup, check_size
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
_FALLBACK_INSIDE = frozenset(("audio", "canvas", "iframe", "video"))
_ADDRESS = {"a": "href", "area": "href", "frame": "src"}
_FLAG_ATTRIBUTES = frozenset(("style", "role", "hidden", "aria-hidden", "size", "id"))


def scan_page(html: bytes | str, url: str, encoding: str | None = None) -> Scan:
    """Scan a page at the cleaned address `url`. `encoding` is what a header said."""
    if len(html) > MAX_BYTES:
        raise PageTooLarge(f"the page is larger than {MAX_BYTES >> 20} MiB")
    if isinstance(html, bytes):
        html = html_to_unicode(encoding and f"text/html; charset={encoding}", html, url=url)[1]
    html = html.removeprefix("\ufeff")
    check_markup(html)
    document = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    scan = Scan(url)
    _walk(document.root, scan)
    check_size(len(scan.tag), 0)
    scan.base = base = scan.base or url
    cleaned = {href: clean_url(href, base) for href in set(scan.targets.values())}
    scan.targets = {element: cleaned[href] for element, href in scan.targets.items()}
    return scan


def _walk(node: LexborNode | None, scan: Scan) -> None:
    # The hottest loop of the analysis, so it keeps its state in local names.
    tags, all_attrs, parents, afters = scan.tag, scan.attrs, scan.parent, scan.after
    starts, ends, paths, all_flags = scan.start, scan.end, scan.path, scan.flags
    all_hints, arounds, targets, lines = scan.hints, scan.around, scan.targets, scan.lines
    texts, gaps, owners, links = scan.text, scan.gap, scan.owner, scan.link
    subpaths: list[dict[str, int]] = [{}]
    stack: list[tuple[LexborNode, int, int, int, int, int, bool]] = []
    element, path, flags, around, link = -1, 0, 0, 0, 0
    elements = runs = 0
    gap = "\n"
    while True:
        while node is None:
            if not stack:
                lines.append(runs)
                return
            afters[element], ends[element] = elements, runs
            closed, element, path, flags, around, link, block = stack.pop()
            if block:
                gap = "\n"
            node = closed.next

        tag = node.tag or "-comment"
        if tag == "-text":
            raw = node.text_content
            if not raw:
                pass
            elif raw.isspace():
                if flags & f.PRE and gap != "\n":
                    texts[-1] += raw
                elif not gap:
                    gap = " "
            else:
                if gap == "\n":
                    lines.append(runs)
                if flags & f.PRE:
                    gaps.append(gap)
                    texts.append(raw)
                    gap = ""
                else:
                    gaps.append(" " if not gap and raw[0].isspace() else gap)
                    text = raw.strip()
                    plain = text.isprintable() and "  " not in text
                    texts.append(text if plain else " ".join(text.split()))
                    gap = " " if raw[-1].isspace() else ""
                owners.append(element)
                links.append(link)
                runs += 1
            node = node.next
            continue
        if tag in _UNSEEN:
            _note_unseen(tag, node, scan)
            node = node.next
            continue

        if block := tag in BLOCKS:
            gap = "\n"
        stack.append((node, element, path, flags, around, link, block))
        parents.append(element)
        element = elements
        elements += 1
        known = subpaths[path]
        if not (path := known.get(tag, 0)):
            path = known[tag] = len(subpaths)
            subpaths.append({})
            if len(stack) > MAX_DEPTH:
                check_size(elements, len(stack))
        if tag in f.BY_TAG:
            flags |= f.BY_TAG[tag]
        hints = 0
        if (attrs := node.attributes) and len(stack) > 2:
            if names := attrs.get("class"):
                hints = HINTS[names]
            if not _FLAG_ATTRIBUTES.isdisjoint(attrs):
                if names := attrs.get("id"):
                    hints |= HINTS[names]
                flags |= _attribute_flags(tag, attrs)
            around |= hints
            if tag in _ADDRESS and _ADDRESS[tag] in attrs:
                targets[element] = attrs[_ADDRESS[tag]] or ""
                link = element
                flags |= f.LINK
        tags.append(tag)
        all_attrs.append(attrs)
        afters.append(0)
        starts.append(runs)
        ends.append(0)
        paths.append(path)
        all_flags.append(flags)
        all_hints.append(hints)
        arounds.append(around)
        node = None if tag in _FALLBACK_INSIDE else node.first_child


def _attribute_flags(tag: str, attrs: dict[str, str | None]) -> int:
    flags = 0
    if style := attrs.get("style"):
        flags = f.of_style(style)
    if role := attrs.get("role"):
        flags |= f.BY_ROLE.get(role.lower(), 0)
    if "hidden" in attrs and attrs["hidden"] != "until-found":
        flags |= f.HIDDEN
    if attrs.get("aria-hidden") == "true":
        flags |= f.ARIA_HIDDEN
    if tag == "font":
        flags |= f.of_font_size(attrs.get("size") or "")
    return flags


def _note_unseen(tag: str, node: LexborNode, scan: Scan) -> None:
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
