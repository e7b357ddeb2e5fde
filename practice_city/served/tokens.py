"""Passport tokens: JWTs signed with the city's own secret."""

import base64
import hashlib
import hmac
import json
import time

LIFETIME = 30 * 86400


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _sign(secret: str, content: str) -> str:
    return _encode(hmac.digest(secret.encode(), content.encode(), hashlib.sha256))


def issue(secret: str, resident_id: str, passport_no: str, lifetime: float = LIFETIME) -> str:
    now = int(time.time())
    claims = {"residentId": resident_id, "passportNo": passport_no, "iat": now, "exp": now + int(lifetime)}
    content = ".".join(
        _encode(json.dumps(part).encode()) for part in ({"alg": "HS256", "typ": "JWT"}, claims)
    )
    return f"{content}.{_sign(secret, content)}"


def holder(secret: str, token: object) -> str | None:
    """The resident's id, if the token is ours and has not expired."""
    if not isinstance(token, str) or not token.isascii():
        return None
    content, _, signature = token.rpartition(".")
    if not hmac.compare_digest(signature, _sign(secret, content)):
        return None
    claims = json.loads(base64.urlsafe_b64decode(content.partition(".")[2] + "=="))
    return str(claims["residentId"]) if claims["exp"] > time.time() else None
