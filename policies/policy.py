"""Behaviours offer scored options; a policy is a named set of behaviours with its settings."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from policies.chooser import Choose, Chooser
from policies.plans import Pause, Plan
from policies.restrictions import Restraint
from policies.settings import Settings
from policies.situation import Situation
from relay_client import Action


class Option(NamedTuple):
    """Something to do, scored from 0 to 1. It runs for as long as it is offered and not clearly beaten."""

    score: float
    reason: str
    plan: Plan
    target: str = ""


Offer = Option | list[Option] | str
"""Options, or the reason for having none."""


@dataclass(frozen=True, slots=True)
class Behaviour:
    """A named source of options. Make one with `@behaviour` or `@offers`."""

    name: str
    offer: Callable[[Situation[Any]], Offer]
    even_when: tuple[Restraint, ...] = ()
    weight: float = 1.0


def offers(*even_when: Restraint) -> Callable[[Callable[[Situation[Any]], Offer]], Behaviour]:
    """Make a behaviour from a function that returns its options."""
    return lambda offer: Behaviour(offer.__name__, offer, even_when)


def behaviour(
    *, score: float | Callable[[Situation[Any]], float], even_when: Iterable[Restraint] = ()
) -> Callable[[Callable[[Situation[Any]], Plan]], Behaviour]:
    """Make a behaviour from a plan and its score. The first line of the docstring is its reason."""

    def wrap(plan: Callable[[Situation[Any]], Plan]) -> Behaviour:
        if not inspect.isgeneratorfunction(plan):
            raise TypeError(f"{plan.__name__} must yield its steps, as in `yield from wait(now, minutes=5)`")
        reason = (inspect.getdoc(plan) or plan.__name__.replace("_", " ")).splitlines()[0]

        def offer(now: Situation) -> Offer:
            return Option(score(now) if callable(score) else score, reason, plan(now))

        return Behaviour(plan.__name__, offer, tuple(even_when))

    return wrap


@dataclass(frozen=True)
class Policy:
    """Behaviours and their settings. Each method returns a changed copy."""

    name: str
    behaviours: tuple[Behaviour, ...] = ()
    summary: str = ""
    settings: Settings = field(default_factory=Settings)
    chooser: Chooser | None = None

    @cached_property
    def names(self) -> frozenset[str]:
        """Of its behaviours."""
        return frozenset(each.name for each in self.behaviours)

    def named(self, name: str, summary: str = "") -> "Policy":
        """Give it a name, and a line for `otra-bot policies`."""
        return replace(self, name=name, summary=summary)

    def with_(self, *behaviours: Behaviour) -> "Policy":
        """Add behaviours, replacing any of the same name."""
        for added in behaviours:
            if not isinstance(added, Behaviour):
                raise TypeError(f"{added!r} is not a behaviour: decorate it with @behaviour(score=...)")
        merged = {each.name: each for each in (*self.behaviours, *behaviours)}
        return replace(self, behaviours=tuple(merged.values()))

    def without(self, *names: str) -> "Policy":
        """Drop the named behaviours."""
        self._require(names)
        return replace(self, behaviours=tuple(each for each in self.behaviours if each.name not in names))

    def reweighted(self, **factors: float) -> "Policy":
        """Multiply the scores of the named behaviours."""
        self._require(factors)
        scaled = (replace(each, weight=each.weight * factors.get(each.name, 1)) for each in self.behaviours)
        return replace(self, behaviours=tuple(scaled))

    def with_settings(self, settings: Settings) -> "Policy":
        """Set its settings' class and their defaults."""
        if not isinstance(settings, Settings):
            raise TypeError("with_settings takes an instance of a Settings subclass, such as MySettings()")
        return replace(self, settings=settings)

    def with_chooser(self, choose: Choose, among: Iterable[str] | None = None) -> "Policy":
        """Let `choose(observation, mask)` pick among these behaviours (default: all) by index, as in the gym.

        Any other behaviour, and any task, still runs when its score wins.
        """
        names = tuple(dict.fromkeys([each.name for each in self.behaviours] if among is None else among))
        self._require(names)
        if len(names) < 2:
            raise ValueError("a chooser needs at least two behaviours to pick among")
        return replace(self, chooser=Chooser(choose, names))

    def _require(self, names: Iterable[str]) -> None:
        known = [each.name for each in self.behaviours]
        for name in names:
            if name not in known:
                raise ValueError(f"{self.name} has no behaviour {name!r}. It has: {', '.join(known)}")


def decides(decide: Callable[[Situation[Any]], Action | None]) -> Policy:
    """Make a whole policy from a function that returns the next action, or None to wait a second."""

    def plan(now: Situation) -> Plan:
        action = decide(now)
        yield Pause(1) if action is None else action

    summary = (inspect.getdoc(decide) or "").partition("\n")[0]

    def offer(now: Situation) -> Offer:
        return Option(0.5, summary or "the whole decision", plan(now))

    return Policy(
        decide.__name__, (Behaviour(decide.__name__, offer, ("asleep", "detained", "toilet")),), summary
    )
