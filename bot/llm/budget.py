"""When the model may be called: within the hour's calls and tokens, and not while it keeps failing."""

from collections import deque
from dataclasses import dataclass

_HOUR = 3600.0
_FAILURES_BEFORE_A_PAUSE = 3
_FIRST_PAUSE = 60.0
_LONGEST_PAUSE = 900.0


@dataclass
class Call:
    at: float
    tokens: int
    """An estimate, until the server has counted them."""


class Budget:
    def __init__(self, calls: int, tokens: int) -> None:
        self._most_calls, self._most_tokens = calls, tokens
        self._calls: deque[Call] = deque()
        self._failures = 0
        self._paused_until = 0.0
        self._last_failure = ""

    def spend(self, now: float, tokens: int, *, is_optional: bool = False) -> Call | str:
        """The call, or why there may be none. An optional one leaves half of the budget for replies."""
        while self._calls and self._calls[0].at <= now - _HOUR:
            self._calls.popleft()
        if now < self._paused_until:
            return f"calls are paused, because {self._last_failure}"
        if len(self._calls) >= self._most_calls:
            return "the hour's calls are spent (--llm-calls)"
        spent = sum(call.tokens for call in self._calls) + tokens
        if spent > self._most_tokens:
            return "the hour's tokens are spent (--llm-tokens)"
        if is_optional and (2 * len(self._calls) >= self._most_calls or 2 * spent > self._most_tokens):
            return "the rest of the hour's budget is kept for replies (--llm-calls, --llm-tokens)"
        self._calls.append(Call(now, tokens))
        return self._calls[-1]

    def succeeded(self) -> None:
        self._failures, self._paused_until = 0, 0.0

    def failed(self, now: float, reason: str, retry_after: float = 0) -> None:
        self._last_failure = reason
        self._failures += 1
        beyond = min(self._failures - _FAILURES_BEFORE_A_PAUSE, 10)
        pause = max(retry_after, _FIRST_PAUSE * 2**beyond if beyond >= 0 else 0)
        self._paused_until = now + min(pause, _LONGEST_PAUSE)
