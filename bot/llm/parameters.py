"""What to send to this server, learnt from what it has refused. Changes last until the process ends."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.llm.responses import ServerError

_TOKENS_FOR_REASONING = 1024
_EFFORTS = ("none", "minimal", "low")
_OPTIONAL = ("temperature", "response_format", "chat_template_kwargs")
_NO_SYSTEM_MESSAGE = re.compile(
    r"\bsystem\b.{0,20}\b(role|message|prompt|instruction)|\broles?\b.{0,80}\bsystem\b"
    r"|roles must alternate|only user\b.{0,30}\broles|developer instruction"
)


@dataclass(frozen=True)
class Parameters:
    limit_name: str = "max_tokens"
    extra_tokens: int = 0
    refused: frozenset[str] = frozenset()
    """Parameters, efforts and "system"."""
    discourages_reasoning: bool = False
    """Only once the model is seen to reason, since servers of other models refuse the request."""

    def body(self, model: str, request: dict[str, Any]) -> dict[str, Any]:
        messages = request.get("messages", [])
        body = {
            "model": model or "default",
            "messages": _without_system(messages) if "system" in self.refused else messages,
            self.limit_name: request.get("max_tokens", 120) + self.extra_tokens,
            "temperature": 0.6,
        }
        if schema := request.get("schema"):
            shape = {"name": "reply", "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        if self.discourages_reasoning:
            body["chat_template_kwargs"] = {"enable_thinking": False, "thinking": False}
            if effort := next((each for each in _EFFORTS if each not in self.refused), None):
                body["reasoning_effort"] = effort
        return {name: value for name, value in body.items() if name not in self.refused}

    def for_reasoning(self) -> "Parameters":
        """Asks the model not to reason, and leaves room in case it still does."""
        if self.discourages_reasoning:
            return self
        return replace(self, discourages_reasoning=True, extra_tokens=_TOKENS_FOR_REASONING)

    def adapted(self, error: ServerError, sent: dict[str, Any]) -> "Parameters":
        """Unchanged if the error is about nothing that can be changed."""
        if error.status not in (200, 400, 422, 500, 501):  # A chat template's refusal can be a 500.
            return self
        if error.is_too_long:
            return replace(self, extra_tokens=self.extra_tokens // 2) if self.extra_tokens > 256 else self
        words = f"{error.parameter} {error.message[:2000]}".lower()
        if named := {name for name in _OPTIONAL if name in sent and name in words}:
            return replace(self, refused=self.refused | named)
        if "could not finish" in words:  # OpenAI's error for a reply used up by reasoning.
            return self.for_reasoning()
        if "max_tokens" in sent and "max_tokens" in words:
            return replace(self, limit_name="max_completion_tokens")
        if "reasoning_effort" in sent and re.search("reasoning|think|effort", words):
            is_unknown = re.search("unrecognized|unknown|unsupported param|extra|not permitted", words)
            return replace(
                self, refused=self.refused | {*(_EFFORTS if is_unknown else [sent["reasoning_effort"]])}
            )
        if _NO_SYSTEM_MESSAGE.search(words):
            return replace(self, refused=self.refused | {"system"})
        if "response_format" in sent and re.search("json|schema|grammar|response format", words):
            return replace(self, refused=self.refused | {"response_format"})
        if "chat_template_kwargs" in sent and error.status in (400, 422):  # The least standard of them.
            return replace(self, refused=self.refused | {"chat_template_kwargs"})
        return self


def _without_system(messages: list[dict[str, str]]) -> list[dict[str, str]]:
    """The instructions lead the first of the user's messages."""
    instructions = [message["content"] for message in messages if message["role"] == "system"]
    others = [message for message in messages if message["role"] != "system"]
    if others and others[0]["role"] == "user":
        instructions.append(others.pop(0)["content"])
    return [{"role": "user", "content": "\n\n".join(instructions)}, *others]
