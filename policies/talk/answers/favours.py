"""Yes or no, with a reason, to what would take its time or its supplies."""

import math
import re

from policies.clock import HOUR, MINUTE
from policies.needs import NOURISHMENT, THIRST
from policies.situation import Situation
from policies.talk import agreements, facts, gifts
from policies.talk.answers import places
from policies.talk.memory import Meeting, Referent, TalkMemory
from policies.talk.reader import Clause
from policies.talk.reader.data import table
from policies.talk.saying import say
from policies.talk.text import capital, count, duration, has, sentences
from policies.talk.turn import Answerer, Turn
from policies.talk.understanding import read_line
from policies.tasks import Follow, Go, Task, Wait
from relay_client.state import GAME_SECONDS_PER_SECOND

_MOST_MINUTES = 10
_USUAL_MINUTES = 5
_PLAIN_WANT = 0.7
_PLAIN_REQUEST = 0.55
_DAY = 24 * HOUR / GAME_SECONDS_PER_SECOND
_CUES = table("cues")["favours"]


def _no(turn: Turn, reason: str) -> str:
    turn.thread.why = f"{capital(reason)}."
    return f"Sorry, no: {reason}."


def _yes(turn: Turn, deed: str, *tasks: Task, is_plain: bool) -> str:
    """It promises only what became a task. A request that it may have misread waits for a yes."""
    if reason := agreements.objection(turn.now, turn.person):
        return _no(turn, reason)
    turn.thread.why = "My own needs are met, so I can spare the time."
    if not _is_meant(turn, is_plain=is_plain):
        return _offer(turn, deed, tuple(turn.places), _minutes(turn))
    reason = agreements.agree(turn.now, turn.person, *tasks)
    return _no(turn, reason) if reason else f"Yes, I'll {deed}."


def _is_meant(turn: Turn, *, is_plain: bool) -> bool:
    is_clear = turn.clause.is_firm or (is_plain and turn.clause.confidence >= _PLAIN_REQUEST)
    return is_clear and not re.search(_CUES["declined"], turn.clause.text)


def _offer(turn: Turn, deed: str, kinds: tuple[str, ...], minutes: float | None) -> str:
    turn.thread.unconfirmed = turn.changed(text="", places=kinds, minutes=minutes, hour=None).clause
    return f"I could {deed}. Shall I?"


def _minutes(turn: Turn) -> float | None:
    return next((each.minutes for each in turn.clauses if each.minutes), None)


def _wait(turn: Turn) -> str:
    asked = _minutes(turn) or _USUAL_MINUTES
    minutes = max(1, math.ceil(min(asked, _MOST_MINUTES)))
    deed = f"stay here for {count(minutes, 'minute')}{', but no longer' if asked > minutes else ''}"
    return _yes(
        turn, deed, Wait(minutes=minutes), is_plain=turn.has("wait, stay, sit, keep watch, watch over")
    )


def _follow(turn: Turn) -> str:
    if turn.has(_CUES["later"]):
        return _no(turn, "I can't plan that far ahead, so ask me when you're setting off")
    task = Follow(person=turn.person.id, minutes=_USUAL_MINUTES)
    is_plain = turn.has("follow me, come, walk, join me, stroll")
    return _yes(turn, f"come along with you for {_USUAL_MINUTES} minutes", task, is_plain=is_plain)


def _go(turn: Turn, deed: str) -> str | None:
    is_named = turn.places or turn.has("there, it, the way, show me, take me") or not turn.clause.text
    if not is_named or not (referent := places.meant(turn)):
        return None
    place, called = places.locate(turn, referent), facts.noun(referent.kind)
    if place is None:
        return _no(turn, f"I don't know where the {called} is yet")
    if place is turn.now.inside:
        return f"We're at the {called} already."
    turn.thread.places = [referent]
    answer = _yes(turn, deed.format(called), Go(target=place.id), is_plain=bool(turn.clause.places))
    return f"{answer} It's {facts.bearing(turn.now, place)}."


def _lead(turn: Turn) -> str:
    is_tagging = turn.has("along, with you, I come, follow you, shadow, join")
    opening = "You're welcome to tag along." if is_tagging else "I may be able to."
    return _go(turn, "take you to the {}") or f"{opening} Where would you like to go?"


