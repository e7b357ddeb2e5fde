"""Turns `llm.request` signals into calls, and each outcome into an `llm.reply`: `text`, or else `error`."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import aiohttp

from bot.http_session import SOCKS_ERRORS, session_for
from bot.llm.budget import Budget, Call
from bot.llm.settings import LlmSettings
from bot.logs import keep_secret
from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.view import MindView
from relay_client.decoding import replace_surrogates
from relay_client.transport.proxy import BadProxy

_LARGEST_REPLY = 256_000
_LONGEST_TEXT = 20_000
_CHARACTERS_A_TOKEN = 3
_CURES = {
    400: "check --llm-model",
    401: "check OTRA_LLM_KEY",
    403: "check OTRA_LLM_KEY",
    404: "check --llm-url and --llm-model",
}


class _Failure(Exception):
    """Worded here: what a server says in an error can hold the key."""

    def __init__(self, reason: str, retry_after: str = "") -> None:
        super().__init__(reason)
        self.retry_after = float(retry_after) if retry_after.isdecimal() else 0.0


class Model:
    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        self._budget = Budget(settings.calls_an_hour, settings.tokens_an_hour)
        self._tasks: set[asyncio.Task[None]] = set()
        if settings.key:
            keep_secret(settings.key)
        self._headers = {"Authorization": f"Bearer {settings.key}"} if settings.key else {}
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._session:
            await self._session.close()

    def observer(self, deliver: Callable[[Signal], None]) -> "ModelObserver":
        """For one resident, to whose mind `deliver` hands a signal."""
        return ModelObserver(self, deliver)

    def ask_later(self, request: dict[str, Any], deliver: Callable[[Signal], None]) -> None:
        async def ask_and_deliver() -> None:
            deliver(await self.ask(request))

        task = asyncio.create_task(ask_and_deliver())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def ask(self, request: dict[str, Any]) -> Signal:
        return Signal("llm.reply", {"id": request.get("id"), **await self._outcome(request)})

    async def _outcome(self, request: dict[str, Any]) -> dict[str, str]:
        body = {"messages": request.get("messages", []), "max_tokens": request.get("max_tokens", 120)}
        body |= {"model": self._settings.model or "default", "temperature": 0.6}
        if request.get("json"):
            body["response_format"] = {"type": "json_object"}
        estimate = len(json.dumps(body["messages"])) // _CHARACTERS_A_TOKEN + body["max_tokens"]
        call = self._budget.spend(time.monotonic(), estimate)
        if isinstance(call, str):
            return {"error": call}
        try:
            text = _text_of(await self._post(body), call)
        except _Failure as failure:
            self._budget.failed(time.monotonic(), failure.retry_after)
            return {"error": str(failure)}
        self._budget.succeeded()
        if self._settings.key and len(self._settings.key) >= 8 and self._settings.key in text:
            return {"error": "the reply held the key"}
        return {"text": text}

    async def _post(self, body: dict[str, Any]) -> bytes:
        settings, raw = self._settings, b""
        try:
            self._session = self._session or session_for(settings.url, headers=self._headers)
            async with (
                asyncio.timeout(settings.timeout),
                self._session.post(settings.url, json=body, allow_redirects=False) as response,
            ):
                if response.status != 200:
                    cure = f" ({_CURES[response.status]})" if response.status in _CURES else ""
                    reason = f"the server answered {response.status}{cure}"
                    raise _Failure(reason, response.headers.get("Retry-After", ""))
                async for chunk in response.content.iter_any():
                    raw += chunk
                    if len(raw) > _LARGEST_REPLY:
                        raise _Failure("the reply was far too long")
        except TimeoutError:
            raise _Failure(f"no reply came in {settings.timeout:g} s") from None
        except BadProxy as problem:
            raise _Failure(str(problem)) from None
        except (aiohttp.ClientError, OSError, ValueError, *SOCKS_ERRORS):
            raise _Failure("the server could not be reached (check --llm-url)") from None
        return raw


def _text_of(raw: bytes, call: Call) -> str:
    try:
        completion = json.loads(raw)
        choice = completion["choices"][0]
        text, ending = choice["message"]["content"], choice.get("finish_reason")
        counted = (completion.get("usage") or {}).get("total_tokens")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _Failure("the reply was no chat completion (check --llm-url)") from None
    if isinstance(counted, int) and counted > 0:
        call.tokens = counted
    if ending in ("length", "content_filter"):
        raise _Failure("the reply was cut off (a model that thinks first needs its thinking turned off)")
    if not isinstance(text, str) or not text.strip():
        raise _Failure("the reply was empty")
    return str(replace_surrogates(text[-_LONGEST_TEXT:]))


@dataclass
class ModelObserver:
    model: Model
    deliver: Callable[[Signal], None]

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        for signal in decision.signals:
            if signal.topic == "llm.request":
                self.model.ask_later(signal.data, self.deliver)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        """Nothing from outside the mind concerns the model."""
