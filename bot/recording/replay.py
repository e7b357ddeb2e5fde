"""Runs a policy over a session. It is open loop: the frames come as recorded, whatever the policy orders."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.errors import UsageProblem
from bot.plugins.guard import Fault, guarded
from bot.plugins.loader import Loaded, load
from bot.plugins.source import PolicySource
from bot.recording.reader import Entry, Start, Step, Warn, open_session
from policies import Decision, Policy
from policies.engine.checkpoint import BadCheckpoint
from policies.inputs import Input
from policies.mind import Mind
from policies.profile import Profile
from relay_client import ActionResult, State
from relay_client.messages import InspectResult
from relay_client.text import harmless

_MOST_AWAITED = 256


class Moment(NamedTuple):
    """One input, and what the policy made of it."""

    place: str
    seconds: float
    """Since the first frame."""
    message: Input
    decision: Decision
    mind: Mind
    """It moves on with the replay."""
    recorded: Decision | None
    """None where there is nothing to compare with."""
    fault: str | None
    """How the policy failed just now, or else how the recorded one did."""

    @property
    def differs(self) -> bool:
        return self.recorded is not None and bool(self.fault or not agree(self.decision, self.recorded))


def course(decision: Decision) -> tuple[str, str] | None:
    return decision.doing and (decision.doing.behaviour, decision.doing.target)


def agree(one: Decision, other: Decision) -> bool:
    """The same behaviour, target and actions. Scores and wording may differ."""
    return course(one) == course(other) and one.actions == other.actions


def replay(path: Path, policy: Loaded | None, warn: Warn, lifeguard: bool = True) -> Iterator[Moment]:
    """With no policy given it is the recorded one, swaps and all, or else survivor. Raises UsageProblem."""
    session = open_session(path, warn)
    yield from Replayer(session.profile, policy, warn, lifeguard).play(session.entries)


def recorded_source(path: Path) -> PolicySource:
    """The policy that the session began with."""
    first = next(open_session(path, lambda _: None).entries, None)
    return first.source if isinstance(first, Start) else PolicySource()


class Replayer:
    def __init__(
        self,
        profile: Profile | None,
        chosen: Loaded | None,
        warn: Warn,
        lifeguard: bool = True,
        adapt: Callable[[Policy], Policy] = lambda policy: policy,
    ) -> None:
        """`chosen` takes the place of the recorded policies. `adapt` is applied to whichever runs."""
        self._chosen, self._warn, self._adapt = chosen, warn, adapt
        self.loaded = chosen or load(PolicySource())
        profile = profile or Profile()
        profile = profile.model_copy(update={"lifeguard": profile.lifeguard and lifeguard})
        self.mind = Mind(adapt(self.loaded.policy), profile)
        self._is_exact, self._has_started = True, False
        self._first_at: float | None = None
        self._own_ids: dict[str, str] = {}

    def play(self, entries: Iterable[Entry]) -> Iterator[Moment]:
        try:
            yield from filter(None, map(self.feed, entries))
        finally:
            self.close_plan()

    def feed(self, entry: Entry) -> Moment | None:
        if isinstance(entry, Step):
            return self.step(entry)
        if isinstance(entry, Start):
            self._start(entry)
        else:
            self._pause()
        return None

    def _start(self, start: Start) -> None:
        if self._has_started and start.why == "segment":
            # The living mind went on as ours does, so the memory written here is not needed.
            if not start.is_exact:
                return
            if self._is_exact:
                self._pause()
                return
        if not start.is_exact:
            self._warn(
                "It begins in the middle of a plan. Decisions are comparable from the next checkpoint."
            )
        self.close_plan()
        self.loaded = self._chosen or self._load_recorded(start)
        try:
            self.mind = Mind(self._adapt(self.loaded.policy), self.mind.profile, start.checkpoint)
        except BadCheckpoint as error:
            cause = harmless(str(error))[:300]
            raise UsageProblem(f"At {start.place}, {cause}. Use the release that recorded it.") from None
        if start.random_state:
            self.mind.now.random.setstate((Random.VERSION, start.random_state, None))
        self._is_exact, self._has_started = start.is_exact, True

    def _load_recorded(self, start: Start) -> Loaded:
        try:
            loaded = load(start.source)
        except UsageProblem as problem:
            text = f"The recorded policy cannot be loaded. {problem.message}\nName one with --policy."
            raise UsageProblem("\n".join(map(harmless, text.splitlines()))) from None
        if loaded.digest != start.digest:
            self._warn(f"From {start.place}, it was recorded with another version of {loaded.file}.")
        return loaded

    def _pause(self) -> None:
        for _ in range(2):
            with suppress(Fault):
                guarded(self.mind.checkpoint)
                return

    def close_plan(self) -> None:
        with suppress(Fault):
            guarded(self.mind.swap, self.mind.policy)

    def step(self, step: Step) -> Moment:
        fault = step.fault and f"As recorded: {step.fault}"
        try:
            decision = guarded(self.mind.step, self.readdress(step.message), step.at, file=self.loaded.file)
        except Fault as failure:
            decision, fault = Decision(), str(failure)
            with suppress(Fault):
                guarded(self.mind.recover)
        if step.recorded:
            self._pair_orders(step.recorded, decision)
        if self._first_at is None and isinstance(step.message, State):
            self._first_at = step.at
        seconds = 0.0 if self._first_at is None else step.at - self._first_at
        recorded = step.recorded if self._is_exact else None
        return Moment(step.place, seconds, step.message, decision, self.mind, recorded, fault)

    def _pair_orders(self, recorded: Decision, replayed: Decision) -> None:
        for order in recorded.orders:
            same = (own.request_id for own in replayed.orders if own.action == order.action)
            self._own_ids[order.request_id] = next(same, "not sent")
            if len(self._own_ids) > _MOST_AWAITED:
                del self._own_ids[next(iter(self._own_ids))]

    def readdress(self, message: Input) -> Input:
        """Request ids are counted, so another policy's fifth order would get the fifth recorded result."""
        if isinstance(message, ActionResult | InspectResult) and message.request_id in self._own_ids:
            return message.model_copy(update={"request_id": self._own_ids[message.request_id]})
        return message
