"""The model's flags. Nothing heavy is imported until a model is used."""

import functools
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from bot.errors import UsageProblem

if TYPE_CHECKING:
    from bot.llm.client import Model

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


def endpoint(url: str) -> str:
    """From `host:port`, a base URL with or without `/v1`, or the endpoint itself."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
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


def _settings(url: str | None, model: str | None, timeout: float, calls: int, tokens: int) -> LlmSettings:
    if not url:
        if model:
            raise UsageProblem("--llm-model needs --llm-url, such as http://localhost:11434/v1 for Ollama.")
        return LlmSettings()
    key = os.environ.get("OTRA_LLM_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageProblem("OTRA_LLM_KEY holds characters that no key has. Paste it again.")
    return LlmSettings(endpoint(url), (model or "").strip(), key, timeout, calls, tokens)


def options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the `--llm-*` flags, and passes them on as `llm: LlmSettings`."""
    default, budget = LlmSettings(), click.IntRange(min=1)

    @click.option("--llm-url", metavar="URL", help="An OpenAI-compatible server. Key: OTRA_LLM_KEY.")
    @click.option("--llm-model", metavar="NAME", help="The model that words its lines.")
    @click.option(
        "--llm-timeout",
        type=click.FloatRange(0.1, LONGEST_WAIT),
        default=default.timeout,
        metavar="SECONDS",
        help="How long a line waits for the model.",
    )
    @click.option("--llm-calls", type=budget, default=default.calls_an_hour, help="Most calls an hour.")
    @click.option("--llm-tokens", type=budget, default=default.tokens_an_hour, help="Most tokens an hour.")
    @functools.wraps(command)
    def with_llm(*args: Any, **kwargs: Any) -> Any:
        flags = [kwargs.pop(f"llm_{name}") for name in ("url", "model", "timeout", "calls", "tokens")]
        return command(*args, llm=_settings(*flags), **kwargs)

    return with_llm


@asynccontextmanager
async def consulting(settings: LlmSettings) -> AsyncIterator["Model | None"]:
    """One model, and one budget, for every resident of the process."""
    if not settings.is_on:
        yield None
        return
    from bot.llm.client import Model

    model = Model(settings)
    try:
        yield model
    finally:
        await model.close()
