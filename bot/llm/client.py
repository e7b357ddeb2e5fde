"""Turns `llm.request` signals into calls, and each outcome into an `llm.reply`: `text`, or else `error`."""

import asyncio
import json
import socket
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp

from bot.http_session import SOCKS_ERRORS, session_for
from bot.llm.budget import Budget, Call
from bot.llm.parameters import Parameters
from bot.llm.responses import Completion, Failure, ServerError, read_response
from bot.llm.settings import LlmSettings
from bot.logs import keep_secret, without_secrets
from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.view import MindView
from relay_client.text import harmless
from relay_client.transport.proxy import BadProxy

_LARGEST_REPLY = 256_000
_LONGEST_TEXT = 4_000
_LONGEST_ERROR = 300
_LONGEST_LOAD = 300.0
_STAYS_LOADED = 240.0
"""Ollama unloads a model after five idle minutes."""
_POLL_WHILE_LOADING = 1.0
_CHARACTERS_A_TOKEN = 3

_T = TypeVar("_T")


class Model:
    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        self._budget = Budget(settings.calls_an_hour, settings.tokens_an_hour)
        self._parameters = Parameters()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._overdue: asyncio.Task[str | Failure] | None = None
        self._is_loading = False
        self._loaded_until = 0.0
        # Calls are minutes apart, and a POST on a connection that the server has dropped is not retried.
        self._headers = {"Connection": "close"}
        if settings.key:
            keep_secret(settings.key)
            self._headers["Authorization"] = f"Bearer {settings.key}"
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

        self._start(ask_and_deliver())

    async def ask(self, request: dict[str, Any]) -> Signal:
        """Returns within the time-out."""
        return Signal("llm.reply", {"id": request.get("id"), **await self._outcome(request)})

    def _start(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _outcome(self, request: dict[str, Any]) -> dict[str, str]:
        estimate = len(json.dumps(request.get("messages", []))) // _CHARACTERS_A_TOKEN + request.get(
            "max_tokens", 120
        )
        call = self._budget.spend(time.monotonic(), estimate, is_optional=bool(request.get("optional")))
        if isinstance(call, str):
            return {"error": call}
        task = self._start(self._text_or_failure(request, call))
        await asyncio.wait([task], timeout=self._settings.timeout)
        result = task.result() if task.done() else self._stop_waiting(task)
        if isinstance(result, Failure):
            reason = harmless(without_secrets(str(result)))[:_LONGEST_ERROR]
            self._budget.failed(time.monotonic(), reason, result.retry_after)
            return {"error": reason}
        self._budget.succeeded()
        return {"text": result[:_LONGEST_TEXT]}

    def _stop_waiting(self, task: asyncio.Task[str | Failure]) -> Failure:
        """One call is left open while the model may be loading, since Ollama stops when its caller hangs up.

        Any other would only keep the server from the next line.
        """
        is_loaded = time.monotonic() < self._loaded_until and not self._is_loading
        if is_loaded or (self._overdue and not self._overdue.done()):
            task.cancel()
        else:
            self._overdue = task
            task.add_done_callback(self._on_late_reply)
        if self._is_loading:
            return Failure("the server is still loading the model")
        cause = "the model is too slow" if is_loaded else "the model is slow, or still loading"
        return Failure(f"no reply came in {self._settings.timeout:g} s ({cause})")

    def _on_late_reply(self, task: asyncio.Task[str | Failure]) -> None:
        """The load is over, so the calls that it held up are no reason for a pause."""
        if not task.cancelled() and isinstance(task.result(), str):
            self._budget.succeeded()

    async def _text_or_failure(self, request: dict[str, Any], call: Call) -> str | Failure:
        try:
            async with asyncio.timeout(_LONGEST_LOAD):
                reply = await self._complete(request, call)
        except TimeoutError:
            return Failure("no reply came")
        except Failure as failure:
            return failure
        if reply.is_refused:
            return Failure("the model or its content filter declined to answer")
        if reply.has_reasoned and not reply.text:
            return Failure("the model used up its reply on reasoning (choose one that can answer without)")
        # What is cut off may be reasoning whose opening tag was in the chat template.
        if reply.is_cut_off:
            return Failure("the reply was cut off at the token limit")
        if len(self._settings.key) >= 8 and self._settings.key in reply.text:
            return Failure("the reply held the key")
        return reply.text or Failure("the reply was empty")

    async def _complete(self, request: dict[str, Any], call: Call) -> Completion:
        """Asks again for as long as each answer teaches it something new about the server."""
        estimate, tokens_used = call.tokens, 0
        while True:
            sent = self._parameters
            body = sent.body(self._settings.model, request)
            try:
                reply = await self._post(body)
            except ServerError as error:
                self._is_loading = error.is_loading
                if error.is_loading:
                    await asyncio.sleep(_POLL_WHILE_LOADING)
                elif self._parameters == sent:  # Or else another call has adapted them meanwhile.
                    self._parameters = sent.adapted(error, body)
                    if self._parameters == sent:
                        raise
                continue
            self._is_loading, self._loaded_until = False, time.monotonic() + _STAYS_LOADED
            tokens_used += reply.tokens or estimate + (sent.extra_tokens if reply.has_reasoned else 0)
            call.tokens = tokens_used
            if reply.has_reasoned or reply.is_cut_off:
                self._parameters = self._parameters.for_reasoning()
            if (reply.text and not reply.is_cut_off) or self._parameters == sent:
                return reply

    async def _post(self, body: dict[str, Any]) -> Completion:
        url, raw = self._settings.url, b""
        try:
            self._session = self._session or session_for(
                url, connections=0, headers=self._headers, timeout=aiohttp.ClientTimeout()
            )
            # A redirect could lead the key to another host, or to plain HTTP.
            async with self._session.post(url, json=body, allow_redirects=False) as response:
                if 300 <= response.status < 400:
                    target = response.headers.get("Location", "").partition("?")[0]
                    raise Failure(
                        f"the server redirects ({response.status}); if you trust it, give --llm-url {target}"
                    )
                async for chunk in response.content.iter_any():
                    raw += chunk
                    if len(raw) > _LARGEST_REPLY:
                        raise Failure("the reply was far too long")
        except (aiohttp.ClientError, OSError, ValueError, *SOCKS_ERRORS) as error:
            self._is_loading = False
            raise Failure(_connection_problem(error)) from None
        try:
            return read_response(response.status, raw)
        except Failure as failure:
            wait = response.headers.get("Retry-After", "")
            failure.retry_after = float(wait) if wait.isdecimal() else 0.0
            raise


def _connection_problem(error: Exception) -> str:
    match error:
        case BadProxy():
            return str(error)
        case aiohttp.ClientConnectorCertificateError():
            return "the server's certificate is not trusted (SSL_CERT_FILE names those that are)"
        case aiohttp.ClientSSLError():
            return (
                "the server does not speak HTTPS (to send the key unencrypted, begin --llm-url with http://)"
            )
        case _ if isinstance(
            error, (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError, *SOCKS_ERRORS)
        ):
            return "the proxy did not connect to the server"
        case aiohttp.ClientConnectorError(os_error=socket.gaierror()):
            return "the server's name was not found (check --llm-url)"
        case aiohttp.ClientConnectorError():
            return "the server could not be reached (start it, or check --llm-url)"
        case aiohttp.ClientResponseError():
            return "the server does not speak HTTP (check --llm-url)"
    return "the server broke off the connection"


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
