"""Runs one plan: sends its steps, and watches results and frames for how each went."""

from policies.clock import HOUR
from policies.plans import Do, Pause, Plan, Setback
from policies.restrictions import DESCRIPTIONS, is_possible
from policies.situation import Situation
from relay_client import Action, ActionResult
from relay_client.actions import Depart, Move, MoveTo, Stop

SETTLES_WITHIN = 5.0
"""The longest that an action in flight keeps the options from being ranked."""
_CHECK_EVERY = 1.0
_MORE_TIME_ON_A_SLOW_LINK = 8.0
_MOST_REFUSALS_AT_ONCE = 20


class PlanRunner:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pending: Do | None = None
        self._result: ActionResult | None = None
        self._deadline = self.settled_by = 0.0
        self.wake_at = 0.0
        self.has_begun = False
        self.is_over = False

    def must_settle(self, now: Situation) -> bool:
        """Whether an action is in flight that a fresh plan might send a second time."""
        step = self._pending
        if step is None or isinstance(step.action, MoveTo | Move | Stop):
            return False
        return now.time < self.settled_by

    def settle(self, now: Situation) -> Action | None:
        """Move on if the action in flight has ended, one way or the other."""
        step = self._pending
        if step is None:
            return None
        self._result = next((result for sent, result in now.results if sent is step.action), self._result)
        result, deadline = self._result, self._deadline
        if result is None and now.since("an answer came late") < 24 * HOUR:
            deadline += _MORE_TIME_ON_A_SLOW_LINK
        is_late = now.time >= deadline
        if result and not result.ok:
            return self._resume(now, Setback(f"{step.action.type} was refused: {result.reason}", result))
        if (step.done() if step.done else result is not None) or (is_late and (result or not step.done)):
            return self._resume(now, None)
        if is_late:
            now.unanswered, now.memory.link.lost_at = step.action, now.time
            return self._resume(now, Setback(f"{step.action.type} had no effect"))
        self.wake_at = min(deadline, now.time + _CHECK_EVERY)
        return None

    @property
    def is_waiting(self) -> bool:
        return self._pending is not None

    @property
    def awaited(self) -> Action | None:
        return self._pending and self._pending.action

    def advance(self, now: Situation) -> Action | None:
        return self._resume(now, None)

    def close(self) -> None:
        self._plan.close()

    def _resume(self, now: Situation, setback: Setback | None) -> Action | None:
        result, self._pending, self._result = self._result, None, None
        for _ in range(_MOST_REFUSALS_AT_ONCE):
            try:
                step = self._plan.throw(setback) if setback else self._plan.send(result)
            except StopIteration:
                self.is_over = True
                return None
            self.has_begun = True
            if isinstance(step, Pause):
                self.wake_at = now.time + _seconds(step.seconds)
                return None
            if isinstance(step, Action):
                step = Do(step)
            if not isinstance(step, Do) or not isinstance(step.action, Action):
                raise TypeError(f"a plan must yield an action, Do or Pause, not {type(step).__name__}")
            setback = _objection(now, step.action)
            if setback is None:
                self._pending, self._deadline = step, now.time + _seconds(step.within)
                self.settled_by = min(self._deadline, now.time + SETTLES_WITHIN)
                self.wake_at = now.time + _CHECK_EVERY
                return step.action
        raise Setback("the plan insists on what cannot be done")


def _seconds(given: float) -> float:
    if not isinstance(given, int | float) or given != given:
        raise TypeError(f"Do and Pause take a number of seconds, not {given!r}")
    return given


def _objection(now: Situation, action: Action) -> Setback | None:
    if now.restraint and not is_possible(action, now.restraint):
        return Setback(f"cannot {action.type} while {DESCRIPTIONS[now.restraint]}")
    if isinstance(action, Depart) and not now.profile.allow_depart:
        text = "Blocked `depart`, which is permanent. --allow-depart permits it."
        now.notify("depart_blocked", text, at_most_every=3600)
        return Setback("the owner has not allowed departing")
    return None
