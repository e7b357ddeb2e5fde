"""Addresses and passport numbers, as people type them. Errors never quote a URL: it may hold a token."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

_PASSPORT = re.compile(r"[A-Z0-9][A-Z0-9_-]{0,63}")
_SECURE = {"http": False, "ws": False, "https": True, "wss": True}


def parse_passport(typed: str) -> str:
    """The number becomes part of file names, so nothing like a path gets through."""
    passport = re.sub(r"\s*[-\u2010-\u2015]\s*", "-", typed.strip().upper())
    if "-" not in passport:
        passport = re.sub(r"\s+", "-", passport, count=1)
    passport = "".join(passport.split())
    if not _PASSPORT.fullmatch(passport):
        shown = "That" if len(typed) > 64 else ascii(typed)
        raise ValueError(f"{shown} is not a passport number. It looks like OC-0000001, and is never a path.")
    return passport


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _split(typed: str) -> SplitResult:
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host = (parts.hostname or "").encode("idna").decode()
        usable = parts.scheme in _SECURE and parts.port != 0 and re.fullmatch(r"[\w.:%-]+", host)
    except ValueError:
        usable = False
    if not usable or re.search(r"[^!-~]", parts.path + parts.query):
        raise ValueError("Give an http, https, ws or wss URL, or host:port, such as 127.0.0.1:3456.")
    if parts.username is not None:
        raise ValueError("Leave the user name and password out of the address.")
    return parts


def parse_socket_url(typed: str) -> str:
    parts = _split(typed)
    return parts._replace(scheme="wss" if _SECURE[parts.scheme] else "ws", fragment="").geturl()


def without_query(url: str) -> str:
    return url.partition("?")[0]


@dataclass(frozen=True)
class Server:
    """One city. Every spelling of its address gives an equal Server."""

    url: str

    @classmethod
    def parse(cls, typed: str) -> "Server":
        parts = _split(typed)
        secure = _SECURE[parts.scheme] or ("://" not in typed and parts.port == 443)
        host = parts.netloc.lower().removesuffix(":443" if secure else ":80")
        path = parts.path.rstrip("/").removesuffix("/ws")
        return cls(f"{'https' if secure else 'http'}://{host}{path}")

    @property
    def socket_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"

    def __str__(self) -> str:
        return self.url
