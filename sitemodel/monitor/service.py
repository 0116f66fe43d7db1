"""The address of a server of the user's own: a triple store or a Scrapyd node."""

import httpx

from sitemodel.errors import SitemodelError
from sitemodel.urls import with_scheme


class Service:
    """Credentials in the address are sent as Basic authentication, and never shown."""

    def __init__(self, typed: str) -> None:
        try:
            url = httpx.URL(with_scheme(typed))
        except httpx.InvalidURL:
            url = httpx.URL()
        # An unescaped / in a password would leave the rest of it in the path.
        if url.scheme not in ("http", "https") or not url.host or "@" in url.path + url.fragment:
            raise SitemodelError("that is not an HTTP address, such as http://localhost:7878/store")
        self._auth = (url.username, url.password) if url.userinfo else None
        self.url = url.copy_with(userinfo=b"", fragment=None)

    def __str__(self) -> str:
        return str(self.url.copy_with(query=None))

    def client(self, timeout: float) -> httpx.Client:
        return httpx.Client(auth=self._auth, timeout=httpx.Timeout(timeout, connect=10))
