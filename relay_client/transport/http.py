"""The city's HTTP calls. They block; `in_background` keeps them off the event loop.

They use urllib, which websockets loads anyway: a few calls an hour do not repay a client library's memory.
"""

import asyncio
import concurrent.futures
import http.client
import threading
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urlsplit

import orjson

from relay_client.citymap import CityMap, PriceList, parse_map, parse_prices
from relay_client.decoding import MAX_OWN_TEXT, MAX_RAW_BYTES, MAX_TEXT, BadMessage, decode
from relay_client.messages import Welcome
from relay_client.payloads import read_payload
from relay_client.text import harmless
from relay_client.transport.address import Server, issued_passport
from relay_client.transport.errors import CityClosed, reason
from relay_client.transport.proxy import BadProxy, proxy_for

TIMEOUT = 10
ANOTHER_RESIDENT = "ANOTHER_RESIDENT"
"""The standing of a number that has been given to somebody else, as after a city's reset."""
MAX_REPLY_BYTES = 16_000_000
"""A big city's map is larger than a frame may be."""
GONE_STATUSES = {"DECEASED": "is dead", "PROCESSED": "is dead", "DEPARTED": "has departed"}
"""The statuses from which no resident returns, each in words."""
Result = TypeVar("Result")


class HttpProblem(Exception):
    def __init__(self, text: str, status: int | None = None, *, reached: bool = True) -> None:
        super().__init__(harmless(text))
        self.status = status
        self.reached = reached
        """False when the request is known not to have arrived."""


@dataclass(frozen=True)
class Registration:
    passport: str
    name: str
    token: str = field(repr=False)


def _refusal(error: urllib.error.HTTPError) -> str:
    try:
        with error:
            return f"HTTP {error.code}: {str(decode(error.read(10_000))['error'])[:200]}"
    except (BadMessage, KeyError, OSError, http.client.HTTPException):
        return f"HTTP {error.code}"


def _socks_handler(proxy: str) -> urllib.request.BaseHandler:
    import sockshandler  # type: ignore[import-untyped]

    parts = urlsplit(proxy)
    version = sockshandler.socks.PROXY_TYPES[parts.scheme.rstrip("ah").upper()]
    login = [unquote(part) if part else None for part in (parts.username, parts.password)]
    handler: urllib.request.BaseHandler = sockshandler.SocksiPyHandler(
        version, parts.hostname, parts.port, parts.scheme != "socks4", *login
    )
    return handler


def _opener(url: str) -> urllib.request.OpenerDirector:
    """Unlike urllib's own, it follows no redirect."""
    opener, proxy = urllib.request.OpenerDirector(), proxy_for(url) or ""
    if proxy.startswith("socks"):
        opener.add_handler(_socks_handler(proxy))
    else:
        opener.add_handler(urllib.request.ProxyHandler({urlsplit(url).scheme: proxy} if proxy else {}))
        opener.add_handler(urllib.request.HTTPHandler())
        if url.startswith("https") or proxy.startswith("https"):  # It reads every root certificate.
            opener.add_handler(urllib.request.HTTPSHandler())
    opener.add_handler(urllib.request.HTTPDefaultErrorHandler())
    opener.add_handler(urllib.request.HTTPErrorProcessor())
    return opener


def _call(
    server: Server, path: str, body: dict[str, str] | None = None, secret: str | None = None
) -> dict[str, Any]:
    request = urllib.request.Request(server.url + path, headers={"User-Agent": "otra-bot"})
    if body is not None:
        request.data = orjson.dumps(body)
        request.add_header("Content-Type", "application/json")
    if secret:
        request.add_unredirected_header("X-Bench-Token", secret)
    try:
        with _opener(server.url).open(request, timeout=TIMEOUT) as reply:
            longest = MAX_TEXT if body is None else MAX_OWN_TEXT  # Registering returns the token.
            return decode(reply.read(MAX_RAW_BYTES + 1), longest=longest, limit=MAX_REPLY_BYTES)
    except urllib.error.HTTPError as error:
        if error.code == 410:
            raise CityClosed(server) from None
        moved = f", moved to {error.headers['Location']}" if "Location" in error.headers else ""
        raise HttpProblem(f"{server}{path} answered {_refusal(error)}{moved}", error.code) from None
    except urllib.error.URLError as error:
        cause = error.reason if isinstance(error.reason, str) else reason(error.reason)
        raise HttpProblem(f"cannot reach {server}: {cause}", reached=False) from None
    except BadProxy as error:
        raise HttpProblem(f"cannot reach {server}: {error}", reached=False) from None
    except BadMessage:
        raise HttpProblem(f"{server}{path} did not answer as an Otra server does") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise HttpProblem(f"no whole answer from {server}{path}: {reason(error)}") from None


def register(
    server: Server,
    name: str,
    *,
    origin: str = "Elsewhere",
    registration_token: str | None = None,
    appearance: Mapping[str, str | int] | None = None,
    **details: str | None,
) -> Registration:
    """Never retried, because each call that arrives makes a resident. `details` are the optional fields."""
    body: dict[str, Any] = {
        "full_name": name,
        "place_of_origin": origin,
        "type": "AGENT",
        "agent_framework": "otra-bot",
    }
    body.update({key: value for key, value in details.items() if value})
    body.update(appearance or {})
    reply = _call(server, "/api/passport", body, registration_token)
    match reply:
        case {"passport": {"passport_no": str(number)} as passport, "token": str(token)} if token and number:
            return Registration(issued_passport(number), str(passport.get("preferred_name", name)), token)
    raise HttpProblem(f"{server} answered without a usable passport and token")


def fetch_map(server: Server) -> CityMap:
    try:
        return parse_map(_call(server, "/api/map"))
    except BadMessage as error:
        raise HttpProblem(f"the map from {server} is unusable: {error}") from None


def fetch_prices(server: Server) -> PriceList:
    return parse_prices(_call(server, "/api/buildings"))


def fetch_status(server: Server) -> dict[str, Any]:
    return _call(server, "/api/status")


def _fetch_record(server: Server, passport: str, resident_id: str | None) -> dict[str, Any]:
    try:
        return _call(server, f"/api/resident/{quote(passport)}")
    except HttpProblem as problem:
        if problem.status != 404 or not resident_id:
            raise
    # The server does not decode the path, so it finds no passport with a space or an accent.
    return _call(server, f"/api/resident-by-id/{quote(resident_id, safe='')}")


def fetch_standing(server: Server, passport: str, resident_id: str | None = None) -> str:
    """ALIVE, one of GONE_STATUSES, or ANOTHER_RESIDENT. If unknown, an HttpProblem with status 404."""
    record = _fetch_record(server, passport, resident_id)
    if resident_id and record.get("id", resident_id) != resident_id:
        return ANOTHER_RESIDENT
    return harmless(str(record.get("status", "")))


def fetch_welcome(server: Server, passport: str, resident_id: str | None = None) -> Welcome | None:
    """The resident's id and name, in the form of the message that the stock relay drops."""
    record = _fetch_record(server, passport, resident_id)
    return read_payload(Welcome, {"resident": {"id": record.get("id"), "passport": record}})


async def in_background(call: Callable[[], Result]) -> Result:
    """Like asyncio.to_thread, but a call that hangs does not hold up the program's exit."""
    future: concurrent.futures.Future[Result] = concurrent.futures.Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, name="http", daemon=True).start()
    return await asyncio.wrap_future(future)
