"""Carries each member's `team.*` signals to all the others.

They arrive as inputs, like frames, so they are recorded and a member's recording replays alone.
"""

from collections.abc import Callable

from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.mind import Mind


class Post:
    """An observer."""

    def __init__(self) -> None:
        self.addresses: dict[str, Callable[[Signal], None]] = {}

    def stepped(self, passport: str, message: Input, decision: Decision, mind: Mind) -> None:
        for signal in decision.signals:
            if signal.topic.startswith("team."):
                for other, deliver in self.addresses.items():
                    if other != passport:
                        deliver(signal)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        pass
