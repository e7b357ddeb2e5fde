"""What a token says about itself. Nothing is verified: only the server can do that."""

import base64
import json
from collections.abc import Callable
from typing import Any

from relay_client.transport.address import issued_passport

TokenSource = Callable[[], str | None]
"""Asked at every connection, so that a new token needs no restart."""


def _claims(token: str) -> dict[str, Any]:
    try:
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    except (IndexError, ValueError, RecursionError):
        return {}
    return claims if isinstance(claims, dict) else {}


def expiry_of(token: str) -> float | None:
    """In seconds since 1970."""
    expiry = _claims(token).get("exp")
    return float(expiry) if isinstance(expiry, int | float) and 0 <= expiry < 1e11 else None


def _text_claim(token: str, name: str) -> str | None:
    claim = _claims(token).get(name)
    return claim if isinstance(claim, str) else None


def passport_of(token: str) -> str | None:
    number = _text_claim(token, "passportNo")
    return issued_passport(number) if number else None


def resident_id_of(token: str) -> str | None:
    """Unlike a passport number, it is not repeated in another city."""
    return _text_claim(token, "residentId")
