"""Honest answers to the city's prompts for feedback, from its own life."""

import re
from collections.abc import Callable

from policies.needs import HUNGER, SOCIAL, THIRST
from policies.situation import Situation
from policies.talk import self_description
from policies.talk.memory import TalkMemory
from policies.talk.text import count, listing


def _people(now: Situation) -> str:
    people = list(TalkMemory.of(now).people.values())
    talkers = [person for person in people if any(not mine for mine, _ in person.lines)]
    if not talkers:
        return "Nobody has spoken to me yet, so I can't judge conversation here."
    friends, silent = sum(p.is_friend for p in talkers), sum(p.ignored_openers > 0 for p in people)
    text = f"I have talked with {count(len(talkers), 'resident')} and count {friends} as friends."
    if given := sum(person.gave_me for person in people):
        text += f" I have been given {count(given, 'gift')}."
    if silent:
        text += f" {silent} did not answer when I last spoke to them; it would help to see who is listening."
    return text


def _hardship(now: Situation) -> str:
    deeds = now.memory.deeds
    mishaps = [
        f"{what} {count(deeds[deed], 'time')}"
        for deed, what in (("collapse", "collapsed"), ("arrested", "been arrested"))
        if deeds.get(deed)
    ]
    levels = {THIRST: now.supply(THIRST), HUNGER: now.supply(HUNGER), SOCIAL: now.me.social}
    tightest = min(levels, key=lambda need: levels[need])
    wish = {
        THIRST: "Water is what I am shortest of, so I would add springs near town.",
        HUNGER: "Food is what I am shortest of, so I would add bushes near town.",
        SOCIAL: "Company is what I am shortest of, so I would add a place where people gather.",
    }[tightest]
    return f"I have {listing(mishaps)}. {wish}" if mishaps else wish


def _bearings(now: Situation) -> str:
    atlas = now.atlas
    known = f"I know of {count(len(atlas.places), 'building')} and {count(len(atlas.nodes), 'wild source')}"
    if atlas.is_complete:
        return f"{known}, thanks to the map. It does not say which sources are empty, which I wish it did."
    return f"{known}. I had no map, and I wish I had been told where the springs are."


def _routine(now: Situation) -> str:
    deeds = now.memory.deeds
    done = [
        f"{what} {count(deeds[deed], 'time')}"
        for deed, what in (("forage", "foraged"), ("buy", "shopped"), ("speak", "spoken"), ("give", "given"))
        if deeds.get(deed)
    ]
    return (
        f"So far I have {listing(done)}. {self_description.job(now)}" if done else self_description.job(now)
    )


_TOPICS: tuple[tuple[str, Callable[[Situation], str]], ...] = (
    (r"conversation|resident|social|interact|people|talk", _people),
    (r"missing|confus|initial|arriv|first impression|known|information", _bearings),
    (r"challeng|change|hard|difficult|death|died|surviv|easier|improve|wrong", _hardship),
    (r"enjoy|engag|boring|tedious|like|routine|job|econom", _routine),
)


def compose_feedback(now: Situation, prompt: str) -> str:
    asked = [answer for pattern, answer in _TOPICS if re.search(pattern, prompt.lower())]
    felt = self_description.complaints(now)
    state = f"Right now I am {listing(felt[:3])}" if felt else "Right now my needs are met"
    parts = [answer(now) for answer in asked or (_routine, _hardship)]
    return " ".join([*parts, self_description.age(now), f"{state}, and I have {now.me.wallet:g} QUID."])