def _go_together(turn: Turn) -> str:
    if turn.has(_CUES["later"]) or turn.clause.hour is not None:
        return _meet(turn.read_as("proposal.hearer.meet"))
    is_their_find = any(each.directions and each.places for each in turn.clauses)
    return (not is_their_find and _go(turn, "go to the {} with you now")) or _follow(turn)


def by_clock(turn: Turn) -> bool:
    """Whether the time in hand is an hour of the city's day, and not a real span."""
    return turn.now.hour is not None and not re.search(r"be at the [\w ]+ in ", turn.thread.verdict)


def appointment(now: Situation, meeting: Meeting, *, is_hour: bool) -> str:
    ahead = meeting.at - now.time
    minute = round(((now.hour or 0) + 24 * ahead / _DAY) * 4) * 15
    span = "in an hour" if 57 < ahead / MINUTE < 63 else f"in {duration(ahead)}"
    when = f"at {minute // 60 % 24:02}:{minute % 60:02}" if is_hour else span
    return f"the {facts.noun(now.atlas.places[meeting.place_id].kind)} {when}"


def _when(turn: Turn, clauses: list[Clause], booked: float) -> tuple[float, bool] | None:
    """Seconds until the time that they name, and whether it is by the clock."""
    text, clock = " ".join(c.text for c in clauses), turn.now.hour
    span = next((c.minutes * MINUTE for c in clauses if c.minutes), 0)
    bare = (c for c in clauses if c.topic == "meet" and re.search(_CUES["bare_hour"], c.text))
    hours: list[float] = [n for c in bare for n in c.numbers[-1:] if n <= 12 and not (c.hour or 0) % 1]
    hours += [c.hour for c in clauses if c.hour is not None]
    if span and (has(text, "in") or not hours):
        shift = 0 if has(text, "in") else has(text, "later, push") - has(text, "earlier, sooner")
        is_hour = bool(shift or not text) and by_clock(turn)
        moved = booked + shift * span * (_DAY / 24 / HOUR if is_hour else 1)
        return (span, is_hour) if not shift else (moved, is_hour) if booked else None
    if not hours or clock is None:
        return None
    hour, talk = hours[0], " ".join([*turn.thread.heard[-3:], text])
    is_tomorrow = has(talk, "tomorrow") and not has(text, "today, tonight, this")
    is_early = hour >= 8 and ((hour - clock) % 24 < 12 or is_tomorrow)
    hour += 12 * (0 < hour < 12 and not [is_early, *re.findall(_CUES["half_of_day"], talk)][-1])
    return ((hour - clock) % 24 / 24 + (is_tomorrow and 5 < clock < hour)) * _DAY, True


