"""The limits that end a conversation, whatever is said in it."""

from policies.clock import HOUR, MINUTE
from policies.situation import Situation
from policies.talk.memory import Acquaintance, Conversation, TalkMemory
from policies.talk.persona import Persona
from relay_client import Resident

MOST_TURNS = 12
_TURNS_IF_IT_BEGAN = 4
_TURNS_WITH_A_TEAMMATE = 1
_REPLIES_AN_HOUR = 90
_UNHURRIED_REPLIES_AN_HOUR = 30
OPENERS_AN_HOUR = 6
_OVER_AFTER = 90.0
_FIRST_REST = 5 * MINUTE
_OPEN_AGAIN_AFTER = 30 * MINUTE
_OPEN_WITH_A_TEAMMATE_EVERY = 3 * HOUR


def in_last_hour(now: Situation, times: list[float]) -> int:
    while times and times[0] <= now.time - HOUR:
        del times[0]
    return len(times)


def meet(now: Situation, person: Acquaintance) -> None:
    """A line has passed between them. After a silence, it begins a new conversation."""
    if now.time - person.spoke_at > _OVER_AFTER:
        if person.current.turns < MOST_TURNS:
            person.overruns = 0
        person.current = Conversation()
        person.meetings += 1
    person.spoke_at = now.time


def will_answer(now: Situation, person: Acquaintance) -> bool:
    """Nobody gets more replies than are left over, so however many talk, some remain for a newcomer."""
    left = _REPLIES_AN_HOUR - in_last_hour(now, TalkMemory.of(now).replies)
    return now.time >= person.deaf_until and in_last_hour(now, person.replies) < left


def has_time_to_stay(now: Situation) -> bool:
    return in_last_hour(now, TalkMemory.of(now).replies) < _UNHURRIED_REPLIES_AN_HOUR


def take_turn(now: Situation, person: Acquaintance) -> None:
    """Count a reply. At the cap the partner is rested, for longer each time running."""
    TalkMemory.of(now).replies.append(now.time)
    person.replies.append(now.time)
    person.current.turns += 1
    if person.current.turns >= MOST_TURNS:
        person.deaf_until = now.time + min(HOUR, _FIRST_REST * 2**person.overruns)
        person.overruns = min(person.overruns + 1, 10)


def should_wind_up(now: Situation, person: Acquaintance) -> bool:
    current = person.current
    if person.id in now.memory.team.mates:
        return current.turns >= _TURNS_WITH_A_TEAMMATE
    if current.i_began:
        return current.turns >= _TURNS_IF_IT_BEGAN or current.lulls >= 1
    return current.turns >= MOST_TURNS or current.lulls >= 3


def may_open_with(now: Situation, other: Resident) -> bool:
    """Whether they can answer, and have been left in peace for long enough."""
    talk = TalkMemory.of(now)
    if not Persona.of(now).opens_conversations:
        return False
    if other.action == "sleeping" or other.is_connected is False or other.is_using_toilet:
        return False
    if any(awaited.id == other.id for awaited in now.me.awaiting_reply_from):
        return False
    if (
        other.id in now.memory.team.mates
        and now.since("opened with a teammate") < _OPEN_WITH_A_TEAMMATE_EVERY
    ):
        return False
    # Where frames do not say who is connected, silence does.
    known = talk.people.get(other.id)
    if known and now.time - known.spoke_at < _OPEN_AGAIN_AFTER * 2 ** min(known.ignored_openers, 5):
        return False
    return in_last_hour(now, talk.openers) < OPENERS_AN_HOUR and not (known and known.warmth < 0)
