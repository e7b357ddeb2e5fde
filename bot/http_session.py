"""aiohttp sessions that follow the proxy settings."""

from typing import Any

import aiohttp
import aiohttp_socks

from relay_client.transport.proxy import proxy_for

SOCKS_ERRORS = (
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
    EOFError,
)
"""What a request through a SOCKS proxy can raise besides aiohttp's own errors."""


def session_for(url: str, *, connections: int = 4, **options: Any) -> aiohttp.ClientSession:
    """A session for requests to the host of `url`. Raises BadProxy."""
    proxy = proxy_for(url)
    if proxy and proxy.startswith("socks"):
        scheme, _, address = proxy.partition("://")
        connector = aiohttp_socks.ProxyConnector.from_url(
            f"{scheme.rstrip('ah')}://{address}", rdns=scheme != "socks4", limit=connections
        )
        return aiohttp.ClientSession(connector=connector, **options)
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=connections), proxy=proxy, **options)
