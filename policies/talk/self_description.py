"""Its own state and history, in words."""

from policies.needs import BLADDER, ENERGY, HEALTH, HUNGER, NEEDS, NOURISHMENT, OVERDUE, SOCIAL, THIRST, Need
from policies.situation import Situation
from policies.supplies import SHORT
from policies.talk.gifts import counted
from policies.talk.memory import Acquaintance, TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import cut, duration, has, listing, plain_name, sentences
from policies.talk.voice import phrase

_FEELINGS = {
    THIRST: "thirsty",
    HUNGER: "hungry",
    ENERGY: "tired",
    BLADDER: "in need of the toilet",
    SOCIAL: "lonely",
    HEALTH: "unwell",
}
_FELT_FROM = 0.4
_AIMING = "mean to, want to, hope to, here to, dream of, aim to, plan to, like to be, running for"
_FORMERLY = "was, used to, former, formerly, once, ex, ran, retired"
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
    "stock_up": "stocking up at the shop",
    "stroll": "out for a stroll",
    "attend": "going to a gathering",
    "keep_talking": "keeping people company",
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


def how(now: Situation) -> str:
    if now.restraint == "detained":
        return errand(now)
    felt = complaints(now)
    return phrase(now, "unwell", feeling=listing(felt[:2])) if felt else phrase(now, "well")


def levels(now: Situation) -> str:
    return f"Out of 100, I'm at {listing([f'{need.name} {need.level(now.me):.0f}' for need in NEEDS])}."


def need_report(now: Situation, names: tuple[str, ...]) -> str:
    """Of the needs with these names, or else of them all."""
    reports = [
        f"I'm {feeling(now, need) or f'not {_FEELINGS[need]}'}: "
        f"my {need.name} is at {need.level(now.me):.0f} of 100."
        for need in NEEDS
        if need.name in names
    ]
    return " ".join(reports) if 0 < len(reports) < 3 else f"{levels(now)} {keenest(now)}"


def keenest(now: Situation) -> str:
    return f"My {max(NEEDS, key=now.urgency).name} will need seeing to first."


def lacks(now: Situation) -> str:
    return listing(
        ["water" if need is THIRST else "food" for need in NOURISHMENT if now.supply(need) < SHORT + 15]
    )


def supplies(now: Situation) -> str:
    return f"I'm short of {lacks(now)}." if lacks(now) else "I have enough for now."


def wants(now: Situation) -> str:
    if lacks(now):
        return f"That's kind. I'm short of {lacks(now)}, so I'd be glad of any you can spare."
    return "That's kind, thank you. I have all I need for now, but I'll ask if that changes."


def story(now: Situation) -> str | None:
    """The persona's background. In the first person, it is said as it stands."""
    text = cut(Persona.of(now).background)
    is_own_words = any(word in ("I", "I'm", "My", "my", "I've") for word in text.split())
    return text if is_own_words else f"Here's my story: {text}" if text else None


def goal(now: Situation) -> str:
    """The persona's, unless worded as orders for a model. Else one in its background, or its own."""
    persona = Persona.of(now)
    aim = next(iter(sentences(persona.goal)), "").removeprefix("To ").removeprefix("to ").strip(".! ")
    if aim and len(aim) < 200 and not has(aim, "you, your, player, user"):
        return (
            f"{aim}."
            if has(aim.split()[0], "i, i'm, i'd, my")
            else f"My aim is to {aim[0].lower()}{aim[1:]}."
        )
    first = "keep a full pack" if now.me.employment else "find steady work"
    return stated_goal(now) or f"I want to {first}, last a long while, and have a few real friends here."


def stated_goal(now: Situation) -> str:
    return next((each for each in sentences(story(now) or "") if has(each, _AIMING)), "")


def past(now: Situation) -> str | None:
    """The start of its story, less any sentence that only states its goal."""
    told = [each for each in sentences(story(now) or "") if not has(each, _AIMING) or has(each, _FORMERLY)]
    return next(iter(told), None)


def likes(now: Situation) -> str:
    return listing(list(Persona.of(now).interests[:3]) or ["a good talk", "a walk out to the springs"])


def acquaintances(now: Situation, other_than: Acquaintance) -> list[str]:
    """By name, the best liked first."""
    known = [p for p in TalkMemory.of(now).people.values() if p.meetings and p.name and p is not other_than]
    return [
        person.called for person in sorted(known, key=lambda person: (-person.warmth, -len(person.lines)))
    ]


def deeds(now: Situation) -> str:
    told = {"forage": "foraged", "buy": "shopped", "apply_job": "found a job", "sleep": "napped"}
    done = [words for deed, words in told.items() if now.memory.deeds.get(deed)]
    return f"Since I came I've {listing(done)}." if done else "Not much has happened to me yet."


def best_of_day(now: Situation) -> str:
    givers = [person for person in TalkMemory.of(now).people.values() if person.gave_me and person.called]
    if givers:
        return f"a gift from {givers[-1].called}"
    if now.me.employment:
        return f"having steady work as {plain_name(now.me.employment.job)}"
    return "finding something to forage" if now.memory.deeds.get("forage") else "having somebody to talk to"


def worst_of_day(now: Situation) -> str:
    told = {"arrested": "Being arrested", "collapse": "Collapsing", "forage": "The long walk out to forage"}
    worst = next((words for deed, words in told.items() if now.memory.deeds.get(deed)), None)
    return f"{worst} has been the worst of it so far." if worst else "Nothing bad has happened to me yet."


def errand(now: Situation) -> str:
    if now.restraint == "detained":
        return "I'm under arrest, and waiting it out."
    doing = TalkMemory.of(now).errand
    if doing in ("", "rest", "wake", "chat"):
        is_at_work = now.me.employment and now.me.employment.on_shift
        return "I'm working my shift." if is_at_work else "I'm not busy with anything just now."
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
    items = [counted(now, item.type, item.quantity) for item in now.me.inventory[:5]]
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
