"""Yes or no, with a reason, to what would take its time or its supplies."""

import math

from policies.clock import HOUR, MINUTE
from policies.needs import HUNGER, NOURISHMENT, THIRST
from policies.situation import Situation
from policies.talk import agreements, facts, gifts
from policies.talk import self_description as life
from policies.talk.answers import places
from policies.talk.memory import Meeting, Referent, TalkMemory
from policies.talk.slots import say_general
from policies.talk.text import capital, count, duration, sentences
from policies.talk.turn import Answerer, Turn
from policies.tasks import Follow, Go, Task, Wait
from relay_client.state import GAME_SECONDS_PER_SECOND

_MOST_MINUTES = 10
_USUAL_MINUTES = 5
_PLAIN_WANT = 0.7
_FURTHEST_AHEAD = 8 * HOUR
"""One day of the city's."""
_LATER = "tomorrow, later, sometime, some time, next week, one day, after my, after your, when you're done"


def _no(turn: Turn, reason: str) -> str:
    turn.thread.why = f"{capital(reason)}."
    return f"Sorry, no: {reason}."


def _yes(turn: Turn, promise: str, *tasks: Task) -> str:
    """The promise is spoken only if its tasks were taken."""
    if not turn.clause.is_sure or (turn.clause.is_negated and turn.has("don't, do not, no need, never")):
        return say_general(turn, "unclear_request")
    if reason := agreements.agree(turn.now, turn.person, *tasks):
        return _no(turn, reason)
    turn.thread.why = "My own needs are met, so I can spare the time."
    return promise


def _minutes(turn: Turn) -> float | None:
    return next((each.minutes for each in (turn.clause, *turn.reading.clauses) if each.minutes), None)


def _wait(turn: Turn) -> str:
    asked = _minutes(turn) or _USUAL_MINUTES
    minutes = max(1, math.ceil(min(asked, _MOST_MINUTES)))
    but = ", but no longer" if asked > minutes else ""
    return _yes(turn, f"Yes, I'll stay here for {count(minutes, 'minute')}{but}.", Wait(minutes=minutes))


def _follow(turn: Turn) -> str:
    if turn.has(_LATER):
        return _no(turn, "I can't plan that far ahead, so ask me when you're setting off")
    promise = f"Yes, I'll come along for {_USUAL_MINUTES} minutes. Lead the way."
    return _yes(turn, promise, Follow(person=turn.person.id, minutes=_USUAL_MINUTES))


def _go(turn: Turn, promise: str) -> str | None:
    referent = places.meant(turn) if turn.places or turn.has("there, it, the way") else None
    if referent is None:
        return None
    place, called = places.locate(turn, referent), facts.noun(referent.kind)
    if place is None:
        return _no(turn, f"I don't know where the {called} is yet")
    if place is turn.now.inside:
        return f"We're at the {called} already."
    turn.thread.places = [referent]
    return f"{_yes(turn, promise.format(called), Go(target=place.id))} It's {facts.bearing(turn.now, place)}."


def _lead(turn: Turn) -> str:
    return _go(turn, "Yes, follow me to the {}.") or "I may be able to. Where do you want to go?"


def _go_together(turn: Turn) -> str:
    if turn.has(_LATER) or turn.clause.hour is not None:
        return _meet(turn)
    return _go(turn, "Yes, let's go to the {} now.") or _follow(turn)


def _errand(turn: Turn) -> str:
    if turn.clause.goods and turn.has("bring, fetch, get me, buy, pick up, grab, deliver, take"):
        return _no(turn, "I don't fetch or carry for others, as I can't be sure of finding you again")
    if turn.has("check, look, see") and not turn.has("for me, tell me, let me know, report"):
        return "Not just now, since I have what I need. I'll keep it in mind for when I'm out that way."
    return _no(turn, "I can't promise to go and find you again afterwards")


def meeting_in_words(now: Situation) -> str | None:
    meeting = TalkMemory.of(now).meeting
    place = meeting and now.atlas.places.get(meeting.place_id)
    return _appointment(now, place.kind, meeting.at - now.time) if meeting and place else None


def _appointment(now: Situation, kind: str, ahead: float) -> str:
    minute = round(((now.hour or 0) + ahead * GAME_SECONDS_PER_SECOND / HOUR) * 60 / 15) * 15
    clock = (
        "" if now.hour is None else f", at about {minute // 60 % 24:02}:{minute % 60:02} by the city's clock"
    )
    return f"the {facts.noun(kind)} in {duration(ahead)}{clock}"


