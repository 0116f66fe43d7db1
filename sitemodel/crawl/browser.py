"""Finds Chromium for `render=true`, and sets scrapy-playwright up to run it with no network."""

import os
import shutil
from importlib.util import find_spec

from scrapy.settings import BaseSettings

from sitemodel.crawl.arguments import ArgumentError

HANDLER = "sitemodel-browser"
"""The download handler's name. Pages are downloaded as ever; it only shows them to Chromium."""
ISOLATION = (
    # Some of what a page does cannot be intercepted: preconnects, WebSockets, WebTransport.
    # With these no name or number leads anywhere, and WebRTC may use neither UDP nor mDNS.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium(given: str | None = None) -> str | None:
    names = [os.path.expanduser(given)] if given else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


def prepare_browser(settings: BaseSettings) -> None:
    """Raises `ArgumentError` if scrapy-playwright or Chromium is missing."""
    if not find_spec("scrapy_playwright"):
        raise ArgumentError("render=true needs scrapy-playwright: pip install 'sitemodel[render]'")
    own = settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS")
    given = settings.get("SITEMODEL_CHROMIUM") or own.get("executable_path")
    if not (chromium := find_chromium(given)):
        raise ArgumentError(
            f"SITEMODEL_CHROMIUM: {given} is not a program"
            if given
            else "render=true needs Chromium: install it, or give -s SITEMODEL_CHROMIUM=PATH"
        )
    options = {
        # Playwright turns the sandbox off unless asked. Chromium cannot have it as root.
        "chromium_sandbox": not (hasattr(os, "geteuid") and os.geteuid() == 0),
        # Scrapy closes the browser as it shuts down.
        **dict.fromkeys(("handle_sigint", "handle_sigterm", "handle_sighup"), False),
        **own,
        "executable_path": chromium,
        "args": [*own.get("args", ()), *ISOLATION],
    }
    handlers = settings.getdict("DOWNLOAD_HANDLERS_BY_NAME")
    handlers[HANDLER] = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
    settings.set("DOWNLOAD_HANDLERS_BY_NAME", handlers, "cmdline")
    settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", options, "cmdline")
    # A browser that was started otherwise would have a network.
    for name in ("PLAYWRIGHT_CDP_URL", "PLAYWRIGHT_CONNECT_URL", "PLAYWRIGHT_BROWSER_TYPE"):
        settings.set(name, None, "cmdline")
