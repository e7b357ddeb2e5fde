"""Turns the action that a character's command or a model's proposal names into a task."""

from typing import Any

from policies import tasks
from policies.inputs import Signal
from policies.situation import Situation
from policies.tasks.memory import TaskMemory
from policies.tasks.places import words_of
from policies.tasks.queue import end_task
from policies.tasks.vocabulary import VOCABULARY, parse_task

MINUTES = {"come": 5, "follow": 60, "wait": 30, "go_to": 10, "stop": 0}
"""The names that character files use, and how long each lasts unless `minutes` says otherwise."""
_OTHER_NAMES = {"come_here": "come", "follow_me": "follow", "stay": "wait", "goto": "go_to", "resume": "stop"}
_PLACE_KEYS = ("place", "building", "target", "destination", "location")


def task_named(name: str) -> str:
    spelled = words_of(name).replace(" ", "_")
    return _OTHER_NAMES.get(spelled, spelled)


def place_in(args: dict[str, Any]) -> str | None:
    match args:
        case {"x": int(x) | float(x), "y": int(y) | float(y)} if 0 <= x < 1e6 and 0 <= y < 1e6:
            return f"{x:f},{y:f}"
    return next((args[key] for key in _PLACE_KEYS if isinstance(args.get(key), str)), None)


def minutes_in(args: dict[str, Any]) -> float | None:
    minutes = args.get("minutes")
    return minutes if isinstance(minutes, int | float) and 0 < minutes < 1e6 else None


def task_for(now: Situation, name: str, person_id: str, args: dict[str, Any]) -> tasks.Task | None:
    """None for a name that is neither a task nor a behaviour of the policy. Raises TaskRefused."""
    name = name if name in now.repertoire and name not in MINUTES else task_named(name)
    minutes = minutes_in(args) or MINUTES.get(name)
    own: dict[str, dict[str, Any]] = {
        "come": {"kind": "go", "target": person_id},
        "go_to": {"kind": "go", "target": place_in(args)},
        "follow": {"kind": "follow", "person": person_id, "minutes": minutes},
        "wait": {"kind": "wait", "minutes": minutes},
    }
    if name in own:
        return parse_task(own[name])
    if name in now.repertoire and not (args and name in VOCABULARY):
        return tasks.Run(behaviour=name)
    if model := VOCABULARY.get(name.replace("_", "-")):
        # The speaker is meant unless somebody else is named.
        given = {
            key: value for key, value in {"person": person_id, **args}.items() if key in model.model_fields
        }
        return parse_task({**given, "kind": model.kind})
    return None


def cancel_from(now: Situation, source: str, keeping: int | None = None) -> None:
    """A new command or proposal replaces the last one."""
    memory = TaskMemory.of(now)
    for earlier in [each for each in memory.open if each.source == source and each.id != keeping]:
        end_task(now, earlier, "cancelled")
    memory.linger_until = min(memory.linger_until, now.time)


def announce(now: Situation, topic: str, name: str, person_id: str, args: dict[str, Any]) -> None:
    """For plugins. News lasts one frame, so there is a mark and a note as well."""
    data = {"name": name, "from_id": person_id, "args": args}
    now.news.append(Signal(topic, data))
    now.mark(f"{topic}:{name}")
    now.notes[f"{topic}:{name}"] = data
