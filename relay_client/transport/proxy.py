"""Which proxy a connection goes through. Each library reads the variables its own way, so all ask here."""

import ipaddress
import os
import urllib.request
from contextlib import suppress
from urllib.parse import quote, urlsplit

from relay_client.transport.address import is_loopback

_VARIABLES = {
    "http": ("http", "all"),
    "https": ("https", "all"),
    "ws": ("ws", "http", "all"),
    "wss": ("wss", "https", "all"),
}
_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks4a": 1080, "socks5h": 1080}
# A machine that needs a proxy often cannot look names up, and every SOCKS 5 proxy can.
_ALIASES = {"socks": "socks5h", "socks5": "socks5h"}
_LOOPBACK = "localhost,127.0.0.0/8,0.0.0.0,::1"


class BadProxy(ValueError):
    """Never quotes the address, which may hold a password."""


def proxy_for(url: str) -> str | None:
    """The proxy as `scheme://[user:password@]host:port`, or None to connect directly. Raises BadProxy."""
    return None if is_loopback(url) or _is_exempt(url) else _configured(urlsplit(url).scheme)


def export_proxies() -> None:
    """Writes the same rules into the environment, for a library that looks nowhere else."""
    for scheme in ("http", "https"):
        with suppress(BadProxy):
            if proxy := _configured(scheme):
                os.environ[f"{scheme}_proxy"] = proxy
    settings = urllib.request.getproxies()
    exempt = settings.pop("no", "")
    if settings and exempt != "*" and _LOOPBACK not in exempt:
        os.environ["no_proxy"] = f"{exempt},{_LOOPBACK}".lstrip(",")


def _is_exempt(url: str) -> bool:
    parts = urlsplit(url)
    for entry in urllib.request.getproxies().get("no", "").split(","):
        with suppress(ValueError):  # The standard library knows names, but not networks such as 10.0.0.0/8.
            if ipaddress.ip_address(parts.hostname or "") in ipaddress.ip_network(
                entry.strip(), strict=False
            ):
                return True
    return bool(urllib.request.proxy_bypass(parts.netloc.rpartition("@")[2]))


def _configured(scheme: str) -> str | None:
    settings = urllib.request.getproxies()
    for name in _VARIABLES.get(scheme, ()):
        if typed := settings.get(name, "").strip():
            with suppress(ValueError):
                parts = urlsplit(typed if "://" in typed else f"http://{typed}")
                kind = _ALIASES.get(parts.scheme, parts.scheme)
                if kind in _PORTS and (host := parts.hostname):
                    login = f"{parts.username}:{parts.password or ''}" if parts.username else ""
                    host = f"[{host}]" if ":" in host else host
                    return f"{kind}://{login and quote(login, ':%') + '@'}{host}:{parts.port or _PORTS[kind]}"
            raise BadProxy(
                f"{name}_proxy is no proxy's address; write http://HOST:PORT or socks5://HOST:PORT"
            )
    return None
