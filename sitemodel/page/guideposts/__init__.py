"""Guide-posts: the menus, listings and other regular runs of links that structure a site."""

import re

from sitemodel.page.guideposts.classify import guide_posts
from sitemodel.page.guideposts.crumbs import (
    better_trail,
    declared_breadcrumb,
    headline_labels,
    marked_tags,
    shown_breadcrumb,
    skips_levels,
    stated_sections,
)
from sitemodel.page.guideposts.links import Links
from sitemodel.page.guideposts.regularity import find_repeats
from sitemodel.page.guideposts.steps import NEXT, PREVIOUS, UP, find_pager, find_steps
from sitemodel.page.metadata import Metadata
from sitemodel.page.scan import Scan
from sitemodel.page.survey import (
    ARCHIVE_TIER,
    HERE,
    OWN_LISTS,
    SECTION_TIER,
    SIGNIFICANT_TIER,
    TOP,
    GuidePost,
    Post,
    Survey,
    fingerprint,
)
from sitemodel.urls import clean_url, is_archive

LEADING_STORIES = 10
"""How many of a page's own members are fetched as early as the sections."""
_SECTIONS = (Post.MENU, Post.BREADCRUMB)
_LATE = (Post.PAGINATION, Post.INDEX)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")
_REFRESH = re.compile(r"\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)


def survey_page(scan: Scan, metadata: Metadata) -> Survey:
    links = Links(scan, metadata)
    crumbs = shown_breadcrumb(links)
    steps, step_links = find_steps(links)
    pager = find_pager(links, steps)
    taken = {link.element for link in crumbs + step_links}
    paged = set(pager)
    free = [link for link in links.all if link.element not in taken and link.lead not in paged]
    posts = guide_posts(links, find_repeats(links, free))

    moves = [link.lead for link in step_links] + list(steps.values())
    # "Previous" and "next" often share the breadcrumb's bar, and "up" is often its last link.
    shown = [link.lead for link in crumbs if link not in step_links or link.lead == steps.get(UP)]
    declared = declared_breadcrumb(links, metadata)
    for kind, leads in (
        (Post.BREADCRUMB, better_trail(links, shown, declared)),
        (Post.PAGINATION, pager),
        (Post.STEPS, [lead for lead in moves if lead not in paged]),
        (Post.CONTENTS, _embedded(links)),
    ):
        if entries := [lead for lead in dict.fromkeys(leads) if lead != HERE]:
            skips = kind is Post.BREADCRUMB and shown == leads and skips_levels(links, crumbs[-1])
            posts.append(GuidePost(kind, entries, loose=entries[-1:] if skips else []))
    urls = [lead.url for lead in links.leads] + [scan.url]  # HERE indexes the last
    boxes = {tuple(post.entries) for post in posts if post.kind in (Post.BOX, Post.MENU)}
    for post in posts:
        # A page's own list is not site-wide because a box or menu shows the same links.
        own = post.kind in OWN_LISTS and tuple(post.entries) in boxes
        post.fingerprint = fingerprint(
            " ".join([urls[entry] for entry in post.entries]) + " " * own
        )
    survey = Survey(
        links.leads,
        _feeds(scan),
        posts,
        up=steps.get(UP),
        previous=steps.get(PREVIOUS),
        next=steps.get(NEXT),
        labels=headline_labels(links, free),
        tags=marked_tags(links),
        sections=stated_sections(metadata),
    )
    _rank_leads(survey)
    return survey


def _embedded(links: Links) -> list[int]:
    """Frames, and where a meta refresh leads: pages that are shown without a click."""
    scan = links.scan
    references = [scan.attrs[frame].get("src") for frame in scan.by_tag.get("frame", ())]
    for meta in scan.metas:
        refreshes = (meta.get("http-equiv") or "").lower() == "refresh"
        if refreshes and (found := _REFRESH.match(meta.get("content") or "")):
            references.append(found[1])
    for frame in scan.by_tag.get("iframe", ()):
        # Most are adverts and players, so they are leads but in no guide-post.
        links.place_of_reference(scan.attrs[frame].get("src"))
    return [links.place_of_reference(reference) for reference in references]


def _feeds(scan: Scan) -> list[str]:
    named = (
        clean_url(href, scan.base)
        for rel in scan.rels
        if (rel.get("type") or "").lower() in _FEED_TYPES and (href := rel.get("href"))
    )
    return [url for url in dict.fromkeys(named) if url]


def _rank_leads(survey: Survey) -> None:
    leading = LEADING_STORIES
    for post in survey.posts:
        listed, sections, late = post.kind in OWN_LISTS, post.kind in _SECTIONS, post.kind in _LATE
        for entry, above in post.nesting():
            if entry == HERE:
                continue
            lead = survey.leads[entry]
            lead.significant = True
            if late or is_archive(lead.url):
                tier = ARCHIVE_TIER
            elif above in (TOP, HERE) and (sections or (listed and leading > 0)):
                tier = SECTION_TIER
                leading -= listed and not lead.listed
            else:
                tier = SIGNIFICANT_TIER
            if tier < lead.tier:
                lead.tier = tier
            if listed and tier != ARCHIVE_TIER:
                lead.listed = True
    for entry in survey.entries(Post.PAGINATION):
        survey.leads[entry].tier = ARCHIVE_TIER
