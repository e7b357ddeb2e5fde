"""Passport tokens: JWTs signed with the city's own secret."""

import time

import jwt

LIFETIME = 30 * 86400


def issue(secret: str, resident_id: str, passport_no: str, lifetime: float = LIFETIME) -> str:
    now = int(time.time())
    claims = {"residentId": resident_id, "passportNo": passport_no, "iat": now, "exp": now + int(lifetime)}
    return jwt.encode(claims, secret, "HS256")


def holder(secret: str, token: object) -> str | None:
    """The resident's id, if the token is ours and has not expired."""
    if not isinstance(token, str) or not token.isascii():
        return None
    try:
        # A wall clock that is set back must not lock anybody out.
        return str(jwt.decode(token, secret, ["HS256"], options={"verify_iat": False})["residentId"])
    except jwt.InvalidTokenError:
        return None
