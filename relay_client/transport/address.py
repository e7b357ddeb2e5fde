"""Addresses and passport numbers, as people type them. Errors never quote a URL: it may hold a token."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

_DASHES = "-\u2010-\u2015"
_LONGEST_PASSPORT = 64
_SECURE = {"http": False, "ws": False, "https": True, "wss": True}


def issued_passport(number: str) -> str:
    """As the server spells it, except for what no file name can hold. Its prefix can be any text."""
    return re.sub(r"[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]", "_", number[-_LONGEST_PASSPORT:])


def parse_passport(typed: str) -> str:
    """A guess at the server's spelling, until a better one is known. Nothing like a path gets through."""
    text = " ".join(typed.split())
    parts = re.fullmatch(rf"(.*)[{_DASHES}](.*)", text) or re.fullmatch(r"(\S*) (.*)", text)
    passport = f"{parts[1].strip()}-{parts[2].replace(' ', '')}" if parts else text
    if passport.isascii() and passport.islower():
        passport = passport.upper()
    if issued_passport(passport) != passport or not passport[-1:].isalnum():
        shown = "That" if len(typed) > _LONGEST_PASSPORT else ascii(typed)
        raise ValueError(f"{shown} is not a passport number. It looks like OC-0000001, and is never a path.")
    return passport


def passport_key(passport: str) -> str:
    """The same for every way of typing one passport."""
    return re.sub(rf"[{_DASHES}\s]", "", unicodedata.normalize("NFKC", passport).upper().casefold())


def same_passport(one: str, other: str) -> bool:
    return passport_key(one) == passport_key(other)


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
