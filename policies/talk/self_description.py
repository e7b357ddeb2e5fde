"""Its own state and history, in words."""

from policies.needs import BLADDER, ENERGY, HEALTH, HUNGER, OVERDUE, SOCIAL, THIRST, Need
from policies.situation import Situation
from policies.talk.gifts import item_name
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import duration, listing, plain_name

_FEELINGS = {
    THIRST: "thirsty",
    HUNGER: "hungry",
    ENERGY: "tired",
    BLADDER: "in need of the toilet",
    SOCIAL: "lonely",
    HEALTH: "unwell",
}
_FELT_FROM = 0.4
_ERRANDS = {
    "drink": "having a drink",
    "eat": "having a bite",
    "toilet": "on my way to the toilet",
    "sleep": "trying to get some rest",
    "forage": "out foraging",
    "shop": "doing my shopping",
    "seek_company": "looking for a bit of company",
    "mingle": "passing the time with people",
    "move_along": "stretching my legs, so as not to loiter",
    "explore": "exploring the city",
    "follow_tip": "following up a tip",
    "find_job": "looking for a job",
    "work": "working my shift",
    "collect_ubi": "collecting my basic income",
    "bounty": "taking a body to the mortuary",
    "help_neighbour": "helping a neighbour",
    "share": "taking supplies to a friend",
    "sightsee": "seeing the town",
    "petition": "writing a petition",
    "vote": "off to vote",
    "police": "on police duty",
}
_LEAVING = {
    "toilet": ((BLADDER,), "I need the toilet"),
    "sleep": ((ENERGY,), "I need to sleep"),
    "forage": ((THIRST, HUNGER), "I need to find supplies"),
    "shop": ((THIRST, HUNGER), "I need to get to the shop"),
    "explore": ((THIRST, HUNGER), "I need to find supplies"),
}


def own_name(now: Situation) -> str:
    return Persona.of(now).name or plain_name(now.memory.name)


def feeling(now: Situation, need: Need) -> str | None:
    urgency = now.urgency(need)
    if urgency < _FELT_FROM:
        return None
    degree = "badly " if need is BLADDER else "very "
    return f"{degree if urgency > 0.65 else 'a little ' if urgency < 0.5 else ''}{_FEELINGS[need]}"


def complaints(now: Situation) -> list[str]:
    """The worst first."""
    needs = sorted(_FEELINGS, key=now.urgency, reverse=True)
    return [felt for need in needs if (felt := feeling(now, need))]


def need_report(now: Situation, need: Need) -> str:
    felt, level = feeling(now, need), f"my {need.name} is at {need.level(now.me):.0f} of 100"
    return f"I'm {felt}: {level}." if felt else f"I'm not {_FEELINGS[need]}: {level}."


def errand(now: Situation) -> str:
    if now.restraint == "detained":
        return "I'm under arrest, and waiting it out."
    doing = TalkMemory.of(now).errand
    if doing in ("", "rest", "wake"):
        return "I'm not busy with anything just now."
    return f"I'm {_ERRANDS[doing]}." if doing in _ERRANDS else "I'm on an errand of my own."


def reason_to_go(now: Situation) -> str | None:
    """When talk has interrupted the meeting of a pressing need."""
    needs, reason = _LEAVING.get(TalkMemory.of(now).errand, ((), ""))
    levels = ((need, now.supply(need) if need in (THIRST, HUNGER) else need.level(now.me)) for need in needs)
    is_pressing = any(need.pressure(level) >= OVERDUE for need, level in levels)
    return reason if is_pressing and not now.restraint else None


def job(now: Situation) -> str:
    held = now.me.employment
    return f"I work as {plain_name(held.job)}." if held else "I have no job at the moment."


def pack(now: Situation) -> str:
    items = [f"{item_name(now, item.type)} ({item.quantity})" for item in now.me.inventory[:5]]
    return f"I'm carrying {listing(items)}." if items else "My pack is empty."


def age(now: Situation) -> str:
    lived = 0 if now.memory.born_at is None else now.time - now.memory.born_at
    return (
        f"I've been here about {duration(lived)}." if lived > 600 else "I've only just got my bearings here."
    )


def time_of_day(now: Situation) -> str:
    if now.hour is None:
        return "I have no clock, so I don't know the time."
    clock = f"{int(now.hour):02}:{int(now.hour % 1 * 60):02}"
    return f"It's {clock} by the city's clock{', so night' if now.is_night else ''}."
