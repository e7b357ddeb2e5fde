"""Reads what a server sends back: a completion, or an error in any of the shapes that servers use."""

import json
import re
from dataclasses import dataclass
from typing import Any

from bot.llm.reasoning import split_reasoning
from relay_client.decoding import replace_surrogates

_REASONING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details", "thinking")
_LOADING = re.compile(r"loading (the )?model|model\b.{0,80}\bis (currently |still )?loading", re.IGNORECASE)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|maximum context", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient[ _](quota|credit|balance)|current quota|credit balance", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"model\b.{0,100}(not[ _]found|not exist|is required)|(invalid|unknown|not a valid|no) models?\b",
    re.IGNORECASE,
)


class Failure(Exception):
    """Why a call gave no text, worded for the owner."""

    retry_after = 0.0


class ServerError(Failure):
    def __init__(self, status: int, error: Any) -> None:
        super().__init__()
        fields = error if isinstance(error, dict) else {"message": error}
        code = fields.get("code")
        self.status = code if status == 200 and isinstance(code, int) else status
        self.parameter = str(fields.get("param") or "")
        # OpenRouter keeps the provider's own words in `metadata.raw`.
        raw = fields["metadata"].get("raw") if isinstance(fields.get("metadata"), dict) else None
        said = (fields.get("message") or fields.get("detail"), raw)
        self.message = " ".join(" ".join(str(part) for part in said if part).split())
        self._clues = f"{self.message[:2000]} {code}"

    @property
    def is_loading(self) -> bool:
        return self.status == 503 and bool(_LOADING.search(self._clues))

    @property
    def is_too_long(self) -> bool:
        return bool(_TOO_LONG.search(self._clues))

    def __str__(self) -> str:
        what = "reported an error" if self.status == 200 else f"answered {self.status}"
        # An error about a key often quotes a part of it.
        is_about_key = self.status == 401 or re.search(r"api[ _-]?key|bearer", self.message, re.IGNORECASE)
        words = f': "{self.message}"' if self.message and not is_about_key else ""
        if self.status == 402 or _NO_CREDIT.search(self._clues):
            cure = " (the account has no credit)"
        elif self.status == 401 or is_about_key or (self.status == 403 and not words):
            cure = " (check OTRA_LLM_KEY)"
        elif self.status == 429:
            cure = " (too many requests; lower --llm-calls)"
        elif self.is_too_long:
            cure = " (give the model a longer context)"
        elif _NO_MODEL.search(self._clues):
            cure = " (check --llm-model)"
        else:
            cure = " (check --llm-url)" if self.status in (404, 405) else ""
        return f"the server {what}{cure}{words}"


@dataclass(frozen=True)
class Completion:
    text: str
    """Without reasoning."""
    has_reasoned: bool
    is_cut_off: bool
    is_refused: bool
    tokens: int
    """Zero if the server does not count them."""


def read_response(status: int, raw: bytes) -> Completion:
    """Raises Failure."""
    try:
        body = json.loads(raw)
    except (ValueError, RecursionError):
        body = {} if b"<" in raw else {"message": raw.decode(errors="replace")}
    if isinstance(body, list) and body:  # Gemini puts an error in a list.
        body = body[0]
    body = body if isinstance(body, dict) else {}
    if status != 200 or body.get("error") or body.get("object") == "error":
        raise ServerError(status, body if body.get("error") in (None, True) else body["error"])
    try:
        return _completion(body["choices"][0], body.get("usage") or {})
    except (LookupError, TypeError, AttributeError):
        raise Failure("the reply was no chat completion (check --llm-url)") from None


def _completion(choice: dict[str, Any], usage: dict[str, Any]) -> Completion:
    ending = choice.get("finish_reason")
    if choice.get("error") or ending == "error":
        raise ServerError(200, choice.get("error"))
    message = choice["message"]
    content = message.get("content") or ""
    parts = content if isinstance(content, list) else [content]
    spoken = [part if isinstance(part, str) else part["text"] for part in parts if _is_spoken(part)]
    text, has_tags = split_reasoning(str(replace_surrogates("".join(spoken))))
    has_reasoned = (
        has_tags
        or len(spoken) < len(parts)
        or any(message.get(field) for field in _REASONING_FIELDS)
        or bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
    )
    counted = usage.get("total_tokens")
    return Completion(
        text,
        has_reasoned,
        is_cut_off=ending in ("length", "max_tokens", "model_length"),
        is_refused=ending == "content_filter" or bool(message.get("refusal")),
        tokens=max(counted, 0) if isinstance(counted, int) else 0,
    )


def _is_spoken(part: Any) -> bool:
    if isinstance(part, str):
        return True
    return part.get("type", "text") in ("text", "output_text") and not part.get("thought")
