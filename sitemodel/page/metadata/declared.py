"""What every page declares in its head and its JSON-LD."""

import re

from sitemodel.page.metadata.headline import MAX_LENGTH, Runs, find_headline, headline_text
from sitemodel.page.metadata.jsonld import Item, plain, read_items, text_of, tidy
from sitemodel.page.metadata.languages import language_tag
from sitemodel.page.metadata.record import Metadata
from sitemodel.page.metadata.titles import (
    fold,
    host_names,
    part_naming_host,
    title_parts,
    without_site,
)
from sitemodel.page.scan import Scan
from sitemodel.urls import clean_url, page_key

_ARTICLE_TYPES = ("Article", "Posting", "Report", "Review", "Recipe", "HowTo")
_DIRECTIVE = re.compile(r"[a-z_-]+(?:: ?[^\s,;]+)?")
_MAX_NAME_LENGTH = 80
_MAX_ARTICLES = 20


def read_metadata(scan: Scan) -> Metadata:
    metadata = Metadata(tags=_tags(scan), canonical=_canonical(scan))
    metadata.items, metadata.by_id = read_items(scan.json_ld)
    website = _pick_items(scan, metadata)
    if "robots" in metadata.tags:
        metadata.robots = _robots(scan)
    metadata.language = _language(scan, metadata)
    metadata.description = metadata.tag(
        "description", "og:description", "twitter:description"
    ) or text_of(metadata.article.get("description"))
    _name_site(scan, metadata, website)
    _name_page(scan, metadata)
    return metadata


def _tags(scan: Scan) -> dict[str, str]:
    tags: dict[str, str] = {}
    for meta in reversed(scan.metas):
        if content := meta.get("content"):
            name = meta.get("name") or meta.get("property") or meta.get("itemprop")
            if name and len(meta) == 2:
                tags[name.lower().strip()] = content
                continue
            for attribute in ("name", "property", "itemprop", "http-equiv"):
                if name := meta.get(attribute):
                    tags[name.lower().strip()] = content
    return tags


def _robots(scan: Scan) -> tuple[str, ...]:
    """The directives of all robots tags, since each one binds."""
    found: list[str] = []
    for meta in scan.metas:
        if (name := meta.get("name")) and name.lower().strip() == "robots":
            found += _DIRECTIVE.findall((meta.get("content") or "").lower())
    if "none" in found:
        found += ("noindex", "nofollow")
    return tuple(dict.fromkeys(directive.replace(" ", "") for directive in found))


def _canonical(scan: Scan) -> str:
    for rel in scan.rels:
        if (rel.get("rel") or "").lower().strip() == "canonical" and (href := rel.get("href")):
            return clean_url(href.strip(), scan.base)
    return ""


def _language(scan: Scan, metadata: Metadata) -> str:
    root = scan.attrs[0]
    return (
        language_tag(root.get("lang") or root.get("xml:lang") or "")
        or language_tag(metadata.tag("content-language", "dc.language", "language", "og:locale"))
        or language_tag(text_of(metadata.article.get("inLanguage"), "alternateName"))
        or language_tag(text_of(metadata.web_page.get("inLanguage"), "alternateName"))
    )


def _pick_items(scan: Scan, metadata: Metadata) -> Item:
    """Note the article and the page among the items, and return the site."""
    articles: list[Item] = []
    website: Item = {}
    for item in metadata.items:
        for name in item["@type"]:
            if name.endswith(_ARTICLE_TYPES) or name.lower() in ("newsarticle", "article"):
                if name != "Review" or "headline" in item or not articles:
                    articles.append(item)
                break
            if name.endswith("Page") and name != "FAQPage" and len(item) > len(metadata.web_page):
                metadata.web_page = item
            elif name == "WebSite" and not website:
                website = item
    metadata.articles = [item for item in articles if any(map(_is_story_type, item["@type"]))]
    if len(articles) > 1:
        articles = _about_this_page(scan, metadata, articles)
    # Two plug-ins often describe one article, each in part.
    for item in reversed(articles):
        metadata.article |= {key: value for key, value in item.items() if value or value is False}
    if metadata.article.get("@type") == ["Review"] and "headline" not in metadata.article:
        metadata.article = {}
    return website


def _is_story_type(name: str) -> bool:
    return name.endswith(("Article", "BlogPosting")) or name == "Report"


def _about_this_page(scan: Scan, metadata: Metadata, articles: list[Item]) -> list[Item]:
    """Of several articles, those that are not teasers for other pages."""
    keys = {page_key(url) for url in (scan.url, metadata.canonical) if url}
    title = fold(scan.title + metadata.tag("og:title"))
    own = []
    for item in articles[:_MAX_ARTICLES]:
        address = text_of(item.get("url")) or text_of(item.get("mainEntityOfPage"), "@id")
        url = address and clean_url(address, scan.base)
        headline = fold(text_of(item.get("headline")))
        if (url and page_key(url) in keys) or (headline and headline in title):
            own.append(item)
    if own:
        return own
    return articles[:1] if len(articles) <= 2 or metadata.tag("og:type") == "article" else []


def _name_site(scan: Scan, metadata: Metadata, website: Item) -> None:
    names = [
        metadata.tag("og:site_name"),
        text_of(website.get("name")),
        text_of(metadata.values(metadata.article or metadata.web_page, "publisher")),
        metadata.tag("application-name", "apple-mobile-web-app-title"),
    ]
    names = [name for name in names if 0 < len(name) <= _MAX_NAME_LENGTH and "://" not in name]
    # A declared name may trail a motto.
    short = [title_parts(name)[0].partition(": ")[0].strip() for name in names]
    metadata.site_name = next(filter(None, short), "")
    metadata.site_names = (host_names(scan.url) | set(map(fold, {*names, *short}))) - {""}


def _name_page(scan: Scan, metadata: Metadata) -> None:
    own = plain(scan.title[:MAX_LENGTH])
    headline = text_of(metadata.article.get("headline"))
    declared = (headline, metadata.tag("og:title"), own, metadata.tag("twitter:title"))
    split = {
        title: without_site(title[:MAX_LENGTH], metadata.site_names)
        for title in dict.fromkeys(declared)
    }
    titles = list(dict.fromkeys(title for title, _ in split.values() if title))
    title, site_name = split[own]
    metadata.headline_runs = runs = find_headline(scan, titles, metadata.site_names)
    metadata.headline = _shown(scan, metadata, runs, titles) if runs else next(iter(titles), "")
    if not site_name and len(parts := title_parts(title)) > 1:
        # What a title adds to the headline is the name of the site.
        key = fold(metadata.headline)
        if key == fold(parts[-1]):
            title, site_name = parts[-1].strip(), parts[0].strip()
        elif key == fold(rest := title.removesuffix(parts[-1])) or key == fold(parts[0]):
            title, site_name = metadata.headline, title[len(rest) :].strip()
    if not site_name and not metadata.site_name:
        site_name = part_naming_host(own, scan.url)
        title = without_site(own, {fold(site_name)})[0] if site_name else title
    metadata.title = title or metadata.headline
    metadata.site_name = metadata.site_name or site_name


def _shown(scan: Scan, metadata: Metadata, runs: Runs, titles: list[str]) -> str:
    written = headline_text(scan, runs, titles)
    # A tag is part of a headline about markup, where the page's title shows it too.
    text = tidy(written) if "<" in written and written in scan.title else plain(written)
    # Some templates print the whole of the page's title. A dash may belong to the headline.
    bare = without_site(text, metadata.site_names)[0] if "|" in text or "｜" in text else text
    return bare if 2 * len(bare) > len(text) else text
