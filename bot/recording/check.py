"""`replay --check`: whether today's code decides as the recording says."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import NamedTuple

from bot.errors import UsageProblem
from bot.plugins.loader import Loaded
from bot.recording import display
from bot.recording.format import release
from bot.recording.reader import Entry, Session, Step, Warn, open_session
from bot.recording.replay import Moment, Replayer, agree
from policies import Behaviour, Decision, Offer, Option, Policy, Signal, Situation
from relay_client import State
from relay_client.text import harmless


class Verdict(NamedTuple):
    agreed: int
    difference: str | None = None
    """The first, with both rankings."""


def check(
    path: Path, policy: Loaded | None, warn: Warn, only: Collection[str] = (), lifeguard: bool = True
) -> Verdict:
    """`only` names the behaviours to compare. Raises UsageProblem if there is nothing to compare."""
    session = open_session(path, warn)
    whole = Replayer(session.profile, policy, warn, lifeguard)
    agreed, answers, has_run = 0, _Answers(only), False
    for moment, differs in _compare_only(session, whole, policy, only) if only else _compare(session, whole):
        if differs:
            return Verdict(agreed, display.difference(moment) + _about_the_release(session, only))
        if only and (mismatch := answers.compare(moment)):
            return Verdict(agreed, mismatch)
        agreed, has_run = agreed + 1, has_run or _is_doing(moment.recorded, only)
    if mismatch := answers.compare(None):
        return Verdict(agreed, mismatch)
    if not agreed:
        raise UsageProblem(
            "There are no recorded decisions to check. Make a recording with --record, or compare two "
            "policies with --against."
        )
    if only and not (has_run or answers.count):
        warn(f"{', '.join(only)} never acts in this recording, so all that is checked is that it stays out.")
    return Verdict(agreed)


def _about_the_release(session: Session, only: Collection[str]) -> str:
    if session.release == release():
        return ""
    cure = "" if only else " To compare just your plugin's decisions, give --only BEHAVIOUR."
    return (
        f"\n\nAnother release of otra-bot made this recording ({harmless(session.release or 'unmarked')}; "
        f"this one is {release()}), and its built-in behaviours may have decided otherwise.{cure}"
    )


def _compare(session: Session, whole: Replayer) -> Iterator[tuple[Moment, bool]]:
    return ((moment, moment.differs) for moment in whole.play(session.entries) if moment.recorded)


def _compare_only(
    session: Session, whole: Replayer, policy: Loaded | None, names: Collection[str]
) -> Iterator[tuple[Moment, bool]]:
    """A difference in the whole policy counts only if these behaviours, run alone, show it too."""
    alone, known = _Alone(session, policy, names), set[str]()

    def shared() -> Iterator[Entry]:
        for entry in session.entries:
            alone.feed(entry)
            yield entry

    for moment in whole.play(shared()):
        if (recorded := moment.recorded) and isinstance(moment.message, State):
            known.update(moment.mind.policy.names, (row.behaviour for row in recorded.ranking))
            is_theirs = _is_doing(recorded, names) or _is_doing(moment.decision, names)
            yield moment, bool(moment.fault or (is_theirs and moment.differs and alone.differs(recorded)))
    if known and (unknown := sorted(set(names) - known)):
        raise UsageProblem(
            harmless(f"There is no behaviour {unknown[0]!r} to check. There are: {', '.join(sorted(known))}")
        )


def _is_doing(decision: Decision | None, names: Collection[str]) -> bool:
    return bool(decision and decision.doing and decision.doing.behaviour in names)


class _Answers:
    """An `@answers` behaviour never runs a plan, so it is checked by the replies that it words."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._recorded, self._replayed = deque[tuple[float, str]](), deque[tuple[float, str]]()
        self.count = 0

    def compare(self, moment: Moment | None) -> str | None:
        """In order, since other built-ins may bring one a little sooner or later. None is the end."""
        if moment and moment.recorded:
            for decision, waiting in ((moment.recorded, self._recorded), (moment.decision, self._replayed)):
                for topic, data in decision.signals:
                    if topic == "answered" and data.get("behaviour") in self._names:
                        waiting.append((moment.seconds, repr(data.get("text"))))
        while (self._recorded and self._replayed) or (not moment and (self._recorded or self._replayed)):
            sides = (self._recorded, self._replayed)
            (at, was), (also_at, text) = (side.popleft() if side else (inf, "nothing") for side in sides)
            if was != text:
                when = display.clock(min(at, also_at)).strip()
                return f"Answers differ at {when}.\nRecorded: {was}\nReplayed: {text}"
            self.count += 1
        return None


class _Alone:
    """Replays some behaviours without the rest of their policy. They run just when the recording ran them."""

    def __init__(self, session: Session, policy: Loaded | None, names: Collection[str]) -> None:
        self._names = names
        self._replayer = Replayer(session.profile, policy, lambda _: None, False, adapt=self._keep_only)
        self._decision = Decision()
        self._may_run = False
        self._scores: dict[str, float] = {}

    def feed(self, entry: Entry) -> None:
        if isinstance(entry, Step) and isinstance(entry.message, State) and entry.recorded:
            could_run, self._may_run = self._may_run, _is_doing(entry.recorded, self._names)
            if entry.recorded.orders or could_run != self._may_run:
                # The recorded mind weighed this frame, perhaps at another behaviour's request.
                self._replayer.mind.step(Signal("replay", {}), entry.at)
        if moment := self._replayer.feed(entry):
            self._decision = moment.decision

    def differs(self, recorded: Decision) -> bool:
        """Whether they act otherwise, or their score has crossed that of the best recorded rival."""
        if self._may_run and not agree(self._decision, recorded):
            return True
        was = max((row.score for row in recorded.ranking if row.behaviour in self._names), default=0)
        rival = max((row.score for row in recorded.ranking if row.behaviour not in self._names), default=0)
        return (round(max(self._scores.values(), default=0), 3) > rival) != (was > rival)

    def _keep_only(self, policy: Policy) -> Policy:
        kept = (each for each in policy.behaviours if each.name in self._names)
        return replace(policy, behaviours=tuple(map(self._held_back, kept)), chooser=None)

    def _held_back(self, behaviour: Behaviour) -> Behaviour:
        def offer(now: Situation) -> Offer:
            offered = behaviour.offer(now)
            options = (
                [offered] if isinstance(offered, Option) else [] if isinstance(offered, str) else offered
            )
            self._scores[behaviour.name] = max((each.score * behaviour.weight for each in options), default=0)
            return offered if self._may_run else "the recording does something else"

        return replace(behaviour, offer=offer)
