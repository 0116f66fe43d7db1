"""Which addresses belong to the site that is being crawled."""

import re
from collections.abc import Iterable
from enum import IntEnum
from ipaddress import IPv6Address, ip_address, ip_network

from sitemodel.urls import origin, path_of, site_of

_NAT64 = ip_network("64:ff9b::/96")


class Bounds:
    """The start's host and port with their twins, narrowed by its folder and by patterns."""

    def __init__(
        self,
        start: str,
        subdomains: bool = False,
        allow: re.Pattern[str] | None = None,
        deny: re.Pattern[str] | None = None,
    ) -> None:
        self._subdomains, self._allow, self._deny = subdomains, allow, deny
        self._origins = {site_of(start): origin(start)}
        self._folders = [_folder(start)]

    def move(self, root: str) -> None:
        """Take in the address to which the start redirects. This only ever widens the bounds."""
        self._origins[site_of(root)] = origin(root)
        self._folders.append(_folder(root))

    def on_site(self, url: str) -> bool:
        site = site_of(url)
        return site in self._origins or (self._subdomains and _below(site, self._origins))

    def admits(self, url: str) -> bool:
        """Whether a cleaned address is on the site and passes the patterns."""
        if not self.on_site(url) or (self._deny and self._deny.search(url)):
            return False
        return not self._allow or bool(self._allow.search(url))

    def in_folder(self, url: str) -> bool:
        """Outside the folder, only the stories that pages inside it list are crawled."""
        if "" in self._folders:
            return True
        path = path_of(url).partition("?")[0] + "/"
        return any(path.startswith(folder + "/") for folder in self._folders)

    def spell(self, url: str) -> str:
        """The address on the twin that the site itself uses, which saves a redirect."""
        own = self._origins.get(site_of(url))
        return own + path_of(url) if own else url


def _folder(url: str) -> str:
    """The folder that an address names or lies in, without its last slash."""
    path = path_of(url).partition("?")[0]
    above, _, name = path.rpartition("/")
    return above if not name or re.search(r"\.[a-zA-Z]\w*$", name) else path


def _below(site: str, sites: Iterable[str]) -> bool:
    return any(site.endswith("." + known) for known in sites)


class Reach(IntEnum):
    """How far inside a network an address lies. A crawl never goes further in than its start."""

    PUBLIC = 0
    PRIVATE = 1
    LINK_LOCAL = 2
    """Where clouds serve a machine's credentials."""


def reach_of(host: str) -> Reach | None:
    """The reach of an IP address or a loopback name. Any other name must be resolved first."""
    host = host.strip("[]").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return Reach.PRIVATE if host.rpartition(".")[2] == "localhost" else None
    if isinstance(address, IPv6Address):
        translated = ip_address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_link_local:
        return Reach.LINK_LOCAL
    return Reach.PUBLIC if address.is_global and not address.is_multicast else Reach.PRIVATE
