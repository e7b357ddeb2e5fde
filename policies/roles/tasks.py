"""Carries out what a command or a model's proposal names."""

from collections.abc import Callable
from typing import Any

from policies.clock import MINUTE
from policies.inputs import Signal
from policies.knowledge.atlas import Located, Spot
from policies.policy import Offer, Option, Policy
from policies.roles.following import find, follow
from policies.roles.memory import Task
from policies.roles.role import Companion, Role
from policies.situation import Situation
from policies.steps import Plan
from policies.tasks.places import building_named, words_of
from policies.walking import approach, stand_still, travel, wait

MINUTES = {"come": 5, "follow": 60, "wait": 30, "go_to": 10, "stop": 0}
"""The tasks that every resident knows, and how long each lasts unless `minutes` says otherwise."""
_OTHER_NAMES = {"come_here": "come", "follow_me": "follow", "stay": "wait", "goto": "go_to", "resume": "stop"}
_PLACE_KEYS = ("place", "building", "target", "destination", "location")
_ARMS_LENGTH = 70
_LINGER = MINUTE


def task_named(name: str) -> str:
    spelled = words_of(name).replace(" ", "_")
    return _OTHER_NAMES.get(spelled, spelled)


def place_in(args: dict[str, Any]) -> str | Spot | None:
    match args:
        case {"x": int(x) | float(x), "y": int(y) | float(y)} if 0 <= x < 1e6 and 0 <= y < 1e6:
            return Spot(x, y)
    return next((args[key] for key in _PLACE_KEYS if isinstance(args.get(key), str)), None)


def minutes_in(args: dict[str, Any]) -> float | None:
    minutes = args.get("minutes")
    return minutes if isinstance(minutes, int | float) and 0 < minutes < 1e6 else None


def make_task(now: Situation, policy: Policy, name: str, person_id: str, args: dict[str, Any]) -> Task | None:
    """None for a name that is neither a task nor a behaviour of the policy."""
    name = name if name in policy.names and name not in MINUTES else task_named(name)
    if name not in MINUTES and name not in policy.names:
        return None
    return Task(name, person_id, args, now.time + (minutes_in(args) or MINUTES.get(name, 10)) * MINUTE)


def announce(now: Situation, topic: str, name: str, person_id: str, args: dict[str, Any]) -> None:
    """For plugins. News lasts one frame, so there is a mark and a note as well."""
    data = {"name": name, "from_id": person_id, "args": args}
    now.news.append(Signal(topic, data))
    now.mark(f"{topic}:{name}")
    now.notes[f"{topic}:{name}"] = data


def offer_task(now: Situation, policy: Policy, task: Task, score: float) -> Offer:
    """The option that carries it out, or why that cannot be done."""
    if task.name in _OFFERS:
        return _OFFERS[task.name](now, task, score)
    behaviour = next((each for each in policy.behaviours if each.name == task.name), None)
    offer = behaviour.offer(now) if behaviour else "it no longer knows how"
    if isinstance(offer, str) or not offer:
        return offer or "there is nothing to do"
    best = max(offer, key=lambda option: option.score) if isinstance(offer, list) else offer
    return Option(score, f"{task.name}: {best.reason}", _once(now, task, best.plan), best.target)


def _once(now: Situation, task: Task, plan: Plan, then_wait: float = 0) -> Plan:
    yield from plan
    task.name, task.until = "wait", now.time + then_wait


def _come(now: Situation, task: Task, score: float) -> Offer:
    now.look_within(1)
    if person := now.person(task.person_id):
        plan = _once(now, task, approach(now, person, _ARMS_LENGTH), _LINGER)
        return Option(score, f"going to {person.name}", plan, person.id)
    return Option(score, "looking for whoever called", find(now, task.person_id), f"find {task.person_id}")


def _follow(now: Situation, task: Task, score: float) -> Offer:
    return follow(now, task.person_id, (Role.of(now).companion or Companion()).distance, score)


def _go_to(now: Situation, task: Task, score: float) -> Offer:
    where = place_in(task.args)
    goal: Located | None = building_named(now.atlas, where) if isinstance(where, str) else where
    if goal is None:
        return "it does not know where that is"
    label = where if isinstance(where, str) else f"{goal.x:.0f},{goal.y:.0f}"
    return Option(score, f"going to {label}", _once(now, task, travel(now, goal), _LINGER), label)


def _wait(now: Situation, task: Task, score: float) -> Offer:
    return Option(score, "waiting here", _stay(now, task), "here")


def _stay(now: Situation, task: Task) -> Plan:
    """It comes back to the spot after a need has called it away."""
    task.spot = task.spot or Spot(now.me.x, now.me.y)
    yield from approach(now, task.spot, _ARMS_LENGTH)
    yield from stand_still(now)
    yield from wait(now, seconds=task.until - now.time)


_OFFERS: dict[str, Callable[[Situation, Task, float], Offer]] = {
    "come": _come,
    "follow": _follow,
    "go_to": _go_to,
    "wait": _wait,
}
