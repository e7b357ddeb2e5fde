"""What comes out of a mind."""

from collections.abc import Container
from typing import Any, NamedTuple

from policies.inputs import Signal
from relay_client import Action


class Choice(NamedTuple):
    """One row of the ranking. A score of 0 is a veto, and the reason says why."""

    behaviour: str
    score: float
    reason: str
    target: str = ""


class Order(NamedTuple):
    action: Action
    request_id: str

    def to_wire(self) -> dict[str, Any]:
        return self.action.to_wire(self.request_id)


class Decision(NamedTuple):
    """The answer to one input: what it sends, and why."""

    orders: tuple[Order, ...] = ()
    ranking: tuple[Choice, ...] = ()
    """Best first, as of the last frame that was weighed."""
    doing: Choice | None = None
    changed: bool = False
    """Whether it has just turned to something else."""
    look_again_in: float = 0.0
    """Seconds until it next needs a frame, barring news."""
    signals: tuple[Signal, ...] = ()
    ignored_speakers: Container[str] = ()
    """The ids of those whose lines to the air it drops unread, so that the bench need not deliver them."""

    @property
    def actions(self) -> list[Action]:
        return [order.action for order in self.orders]
