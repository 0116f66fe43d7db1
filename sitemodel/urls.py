"""Cleaning and identity of addresses. A cleaned address is always a valid IRI."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from ada_url import join_url

from sitemodel.errors import SitemodelError

CURSOR = 10_000_000
"""In place of a page's number, and above any."""
_CACHED = 1024
"""Each page of a site links to much the same addresses as the last."""
_TRACKING = re.compile(
    r"(?:utm_\w+|pk_(?:campaign|kwd|source|medium)|mtm_\w+|mc_[ce]id|at_(?:medium|campaign)"
    r"|(?:fb|g|d|ms|y|tw)clid|[gw]braid|igshid|_ga|_gl|_hs(?:enc|mi)|xtor|ocid|icid|cmpid|wt[._]mc"
    r"|ref_src|referrer|phpsessid|jsessionid|aspsessionid\w*|session_?id|sessid|cfid|cftoken)(?:=|$)"
    # `ref` and `sid` also name content: a product's reference, a story's number.
    r"|ref=[a-z_-]*$|(?:sid|session)=(?=\d*[a-z])[a-z0-9]{16,}$",
    re.IGNORECASE,
)
_PATH_SESSION = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/;]*", re.IGNORECASE)
_HOST = r"(?:[a-z0-9._-]+|\[[0-9a-f:]+\])(?::\d+)?"
_PARTS = re.compile(rf"(https?://)(?:[^/@]*@)?({_HOST})(/[^?#]*)(?:\?([^#]*))?")
# Most links are plain, and need no URL parser: it would take several times as long.
_SEGMENT = r"[\w~-][\w~.,-]*+"
_PLAIN_HOST = r"(?:[a-z][a-z0-9.-]*\.[a-z]++|127\.0\.0\.1)(?::(?:[1-5]\d|6[0-4]|[1-9])\d{3})?"
_PLAIN_END = r"(\?[\w~.,+=&-]*+)?(?:#|\Z)"
_PLAIN = re.compile(rf"((?:https?:)?//{_PLAIN_HOST})?((?:/{_SEGMENT})*+/?){_PLAIN_END}", re.ASCII)
_PLAIN_RELATIVE = re.compile(
    rf"(?:\./)?((?:\.\./)*+)((?:{_SEGMENT}/)*+(?:{_SEGMENT})?){_PLAIN_END}", re.ASCII
)
_UNSAFE = re.compile(r"%[0-9a-fA-F]{2}|[^\w.~!$&'()*+,;=:@/?-]", re.ASCII)
_INDEX = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
PAGE_WORD = r"(?:page[ds]?|pg|pag|seite|pagina|strona|strana|sida|side|sayfa|halaman)"
_END = r"(?:/(?:index\.\w+)?|\.[a-z]{3,5})?(?:\?|$)"
_PAGE_NUMBER = re.compile(
    rf"[/_,-]{PAGE_WORD}[/_=:-]?(\d{{1,6}})(?={_END})"
    rf"|[?&](?:\w{{0,20}}page(?:_?n[a-z]*)?|{PAGE_WORD}|pagen_\d|(?:limit)?start|offset)=(\d{{1,7}})(?=&|$)",
    re.IGNORECASE,
)
_TITLED_NUMBER = re.compile(rf"\b{PAGE_WORD} (\d{{1,6}})\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(
    rf"(?:[/_,-]p?|(?<=index))(\d{{1,4}})(?={_END})|(?<=[a-z])(\d\d?)(?=\.html?$)"
    r"|[?&](?:p|pn|from|skip)=(\d{1,5})(?=&|$)"
)
_CURSOR = re.compile(
    r"(?:after|before|cursor|(?:starting|ending)_(?:after|before)|max_id|older"
    r"|(?:next_?)?page_?token|continuation|updated-m(?:ax|in))=.",
    re.IGNORECASE,
)
_BATCH_SIZE = re.compile(r"(?:count|limit|first|last|per_?page|max-results|start|by-date)=")
_DATE = re.compile(
    r"/(?:19|20)\d\d(?:[/-]\d\d?){0,2}(?:/(?:page/\d+/?)?(?:index\.\w+)?|\.html?)?$"
    r"|[?&](?:m|date|month|year)=(?:19|20)\d\d"
)
_ROLE_AND_NAME = re.compile(r"[/-](?:category|tags?|author)/[^/]+$|/(?:19|20)\d\d/\d\d$")
_CATEGORY = re.compile(
    r"[/-](?:categor(?:y|ies|ias?|ie)|kategor\w{1,3}|sections?|seccion|rubri[ckq]\w{0,2}|ressort"
    r"|collections|departments?)/(?!index\.)[^?]+$|[?&]cat(?:egory|id)?=",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(
    r"/(?:tags?|tagged|tagi|etiquetas?|etiket|schlagwort|stichwort|mot-cle|keywords?"
    r"|authors?|autor(?:e[ns]?)?|auteurs?|byline)/(?!index\.)[^?]"
    r"|/(?:archiv(?:e|es|o|io)?|search|calendar|site-?map)(?:/(?:index\.\w+)?|\.\w+)?(?:\?|$)"
    r"|[?&](?:tag|author|sort\w*|order\w*|filter\w*)=",
    re.IGNORECASE,
)


def clean_url(reference: str, base: str = "http://base.invalid/") -> str:
    """The absolute HTTP address of a link, or "" if it has none.

    The fragment, credentials, and tracking and session parameters are dropped.
    `base` must be clean already.
    """
    if plain := _PLAIN.match(reference):
        host, path, query = plain.groups()
        if host:
            url = (host if host[0] == "h" else base.partition("//")[0] + host) + (path or "/")
        elif path:
            url = origin(base) + path
        else:
            url = base.partition("?")[0] if query else base
    elif plain := _PLAIN_RELATIVE.match(reference):
        ups, path, query = plain.groups()
        folder = path_of(base).partition("?")[0].rsplit("/", 1 + len(ups) // 3)[0]
        url = f"{origin(base)}{folder}/{path}"
    else:
        return _parse(reference, base)
    return url + _clean_query(query[1:]) if query else url


def _parse(reference: str, base: str) -> str:
    try:
        parts = _PARTS.match(join_url(base, reference))
    except ValueError:
        return ""
    if not parts:
        return ""
    scheme, host, path, query = parts.groups()
    if ";" in path:
        path = _PATH_SESSION.sub("", path)
    return scheme + host + _UNSAFE.sub(_escape, path + _clean_query(query or ""))


def _clean_query(query: str) -> str:
    kept = [pair for pair in query.split("&") if pair and not _TRACKING.match(pair)]
    return "?" + "&".join(kept) if kept else ""


def _escape(match: re.Match[str]) -> str:
    found = match[0]
    if len(found) == 1:
        return quote(found, safe="")
    character = chr(int(found[1:], 16))
    unreserved = character.isascii() and (character.isalnum() or character in "-_~")
    return character if unreserved else found.upper()


def with_scheme(typed: str) -> str:
    """An address as a person types it, made absolute: `example.org` means HTTPS."""
    typed = typed.strip().strip("<>\"'")
    if _SCHEME.match(typed):
        return typed
    typed = typed.removeprefix("//")
    local = re.match(r"(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)", typed, re.IGNORECASE)
    return ("http://" if local else "https://") + typed


def typed_url(typed: str) -> str:
    """The cleaned form of an address that a person gave, or an error that says what is wrong."""
    absolute = with_scheme(typed)
    if re.match(r"https?://[^/]", absolute, re.IGNORECASE) and (url := clean_url(absolute)):
        return url
    shown = re.sub(r"(?<=//).*@", "", absolute)
    raise SitemodelError(f"{shown!r} is not an HTTP address, such as https://example.org/")


def origin(url: str) -> str:
    """Scheme, host and port of a cleaned address."""
    return url[: url.index("/", 8)]


def path_of(url: str) -> str:
    """Path and query of a cleaned address."""
    return url[url.index("/", 8) :]


def site_of(url: str) -> str:
    """Host and port of a cleaned address, the same for its www and https twins."""
    return origin(url).partition("//")[2].removeprefix("www.")


@lru_cache(maxsize=_CACHED)
def page_key(url: str) -> str:
    """What all spellings of one page share: twins, `index.html`, a last slash, query order."""
    path, _, query = path_of(url).partition("?")
    key = site_of(url) + _INDEX.sub("", path).rstrip("/")
    return f"{key}?{'&'.join(sorted(query.split('&')))}" if query else key


class Series(NamedTuple):
    """An address read as one of several pages."""

    key: str
    """The `page_key` of the address without its number."""
    number: int
    """0 if it has none, and CURSOR if it names the item to go on from instead."""
    explicit: bool
    """The address calls it a page: `/page/2` does, `/story/2` does not."""


@lru_cache(maxsize=_CACHED)
def series_of(url: str) -> Series:
    """
    >>> series_of("https://paper.test/world/page/2/")
    Series(key='paper.test/world', number=2, explicit=True)
    """
    host, path = origin(url), path_of(url)
    if "=" in path:
        folder, _, query = url.partition("?")
        if any(map(_CURSOR.match, pairs := query.split("&"))):
            kept = [p for p in pairs if not (_CURSOR.match(p) or _BATCH_SIZE.match(p))]
            return Series(page_key(f"{folder}?{'&'.join(kept)}"), CURSOR, True)
    found = _PAGE_NUMBER.search(path)
    explicit = found is not None
    if not (found := found or _BARE_NUMBER.search(path)) or (not explicit and is_date(url)):
        return Series(page_key(url), 0, False)
    before, after = path[: found.start()], path[found.end() :]
    if found[0][0] == "?" and after:
        after = "?" + after[1:]
    elif found[0][0] == "/" and after.startswith("."):
        after = "/index" + after
    rest = before + after
    return Series(
        page_key(host + "/" + rest.removeprefix("/")), int(found[found.lastindex or 0]), explicit
    )


def titled_series(url: str, title: str) -> Series:
    """The series of a page whose title is known, and may call the number in its address a page.

    >>> titled_series("https://paper.test/index-6.html", "Old posts, page 6").explicit
    True
    """
    series = series_of(url)
    if series.number and not series.explicit and (found := _TITLED_NUMBER.search(title)):
        return series._replace(explicit=int(found[1]) == series.number)
    return series


def is_date(url: str) -> bool:
    """Whether the address ends in a year, month or day, as a date archive's does."""
    return _DATE.search(url, 8) is not None


def names_its_role(url: str) -> bool:
    """Whether the address is no more than a role and a name, such as `/tag/rain/`."""
    return _ROLE_AND_NAME.search(page_key(url)) is not None


def is_category(url: str) -> bool:
    """Whether the address calls itself a section."""
    return _CATEGORY.search(path_of(url)) is not None


@lru_cache(maxsize=_CACHED)
def is_archive(url: str) -> bool:
    """Whether the address looks like that of a tag, an author, a date or a search."""
    return _ARCHIVE.search(path_of(url)) is not None or is_date(url)
