"""How the log, the dashboard, alerts, the LLM and a fleet follow a resident."""

from typing import Protocol

from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView


class Observer(Protocol):
    """Called on the event loop, so each method must return at once. An exception is logged and ignored."""

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None: ...

    def noticed(self, passport: str, kind: str, text: str) -> None:
        """News from outside the mind. docs/operations.md lists the kinds."""
