"""Scrapy settings. The defaults suit a first run on someone else's site."""

import os

from scrapy.settings import default_settings as scrapy

from sitemodel.output.formats import FORMATS
from sitemodel.page.limits import MAX_BYTES

# Otherwise the first cookie makes tldextract download its list of suffixes.
os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")

BOT_NAME = "sitemodel"
SPIDER_MODULES = ["sitemodel.crawl.spider"]
COMMANDS_MODULE = "sitemodel.crawl.commands"
ITEM_PIPELINES = {
    "pipelines.partition.PartitionPipeline": 100,
    "pipelines.label.LabelPipeline": 200,
    "pipelines.stitch.StitchPipeline": 300,
}

# Politeness.
USER_AGENT = "sitemodel/0.1 (site structure crawler)"
ROBOTSTXT_OBEY = True
DOWNLOAD_DELAY = 0.25
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 0.5
AUTOTHROTTLE_MAX_DELAY = 30
AUTOTHROTTLE_TARGET_CONCURRENCY = 2
CONCURRENT_REQUESTS_PER_DOMAIN = 4
# With no preferred language, a site answers in its own.
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}

# Limits.
DOWNLOAD_TIMEOUT = 30
DNS_TIMEOUT = 20
DOWNLOAD_MAXSIZE = MAX_BYTES
DOWNLOAD_WARNSIZE = 0
REDIRECT_MAX_TIMES = 10
# No more than CONCURRENT_REQUESTS pages are in hand at once, which bounds memory already.
RESPONSE_MAX_ACTIVE_SIZE = 0

# Safety.
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS_BASE = {name: scrapy.DOWNLOAD_HANDLERS_BASE[name] for name in ("http", "https")}
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Components are set as _BASE, because `-s DOWNLOADER_MIDDLEWARES=...` replaces the whole setting.
# The spider takes redirects and robots.txt in hand itself, to check the bounds at every hop.
DOWNLOADER_MIDDLEWARES_BASE: dict[str, int | None] = {
    **scrapy.DOWNLOADER_MIDDLEWARES_BASE,
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
    "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": None,
    "sitemodel.crawl.proxy.Proxies": 750,
    "sitemodel.crawl.guard.AddressGuard": 760,
    "sitemodel.crawl.politeness.Politeness": 950,
}
# A disabled extension is still imported, and the first two are slow to.
EXTENSIONS_BASE: dict[str, int | None] = {
    **scrapy.EXTENSIONS_BASE,
    "scrapy.extensions.telnet.TelnetConsole": None,
    "scrapy.extensions.remote_control.RemoteControl": None,
    "scrapy.extensions.event_loop_lag.EventLoopLagMonitor": None,
    "scrapy.extensions.feedexport.FeedExporter": None,
    "sitemodel.crawl.feeds.ModelFeeds": 0,
    "sitemodel.crawl.report.Report": 0,
}

# Output. Scrapy's own formats hold items, not a model.
FEED_EXPORTERS_BASE = dict.fromkeys(FORMATS, "sitemodel.crawl.feeds.ModelExporter")
FEED_STORAGES_BASE = scrapy.FEED_STORAGES_BASE | dict.fromkeys(
    ("", "file"), "sitemodel.crawl.storage.AtomicFileStorage"
)
FEED_MODE = "overwrite"

# What goes wrong with one page is in the model and the summary, and logged at INFO.
LOG_LEVEL = "WARNING"
RETRY_GIVE_UP_LOG_LEVEL = "INFO"
