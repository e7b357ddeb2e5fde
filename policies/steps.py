"""What a plan yields. A plan is a generator; closing it cancels it, and it may be closed at any yield."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from relay_client import Action, ActionResult


class Setback(Exception):
    """A step was refused or got nowhere. Uncaught, it rests the option, for longer each time."""

    def __init__(self, reason: str, result: ActionResult | None = None) -> None:
        super().__init__(reason)
        self.result = result


class Do(NamedTuple):
    """Send an action and wait until `done` shows in a frame. Results may never come; frames do.

    A bare action is a Do with no `done`: it ends with its result, or is taken as done after `within`.
    """

    action: Action
    done: Callable[[], bool] | None = None
    within: float = 3.0


class Pause(NamedTuple):
    """Resume at the next frame that is weighed, which is in `seconds` at the latest."""

    seconds: float


Step = Action | Do | Pause
Plan = Generator[Step, ActionResult | None, None]