def _meet(turn: Turn) -> str:
    now, talk = turn.now, TalkMemory.of(turn.now)
    hour = next((each.hour for each in turn.reading.clauses if each.hour is not None), None)
    ahead = (_minutes(turn) or 0) * MINUTE
    if not ahead and hour is not None and now.hour is not None:
        ahead = (hour - now.hour) % 24 * HOUR / GAME_SECONDS_PER_SECOND
    if ahead > _FURTHEST_AHEAD or (turn.has(_LATER) and hour is None):
        return _no(turn, "I can't promise anything that far ahead, since my needs set my hours")
    kinds = turn.places or [kind for each in turn.reading.clauses for kind in each.places]
    kinds = kinds or [each.kind for each in turn.thread.places if turn.context]
    place = now.atlas.building(kinds[0]) if kinds else now.inside if turn.has("here") else None
    if place is None or not ahead:
        return f"I'd like that, but I can't say yes without {'a time' if place else 'a building and a time'}."
    if talk.meeting and not turn.context:
        return _no(turn, "I've already agreed to one meeting")
    promise = f"Yes, I'll be at {_appointment(now, place.kind, ahead)}, if my needs allow."
    answer = _yes(turn, promise)
    if answer == promise:
        talk.meeting, turn.thread.places = Meeting(place.id, now.time + ahead), [Referent(place.kind)]
    return answer


def plea(turn: Turn) -> str | None:
    """Asked for something, or told of a want: a gift if the budget allows one, or else the way to more."""
    now, goods = turn.now, turn.now.memory.market.goods
    named = [goods[kind] for kind in turn.goods if kind in goods]
    needs = tuple(
        need
        for need in NOURISHMENT
        if need.name in (*turn.clause.needs, turn.clause.topic) or any(g.gives(need) > 7 for g in named)
    ) or ((HUNGER,) if "food" in turn.goods else ())
    if (
        turn.clause.act == "news"
        and turn.clause.confidence < _PLAIN_WANT
        and not (turn.clause.goods or turn.clause.needs)
    ):
        return say_general(turn, "news.speaker.other")
    turn.thread.goods = turn.goods or ["water" if THIRST in needs else "bread"]
    if turn.clause.topic == "help" and not needs and not gifts.looks_needy(now, turn.person):
        return None
    if named and not needs:
        return _no(turn, "I only ever give away food and drink")
    gift = gifts.promise(now, turn.person, needs or NOURISHMENT)
    if not isinstance(gift, str):
        return f"I can spare this {gifts.item_name(now, gift.type)}. I'll hand it over now."
    kind = "berry_bush" if THIRST not in needs and needs else "fresh_spring"
    way = places.source_of(turn, kind)
    if turn.clause.act == "news":
        return f"Let's get that seen to. {way}"
    return f"{_no(turn, gift)} {sentences(way)[0]}"


def _offered(turn: Turn) -> str:
    if turn.has("do you need, anything you need, what do you need"):
        return life.wants(turn.now)
    if turn.has("if you ever, whenever, ever need"):
        return "That's generous, thank you. I'll remember it if I run short."
    kind = next((goods.kind for each in turn.reading.clauses for goods in each.goods), "")
    if kind == "city_map_basic" and turn.now.atlas.is_complete:
        return "That's kind, but no thank you: I know my way about already. A newcomer would be glad of it."
    if life.lacks(turn.now) or kind in ("sleeping_bag", "city_map_basic"):
        return "Yes please, I'd be glad of that. Thank you."
    turn.thread.why = "It would do more good to somebody who's short."
    return (
        "That's generous of you, but no, thank you: I have enough for now. Keep it for somebody who's short."
    )


ANSWERS: dict[str, Answerer] = {
    "request.hearer.wait": _wait,
    "request.hearer.lead": _lead,
    "request.hearer.errand": _errand,
    "request.hearer.goods": plea,
    "request.hearer.help": plea,
    "news.speaker.thirst": plea,
    "news.speaker.hunger": plea,
    "proposal.hearer.follow": _follow,
    "proposal.hearer.go_together": _go_together,
    "proposal.hearer.meet": _meet,
    "offer.hearer.goods": _offered,
    "offer.hearer.money": _offered,
}
