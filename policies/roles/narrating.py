"""Opens a chapter when its condition first holds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from policies.clock import HOUR, LONG_AGO
from policies.needs import NEEDS
from policies.roles.conditions import holds
from policies.roles.memory import RoleMemory
from policies.roles.role import Role
from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.tasks.places import building_named, names_of

GAME_DAY = 24 * HOUR
_LOOK_EVERY = 30.0


def _location(now: Situation) -> tuple[str, ...]:
    return names_of(now.inside) if now.inside else (now.me.current_building or "outdoors",)


FACTS: dict[str, Callable[[Situation], Any]] = {
    **{f"player.{need.name}": partial(lambda need, now: need.level(now.me), need) for need in NEEDS},
    "player.location": _location,
    "player.x": lambda now: now.me.x,
    "player.y": lambda now: now.me.y,
    "player.wallet": lambda now: now.me.wallet,
    "player.status": lambda now: now.me.status,
    "player.job": lambda now: now.me.employment and now.me.employment.job,
    "player.wanted": lambda now: bool(now.me.law_breaking),
    "player.company": lambda now: len(now.people),
    "world.hour": lambda now: now.hour,
    "world.day": lambda now: (now.state.world_time or 0) // GAME_DAY + 1,
    "world.night": lambda now: now.is_night,
}


def is_fact(name: str) -> bool:
    """Otherwise it is a flag, which only a command or a plugin can set."""
    return _spelling(name) in FACTS or name.startswith(("deeds.", "chapter."))


def _spelling(name: str) -> str:
    bare = name.lower().removeprefix("self.")
    return next((each for each in (f"player.{bare}", f"world.{bare}") if each in FACTS), bare)


def _look_up(now: Situation, name: str, argument: str = "") -> Any:
    family, _, member = name.partition(".")
    if name == "visited":
        place = building_named(now.atlas, argument)
        return place is not None and place.entered_at > LONG_AGO
    if name in ("inventory.has", "inventory.count"):
        count = sum(item.quantity for item in now.me.inventory if item.type == argument.lower())
        return count if member == "count" else count > 0
    if family == "deeds":
        return now.memory.deeds.get(member, 0)
    if family == "chapter":
        return any(told.rpartition("/")[2].replace("-", "_") == member for told in RoleMemory.of(now).told)
    fact = FACTS.get(_spelling(name))
    return fact(now) if fact else now.notes.get(name)


def narrate(now: Situation) -> None:
    chapters, told = Role.of(now).chapters, RoleMemory.of(now).told
    for chapter in chapters:
        if chapter.id in told:
            continue
        now.look_within(_LOOK_EVERY)
        if holds(chapter.condition, partial(_look_up, now)):
            told.append(chapter.id)
            now.notify("narration", f"{chapter.title}: {chapter.cue}")
    known = {index for chapter in chapters if chapter.id in told for index in chapter.unlocks}
    locked = {index for chapter in chapters for index in chapter.unlocks}
    TalkMemory.of(now).hidden_documents = sorted(locked - known)
