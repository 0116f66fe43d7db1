"""Where an answer sends its reader, and what kind of place that is."""

import re
from urllib.parse import quote_from_bytes, unquote

from ada_url import URL, join_url
from scrapy.http import HtmlResponse, Response

from sitemodel.urls import clean_url, origin, path_of

STATUSES = frozenset((301, 302, 303, 307, 308))
MAX_REFRESH_SECONDS = 5
"""A page that is shown for longer before it moves on is a page in its own right."""
MAX_STUB_BYTES = 16_384

_VISIBLE_ASCII = bytes(range(0x21, 0x7F))
_GATE = re.compile(
    r"[/.](?:(?:cookie|privacy|gdpr)?[-_]?(?:consent|wall|gate)|cookies?|collectconsent|zustimmung"
    r"|(?:wp-)?log[-_]?[io]n|sign[-_]?[io]n|o?auth|authorize|sso|subscribe|paywall|register"
    r"|captcha|challenge|age[-_]?(?:gate|check|verification))(?:[/.]|$)",
    re.IGNORECASE,
)


def redirect_of(response: Response) -> str | None:
    """The address to ask for next, None if there is none, or "" if it is not an HTTP address.

    Its query is as the server wrote it: a session that it has just begun must be sent back.
    """
    if response.status in STATUSES and (location := response.headers.get("Location")):
        reference = quote_from_bytes(location.strip(), _VISIBLE_ASCII)
    elif not (reference := _refresh_of(response)):
        return None
    try:
        target = URL(join_url(response.url, reference))
    except ValueError:
        return ""
    cleaned = clean_url(target.href)
    return cleaned and origin(cleaned) + target.pathname + target.search


def _refresh_of(response: Response) -> str:
    if (
        response.status == 200
        and isinstance(response, HtmlResponse)
        and len(response.body) <= MAX_STUB_BYTES
        and b"refresh" in response.body.lower()
        and (refresh := response.meta_refresh)
        and refresh.delay <= MAX_REFRESH_SECONDS
        and clean_url(refresh.url) != clean_url(response.url)
    ):
        return refresh.url
    return ""


def is_gate(url: str) -> bool:
    """Whether an address names a page for consent, login or subscription."""
    place = url.partition("?")[0]
    # Of the host, only a subdomain counts: all of login.example is not a gate.
    host = origin(place).partition("//")[2]
    subdomain = "." + host.partition(".")[0] + "." if host.count(".") > 1 else ""
    return bool(_GATE.search(subdomain + path_of(place)))


def leads_back(target: str, source: str) -> bool:
    """Whether `target` carries `source` in its query, to send the reader there afterwards."""
    path = unquote(path_of(source))
    return len(path) > 1 and path in unquote(unquote(target.partition("?")[2]))
