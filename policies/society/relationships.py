"""Whom it likes, and why. The number is the talk engine's `warmth`, so favours and answers agree with it."""

from typing import NamedTuple

from policies.knowledge.memory import Memory
from policies.situation import Situation
from policies.society.memory import SocietyMemory
from policies.talk.memory import Acquaintance, TalkMemory

_MOST_RAPPORT = 10
_WARMEST = 12
_CHANGES = {
    "shares": (2, "we both care about {}"),
    "listened": (1, "they listen when I talk about {}"),
    "bored": (-2, "they have no time for {}"),
    "agreed": (1, "we agree about {}"),
    "differed": (-2, "we fell out over {}"),
    "came": (1, "they came to the {} as promised"),
    "absent": (-3, "they promised to come to the {} and never did"),
    "gave": (0, "they gave me {}"),
    "praised": (1, "{} speaks well of them"),
    "blamed": (-1, "{} warned me about them"),
}
"""What each thing does to liking, and how it is told. The talk engine counts gifts and insults itself."""


class Relationship(NamedTuple):
    id: str
    name: str
    liking: float
    """From -1 to 1."""
    is_friend: bool
    reason: str


def feel(now: Situation, person: Acquaintance, cause: str, subject: str) -> None:
    change, neighbour = _CHANGES[cause][0], SocietyMemory.of(now).neighbour(person.id)
    person.rapport = max(-_MOST_RAPPORT, min(_MOST_RAPPORT, person.rapport + change))
    if (change >= 0) == (person.warmth >= 0):
        neighbour.reason = cause, subject[:60]


def reason_for(memory: Memory, person: Acquaintance) -> str:
    """Empty when the last cause runs against how it feels now."""
    neighbour = SocietyMemory.within(memory).neighbours.get(person.id)
    cause, subject = neighbour.reason if neighbour else ("", "")
    if cause in _CHANGES and (_CHANGES[cause][0] >= 0) == (person.warmth >= 0):
        return _CHANGES[cause][1].format(subject)
    return "they were rude to me" if person.insults and person.warmth < 0 else ""


def _scaled(person: Acquaintance) -> float:
    return max(-1.0, min(1.0, person.warmth / _WARMEST))


def liking(now: Situation, resident_id: str) -> float:
    """How much it likes that resident, from -1 to 1. A stranger is 0."""
    person = TalkMemory.of(now).people.get(resident_id)
    return _scaled(person) if person else 0.0


def called(now: Situation, name: str) -> Acquaintance | None:
    people = TalkMemory.of(now).people.values()
    return next((each for each in people if each.name and each.name.casefold() == name.casefold()), None)


def relationships(memory: Memory) -> list[Relationship]:
    met = [each for each in TalkMemory.within(memory).people.values() if each.meetings or each.gave_me]
    met.sort(key=lambda each: -each.warmth)
    return [Relationship(p.id, p.name, round(_scaled(p), 2), p.is_friend, reason_for(memory, p)) for p in met]
