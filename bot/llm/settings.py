"""Which model to ask, and within what limits."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from bot.errors import UsageProblem

LONGEST_WAIT = 20.0
"""Leaves time to say the offline line within the city's 30 s turn."""


@dataclass(frozen=True)
class LlmSettings:
    url: str = ""
    """Of the chat completions endpoint; empty for no model."""
    model: str = ""
    key: str = field(default="", repr=False)
    timeout: float = LONGEST_WAIT
    calls_an_hour: int = 120
    tokens_an_hour: int = 60_000

    @property
    def is_on(self) -> bool:
        return bool(self.url)


def endpoint(url: str, *, has_key: bool = False) -> str:
    """From `host:port`, a base URL with or without `/v1`, or the endpoint itself."""
    from relay_client.transport.address import is_loopback  # Too heavy for `--help`.

    url = url.strip()
    try:
        if "://" not in url:  # A key leaves this machine unencrypted only if http:// was typed.
            needs_tls = (has_key and not is_loopback(f"http://{url}")) or urlsplit(f"//{url}").port == 443
            url = f"{'https' if needs_tls else 'http'}://{url}"
        parts = urlsplit(url)
        is_usable = (
            parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in url
        )
    except ValueError:
        is_usable = False
    if not is_usable:
        raise UsageProblem("--llm-url is not an http address. It looks like http://localhost:11434/v1")
    if parts.username or parts.password:
        raise UsageProblem("--llm-url must not hold a password. Put the key in OTRA_LLM_KEY.")
    base = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return parts._replace(path=f"{base}/chat/completions", fragment="").geturl()


def checked_settings(
    url: str | None, model: str | None, timeout: float, calls: int, tokens: int
) -> LlmSettings:
    if not url:
        if model:
            raise UsageProblem("--llm-model needs --llm-url, such as http://localhost:11434/v1 for Ollama.")
        return LlmSettings()
    key = os.environ.get("OTRA_LLM_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageProblem("OTRA_LLM_KEY holds characters that no key has. Paste it again.")
    return LlmSettings(endpoint(url, has_key=bool(key)), (model or "").strip(), key, timeout, calls, tokens)
