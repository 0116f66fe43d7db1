"""One request through Scrapy's downloader, with each way in which it can fail given a status."""

import logging
import zlib

from OpenSSL.SSL import Error as TlsError
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadCancelledError,
    DownloadConnectionRefusedError,
    DownloadTimeoutError,
    IgnoreRequest,
    ResponseDataLossError,
    StopDownload,
)
from scrapy.http import Headers, Response
from w3lib.http import basic_auth_header

from sitemodel.crawl.arguments import Arguments
from sitemodel.crawl.guard import PrivateAddress
from sitemodel.model import BAD_CERTIFICATE, EXTERNAL, TIME_OUT, TOO_LARGE, UNREACHABLE
from sitemodel.urls import site_of

HTML_TYPES = ("text/html", "application/xhtml+xml")
# The spider does these itself, even in a project that has Scrapy's middlewares for them on.
_META = {"dont_redirect": True, "dont_obey_robotstxt": True, "allow_offsite": True}
_CAUSES = {
    CannotResolveHostError: "the host's name is not known",
    DownloadConnectionRefusedError: "the connection was refused",
    ResponseDataLossError: "the answer broke off",
}


class Refusal(Exception):
    """An address gives no page."""

    def __init__(
        self, status: str, reason: str = "", redirect: str = "", requested: bool = True
    ) -> None:
        super().__init__(f"{status} ({reason})" if reason else status)
        self.status, self.reason, self.redirect = status, reason, redirect
        self.requested = requested


class Downloads:
    def __init__(self, crawler: Crawler, arguments: Arguments) -> None:
        self._crawler = crawler
        self._start = arguments.start
        self._login = arguments.login and basic_auth_header(*arguments.login, encoding="utf-8")
        self._only_tls = arguments.start.startswith("https:")
        crawler.signals.connect(self._drop_unless_html, signals.headers_received)
        crawler.signals.connect(_note_gzipped, signals.response_downloaded)
        for name in ("core.downloader.handlers.http11", "downloadermiddlewares.httpcompression"):
            logging.getLogger(f"scrapy.{name}").addFilter(_not_about_one_page)

    async def get(
        self,
        url: str,
        headers: dict[str, str | bytes] | None = None,
        body: bytes | None = None,
        **meta: object,
    ) -> Response:
        """The answer, whatever its HTTP status, after any retries. Raises `Refusal`."""
        headers, method = dict(headers or {}), "GET" if body is None else "POST"
        if self._login and self._trusts(url):
            headers["Authorization"] = self._login
        try:
            request = Request(url, method=method, headers=headers, body=body, meta=_META | meta)
            response = await self._crawler.engine.download_async(request)
        except Exception as error:
            raise self._refusal(error) from error
        if response.request and _is_cut(response.request.meta.pop("gzipped", b""), response.body):
            raise Refusal(UNREACHABLE, _CAUSES[ResponseDataLossError])
        return response

    def _trusts(self, url: str) -> bool:
        """Credentials go only to the host that they were typed for, and as safely."""
        downgraded = self._only_tls and url.startswith("http:")
        return site_of(url) == site_of(self._start) and not downgraded

    def _drop_unless_html(self, headers: Headers, request: Request) -> None:
        if request.meta.get("html_only") and media_type(headers) not in ("", *HTML_TYPES):
            raise StopDownload(fail=False)

    def _refusal(self, error: Exception) -> Refusal:
        settings = self._crawler.settings
        if isinstance(error, PrivateAddress):
            return Refusal(EXTERNAL, str(error))
        if isinstance(error, DownloadTimeoutError):
            seconds = settings.getfloat("DOWNLOAD_TIMEOUT")
            return Refusal(TIME_OUT, f"no whole answer in {seconds:g} seconds")
        if isinstance(error, DownloadCancelledError) or (
            isinstance(error, IgnoreRequest) and "DOWNLOAD_MAXSIZE" in str(error)
        ):
            return Refusal(TOO_LARGE, f"more than {settings.getint('DOWNLOAD_MAXSIZE'):,} bytes")
        if _is_about_certificate(error):
            return Refusal(BAD_CERTIFICATE, "the site's TLS certificate could not be verified")
        # Messages of the libraries may name a proxy, or differ from one run to the next.
        cause = _CAUSES.get(type(error), f"the request failed with {type(error).__name__}")
        return Refusal(UNREACHABLE, cause)


def header(headers: Headers, name: str) -> str:
    return (headers.get(name) or b"").decode("latin-1").strip()


def media_type(headers: Headers) -> str:
    return header(headers, "Content-Type").partition(";")[0].partition(",")[0].strip().lower()


def _note_gzipped(response: Response, request: Request) -> None:
    if header(response.headers, "Content-Encoding").lower() == "gzip":
        request.meta["gzipped"] = response.body


def _is_cut(gzipped: bytes, body: bytes) -> bool:
    """Scrapy unpacks what it can of a stream that ends early, and says nothing."""
    stated_size = int.from_bytes(gzipped[-4:], "little")
    if not gzipped or stated_size == len(body) or b"</html>" in body[-64:].lower():
        return False
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        stream.decompress(gzipped, len(body) + 1)
    except zlib.error:
        return True
    return not stream.eof


def _is_about_certificate(error: Exception) -> bool:
    causes = [failure.value for failure in getattr(error.__cause__, "reasons", ())]
    return any(
        "certificate" in str(cause) if isinstance(cause, TlsError) else "Verif" in repr(cause)
        for cause in causes
    )


def _not_about_one_page(record: logging.LogRecord) -> bool:
    """Scrapy warns of each page that is too large or breaks off, which the model records."""
    return record.levelno != logging.WARNING
