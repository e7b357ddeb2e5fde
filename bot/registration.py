"""Getting a passport, with every failure put in plain words."""

import contextlib
import socket
import time
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

from bot import credentials
from bot.connection.config import parsed
from bot.errors import TokenRefused, UsageProblem
from relay_client.text import harmless, utf16_length
from relay_client.transport import http
from relay_client.transport.address import Server, is_loopback, parse_passport, same_passport
from relay_client.transport.errors import CityClosed

_START_SECONDS = 4


def await_start(city: Server) -> None:
    """A city on this machine may have been started by the line before."""
    address, deadline = urlsplit(city.url), time.monotonic() + _START_SECONDS
    while is_loopback(city.url) and address.port and time.monotonic() < deadline:
        try:
            socket.create_connection((address.hostname, address.port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return


class MayBeRegistered(UsageProblem):
    """The request arrived, and no token came back."""


def _referrer(city: Server, typed: str | None) -> str | None:
    """The server ignores a referral that is not spelled its way, so the likely spellings are looked up."""
    if not (passport := parsed("--referral", parse_passport, typed)):
        return None
    number = passport.rpartition("-")[2]
    for known in credentials.readable(city):
        if same_passport(spelled := f"{known.passport.rpartition('-')[0]}-{number}", passport):
            return spelled
    for spelled in dict.fromkeys((passport, passport.upper(), passport.title(), passport.lower())):
        with contextlib.suppress(http.HttpProblem):
            http.fetch_standing(city, spelled)
            return spelled
    return passport


def register(
    city: Server,
    name: str,
    details: Mapping[str, str | None],
    appearance: Mapping[str, str | int] | None = None,
) -> credentials.Credential:
    """`details` may hold origin, preferred_name, bio, referral and registration_token."""
    given = {key: harmless(value).strip() for key, value in details.items() if value}
    if not 2 <= utf16_length(name) <= 50:
        raise UsageProblem('Give a --name of 2 to 50 characters, such as --name "Ada Quill".')
    if utf16_length(given.get("bio", "")) > 200:
        raise UsageProblem("--bio is over 200 characters. Shorten it.")
    if not given.get("registration_token", "").isascii():
        raise UsageProblem("The registration token holds a character that no token has. Paste it again.")
    credentials.check_storable()
    try:
        issued = http.register(
            city,
            harmless(name),
            origin=given.get("origin") or "Elsewhere",
            registration_token=given.get("registration_token"),
            preferred_name=given.get("preferred_name"),
            bio=given.get("bio"),
            referral_code=_referrer(city, given.get("referral")),
            appearance=appearance,
        )
    except CityClosed as closed:
        raise UsageProblem(str(closed)) from None
    except http.HttpProblem as problem:
        if problem.status in (401, 403):
            cure = "Check" if given.get("registration_token") else "Ask its owner for the"
            private = f"{city} is a private city (HTTP {problem.status})"
            raise TokenRefused(
                f"{private}. {cure} --registration-token (or OTRA_REGISTRATION_TOKEN)."
            ) from None
        if (
            problem.reached
            and (problem.status or 500) >= 500
            and problem.status != HTTPStatus.SERVICE_UNAVAILABLE
        ):
            doubt = "The resident may have been made even so; trying again could make a second."
            raise MayBeRegistered(f"Registration failed: {problem}. {doubt}") from None
        raise UsageProblem(f"Nobody was registered: {problem}. Check --server and the other flags.") from None
    return credentials.Credential(issued.passport, city, issued.token, issued.name)
