"""The title, authors, times and the like of an article."""

import re
from collections.abc import Iterator

from sitemodel.page import hints as h
from sitemodel.page.images import image_source, image_url
from sitemodel.page.metadata.authors import find_authors
from sitemodel.page.metadata.headline import MAX_LENGTH, headline_above
from sitemodel.page.metadata.jsonld import plain, text_of
from sitemodel.page.metadata.languages import language_of, language_tag
from sitemodel.page.metadata.record import Metadata
from sitemodel.page.metadata.times import article_times
from sitemodel.page.metadata.titles import fold, is_site_name, without_site
from sitemodel.page.metadata.zones import Zones
from sitemodel.page.scan import Scan
from sitemodel.tree import Features, Iri
from sitemodel.urls import clean_url, page_key, path_of

_SAMPLE = 1000
_MAX_SECTION = 50
_MAX_CRUMBS = 12
_MIN_IMAGE_SIDE = 150
_NO_SECTION = (
    "uncategorized uncategorised allgemein nonclassé sincategoría home homepage startseite accueil "
    "inicio article articles all other latest latestnews frontpage".split()
)
_SECTION_LABEL = re.compile(r"^\W*(?:category:|back to\b.*)\s*", re.IGNORECASE)
_SECTION_LIST = re.compile(r",(?! )|, (?!.*(?:&| and ))")
_DECORATION = h.AUTHOR | h.LOGO | h.SOCIAL | h.ADVERT | h.BUTTON
_FREE = {"true": True, "free": True, "false": False, "locked": False, "metered": False}
_PAYWALL = re.compile(
    r"(?:subscribe|subscription|become a member)[^.\n]{0,40} to (?:continue|keep) reading"
    r"|to (?:continue|keep) reading[^.\n]{0,40}subscri|subscribe (?:now )?to (?:read|unlock) th"
    r"|(?:article|story|content|post) is (?:only |exclusively |available |reserved )*"
    r"(?:for|to) (?:our |paid |paying )*(?:subscribers|members)"
    r"|réservée? aux abonnés|exclusivo para (?:suscriptores|assinantes)|riservato agli abbonati"
    r"|(?:nur|exklusiv) für abonnenten|weiterlesen mit [^\n]{0,20}(?:abo|plus|\+)"
    r"|alleen voor abonnees|有料会員限定|有料記事"
)
_PAYWALL_REACH = 200


def describe_article(scan: Scan, metadata: Metadata, start: int, end: int) -> Features:
    """The features of the article whose body is in these runs, which may be none."""
    title, runs = metadata.headline, metadata.headline_runs
    end = min(end, len(scan.text))
    if start >= end:
        start = end = runs[1] if runs else 0
    elif (not runs or runs[0] >= end) and (
        above := headline_above(scan, start, metadata.site_names)
    ):
        runs, title = above, plain(scan.text_between(*above))
    title = _editors_headline(metadata, title)
    zones = Zones(scan, runs, start, end)
    language = _language(metadata, zones)
    image, canonical = _image(metadata, zones), _canonical(scan, metadata)
    found: Features = {
        "title": title,
        "authors": list(find_authors(metadata, zones)),
        **article_times(metadata, zones, language),
        "section": _section(metadata, zones),
        "language": language,
        "image": image and Iri(image),
        "canonical": canonical and Iri(canonical),
    }
    features = {name: value for name, value in found.items() if value}
    if (free := _is_free(metadata, zones)) is not None:
        features["free"] = free
    return features


def _editors_headline(metadata: Metadata, shown: str) -> str:
    """A news article's declared headline, where no declared title bears out the shown one.

    Other types are not trusted so far: plug-ins fill theirs with the title for search engines.
    """
    if not any(name.endswith("NewsArticle") for name in metadata.article.get("@type", ())):
        return shown
    written = text_of(metadata.article.get("headline"))[:MAX_LENGTH]
    if written == shown:
        return shown
    declared = without_site(written, metadata.site_names)[0]
    key, titles = fold(shown), (declared, metadata.title, metadata.tag("og:title"))
    if fold(declared) in key or any(key in fold(title) for title in titles):
        return shown
    return declared


def _language(metadata: Metadata, zones: Zones) -> str:
    scan = zones.scan
    element = scan.enclosing(zones.start, zones.end) if zones.start < zones.end else 0
    while element > 0:
        if "lang" in (attrs := scan.attrs[element]) and (tag := language_tag(attrs["lang"] or "")):
            return tag
        element = scan.parent[element]
    return metadata.language or language_of(scan.text_between(zones.start, zones.end)[:_SAMPLE])