def _meet(turn: Turn) -> str:
    """What the line leaves out comes from their meeting or their last lines, or else it asks."""
    now, thread, text = turn.now, turn.thread, turn.reading.text
    left = " ".join(re.findall(_CUES["not_the_place"], text))
    kinds = [k for c in turn.clauses for k in c.places if not has(left, facts.noun(k).split()[-1])]
    old = agreements.meeting_with(now, turn.person)
    when = (old.at - now.time, by_clock(turn)) if old else None
    for line, labels in [*zip(thread.heard, thread.labels, strict=False)][-3:]:
        if not old and line != text and re.search(_CUES["labels"], str(labels)):
            when = _when(turn, [*read_line(now, line).clauses], 0) or when
    named = _when(turn, turn.clauses, when[0] if when else 0)
    ahead, is_hour = named or when or (0, False)
    is_standing = turn.has("every, daily, regular, each day")
    if is_standing or (not named and turn.has("sometime, some time, one day, someday")):
        return say(turn, f"proposal.hearer.meet.{'standing' if is_standing else 'sometime'}")
    if ahead > 2 * _DAY or turn.has("week, month, day after"):
        return _no(turn, "I can't promise anything that far ahead, since my needs set my hours")
    clash = TalkMemory.of(now).meeting and "I've already agreed to meet somebody else"
    if reason := not old and (clash or agreements.objection(now, turn.person)):
        return _no(turn, reason)
    is_resumed = re.search(_CUES["labels"], thread.label) or turn.has("there, same")
    meant = kinds or [each.kind for each in thread.places[thread.focus :] if is_resumed]
    place = next(filter(None, map(now.atlas.building, meant)), None)
    if not kinds and (old or turn.has("here")):
        place = now.atlas.places.get(old.place_id) if old and not turn.has("here") else now.inside
    if kinds and not place and kinds[0] not in facts.NODES:
        return _no(turn, f"I don't know where the {facts.noun(kinds[0])} is yet")
    spot = place or now.atlas.building("hall")
    thread.places, thread.focus = [Referent(place.kind)] if place else [], 0
    instead = "A building is easier to find. " if not place and (kinds or turn.has("here")) else ""
    is_open = not ahead or (not (named or kinds) and re.search(_CUES["unsettled"], text))
    if spot is None or ahead < 0 or (is_open and not re.search(_CUES["its_choice"], text)):
        opening = f"The {facts.noun(place.kind)} suits me. " if place else instead or "Gladly. "
        return f"{opening}What time{'' if place else ', and where'}?"
    meeting = Meeting(spot.id, now.time + (ahead or HOUR))
    deed = f"be at {appointment(now, meeting, is_hour=is_hour)}"
    thread.why = "It's easy to find, and I can spare the time."
    if old and place and not (named or kinds or turn.has("here")):
        return f"I'll {deed}, as agreed."
    is_accepted = thread.verdict.endswith(f"{deed}. Shall I?") and re.match(_CUES["assent"], text)
    if not (is_accepted or (place and ahead and _is_meant(turn, is_plain=bool(named or kinds)))):
        return instead + _offer(turn, deed, (spot.kind,), (ahead or HOUR) / MINUTE)
    agreements.book(now, turn.person, meeting)
    return f"Yes, I'll {deed}."


def plea(turn: Turn) -> str | None:
    """Asked for something, or told of a want: a gift if the budget allows one, or else the way to more."""
    now, goods, clause = turn.now, turn.now.memory.market.goods, turn.clause
    is_news, rest = clause.act == "news", re.sub(_CUES["sated"], "", clause.text)
    if is_news and rest != clause.text and not has(rest, "thirsty, hungry, need"):
        return say(turn, "news.speaker.fed")
    if is_news and clause.confidence < _PLAIN_WANT and not (clause.goods or clause.needs):
        return None
    named = [goods[kind] for kind in turn.goods if kind in goods and not is_news]
    said = (clause.topic,) if is_news else clause.needs or (("hunger",) if "food" in turn.goods else ())
    needs = tuple(need for need in NOURISHMENT if need.name in said or any(g.gives(need) > 7 for g in named))
    turn.thread.goods = turn.goods or ["water" if THIRST in needs else "bread"]
    if clause.topic == "help" and not needs and not gifts.looks_needy(now, turn.person):
        return "Of course, if I can. What do you need?"
    if named and not needs:
        return _no(turn, "I only ever give away food and drink")
    gift = gifts.promise(now, turn.person, needs or NOURISHMENT)
    if not isinstance(gift, str):
        return f"I can spare this {gifts.item_name(now, gift.type)}. I'll hand it over now."
    kind = "berry_bush" if THIRST not in needs and needs else "fresh_spring"
    way = places.source_of(turn, kind)
    return f"Let's get that seen to. {way}" if is_news else f"{_no(turn, gift)} {sentences(way)[0]}"


ANSWERS: dict[str, Answerer] = {
    "request.hearer.wait": _wait,
    "request.hearer.lead": _lead,
    "request.hearer.spread": lambda turn: _no(turn, "I can't promise to pass that on. Try a shout"),
    **dict.fromkeys(("request.hearer.goods", "request.hearer.help"), plea),
    **dict.fromkeys(("news.speaker.thirst", "news.speaker.hunger"), plea),
    "proposal.hearer.follow": _follow,
    "proposal.hearer.go_together": _go_together,
    "proposal.hearer.meet": _meet,
}
