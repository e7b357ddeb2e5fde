"""How lengths of time, lists and the city's identifiers are put to the owner."""

import re
from collections.abc import Sequence
from functools import lru_cache

from policies.view import MindView
from relay_client.text import harmless

_OPAQUE_ID = re.compile(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b")
_SNAKE_CASE = re.compile(r"(?<![\w/.`-])([a-z]+(?:_[a-z]+)+|[a-z]+(?=_\d))(?:_\d+)?(?![\w/`(]|\.\w)")


def duration(seconds: float) -> str:
    minutes, hours = round(seconds / 60), round(seconds / 3600)
    if seconds < 90:
        return f"{seconds:.0f} s"
    if minutes < 60:
        return f"{minutes} min"
    if hours < 48:
        return f"{minutes // 60} h" + (f" {minutes % 60} min" if minutes % 60 else "")
    return f"{hours // 24} days" + (f" {hours % 24} h" if hours % 24 else "")


def counted(count: float, one: str, many: str = "") -> str:
    return f"{count:,.0f} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 4) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


@lru_cache(maxsize=512)
def without_ids(text: str) -> str:
    """`fresh_spring_2` becomes `fresh spring`. Paths, flags and code are left as they are."""
    spaced = _SNAKE_CASE.sub(lambda found: found[1].replace("_", " "), _OPAQUE_ID.sub("somebody", text))
    return harmless(re.sub(r"\bubi\b", "basic income", spaced))


def activity(behaviour: str) -> str:
    """Every task is a behaviour of its own, whose reason already says which."""
    return "task" if behaviour.startswith("task_") else without_ids(behaviour)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "!", "?", '."', '!"', '?"')) else ".")


def name_of(target: str, mind: MindView) -> str:
    """The building, bush, spring or person with this id, or nothing for one that it does not know."""
    if place := mind.atlas.places.get(target):
        return harmless(place.name or without_ids(place.kind))[:50]
    if node := mind.atlas.nodes.get(target):
        return f"a {without_ids(node.kind)[:50]}"
    seen = mind.sightings.get(target)
    return harmless(seen.name)[:50] if seen else ""