def _canonical(scan: Scan, metadata: Metadata) -> str:
    """A template that names the front page on every article is not believed."""
    written = metadata.canonical or metadata.tag("og:url") or text_of(metadata.article.get("url"))
    url = metadata.canonical or (written and clean_url(written, scan.base))
    return "" if url and path_of(url) == "/" != path_of(scan.url) else url


def _section(metadata: Metadata, zones: Zones) -> str:
    for name in _section_names(metadata, zones):
        name = _SECTION_LABEL.sub("", name[: 4 * _MAX_SECTION])
        name = _SECTION_LIST.split(name)[0]
        is_telling = fold(name) not in ("", fold(metadata.headline), *_NO_SECTION)
        if is_telling and len(name) <= _MAX_SECTION and not is_site_name(name, metadata.site_names):
            return name
    return ""


def _section_names(metadata: Metadata, zones: Zones) -> Iterator[str]:
    scan = zones.scan
    yield text_of(metadata.article.get("articleSection"))
    yield metadata.tag("article:section", "og:article:section", "articlesection", "parsely-section")
    yield from _crumbs(metadata, scan)
    for element in zones.own_marked("articlesection"):
        yield plain(scan.attrs[element].get("content") or scan.text_of(element))
    for runs in (reversed(zones.above), zones.below):
        for run in runs:
            if (link := scan.link[run]) and (target := scan.targets[link]):
                hints = zones.hints(link)
                labelled = hints & h.BREADCRUMB or (
                    hints & (h.TOPIC | h.KICKER) and run < zones.start and zones.is_own(link)
                )
                labelled = labelled or "category" in (scan.attrs[link].get("rel") or "")
                if labelled and _leads_up(scan, target):
                    yield plain(scan.text_of(link))


def _crumbs(metadata: Metadata, scan: Scan) -> Iterator[str]:
    """The names in a JSON-LD breadcrumb trail, the nearest first."""
    trail = next((item for item in metadata.items if "BreadcrumbList" in item["@type"]), {})
    for crumb in reversed(metadata.values(trail, "itemListElement")[:_MAX_CRUMBS]):
        if isinstance(crumb, dict):
            item = crumb.get("item")
            address = text_of(item, "@id") or text_of(item, "url")
            if address and _leads_up(scan, clean_url(address, scan.base)):
                yield text_of(crumb) or text_of(item)


def _leads_up(scan: Scan, url: str) -> bool:
    return bool(url) and path_of(url) != "/" and page_key(url) != page_key(scan.url)


def _image(metadata: Metadata, zones: Zones) -> str:
    for address in _image_addresses(metadata, zones):
        if address and (url := image_url(address, zones.scan.base)):
            return url
    return ""


def _image_addresses(metadata: Metadata, zones: Zones) -> Iterator[str]:
    scan = zones.scan
    for image in metadata.values(metadata.article, "image")[:1]:
        address = text_of(image, "url") or text_of(image, "contentUrl")
        yield "" if "#" in address else address
    yield metadata.tag("og:image", "og:image:url", "twitter:image", "twitter:image:src", "image")
    yield text_of(metadata.article.get("thumbnailUrl"))
    for element in zones.elements(range(zones.above.stop or zones.below.start, zones.end)):
        if scan.tag[element] == "img" and zones.is_own(element):
            attrs = scan.attrs[element]
            sides = [attrs.get(side) or "" for side in ("width", "height")]
            small = any(s.isdecimal() and len(s) < 4 and int(s) < _MIN_IMAGE_SIDE for s in sides)
            if not small and not zones.hints(element) & _DECORATION:
                yield image_source(attrs, scan.base)


def _is_free(metadata: Metadata, zones: Zones) -> bool | None:
    article = metadata.article
    for item in (article, metadata.web_page, *metadata.values(article, "hasPart")):
        value = item.get("isAccessibleForFree") if isinstance(item, dict) else None
        if isinstance(value, bool):
            return value
        if (word := text_of(value).rpartition("/")[2].lower()) in _FREE:
            return _FREE[word]
    if (word := metadata.tag("article:content_tier", "isaccessibleforfree").lower()) in _FREE:
        return _FREE[word]
    edge = zones.scan.offset[zones.end]
    around = zones.scan.joined[max(0, edge - _PAYWALL_REACH) : edge + _PAYWALL_REACH]
    return False if _PAYWALL.search(around.lower()) else None
