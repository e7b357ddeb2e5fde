"""Getting a passport, with every failure put in plain words."""

import socket
import time
from collections.abc import Mapping
from urllib.parse import urlsplit

from bot import credentials
from bot.connection.config import parsed
from bot.errors import TokenRefused, UsageProblem
from relay_client.text import harmless, utf16_length
from relay_client.transport import http
from relay_client.transport.address import Server, is_loopback, parse_passport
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


def register(city: Server, name: str, details: Mapping[str, str | None]) -> credentials.Credential:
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
            referral_code=parsed("--referral", parse_passport, given.get("referral")),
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
        if problem.reached and (problem.status or 500) >= 500:
            doubt = "The resident may have been made even so; trying again could make a second."
            raise UsageProblem(f"Registration failed: {problem}. {doubt}") from None
        raise UsageProblem(f"Nobody was registered: {problem}. Check --server and the other flags.") from None
    return credentials.Credential(issued.passport, city, issued.token, issued.name)
