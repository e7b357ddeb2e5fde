"""Talking so that a fleet's food lasts: for 30 s after a line, all within 150 px of it need 30% less.

In each building one member at a time claims a turn of a few lines. The rest need do nothing but be there.
"""

from itertools import islice

from policies.api import (
    Offer,
    Option,
    Pause,
    Place,
    Plan,
    Situation,
    Spot,
    offers,
    remark,
    seconds_since_a_line,
)

_LINE_EVERY = 29.0
_TURN = 6 * _LINE_EVERY
_HANDOVER = 12.0
"""A claim runs out this long before the next turn's first line is due."""
_EARSHOT = 130
_NEAR_THE_MIDDLE = 30
_LEAST_GATHERING = 5
"""A smaller group saves so little by a line that it talks only when food is very short."""
_TAKING, _HOLDING = 0.34, 0.7
"""Any errand comes before taking a turn, and only an overdue need or a reply breaks one off."""


@offers()
def keep_talking(now: Situation) -> Offer:
    if not now.team.is_short_of_food:
        return "food is not short"
    place = now.inside
    if place is None or now.me.is_walking:
        return "it is not settled indoors"
    key = f"talk in {place.id}"
    turn_left = -now.since(key)
    if turn_left > 0 and not now.is_claimed(key):
        if not _has_hearers(now, 1):
            now.look_within(10)
            return "nobody is left to hear it"
        return Option(_HOLDING, "food is short, and it is its turn to talk", _talk(now, key), place.id)
    least = 2 if now.team.is_very_short_of_food else min(_LEAST_GATHERING, now.teammates + 1)
    if not _has_hearers(now, max(1, least - 1)):
        return "too few would hear it"
    off_centre = _off_centre(now, place)
    # The middle is heard by all, so it goes first. Talk is tiring, and a nap pauses a shift.
    delay = min(4, off_centre / 15) + 2 * bool(now.me.employment) + 3 * (now.since(key) < 2 * _HANDOVER)
    free_in = max(turn_left, now.team.claims.get(key, now.time - _TURN) - now.time)
    if free_in + delay > 0:
        if off_centre < _NEAR_THE_MIDDLE or len(now.people) < _LEAST_GATHERING:
            now.look_within(free_in + delay)
        return "it is another's turn to talk"
    return Option(_TAKING, "food is short, and talk makes it last", _take_turn(now, key, free_in), place.id)


def _has_hearers(now: Situation, count: int) -> bool:
    mates = now.team.mates
    hearers = (
        p for p in now.people if p.id in mates and p.action != "walking" and now.distance(p) < _EARSHOT
    )
    return len(list(islice(hearers, count))) == count


def _off_centre(now: Situation, place: Place) -> float:
    if place.bounds is None:
        return 0
    left, top, right, bottom = place.bounds
    return now.distance(Spot((left + right) / 2, (top + bottom) / 2))


def _take_turn(now: Situation, key: str, free_in: float) -> Plan:
    # Time enough to hear of a rival's claim, which stands if it was the first.
    starts_in = max(free_in + _HANDOVER, 1 + 0.02 * now.teammates)
    now.claim(key, starts_in + _TURN - _HANDOVER)
    now.mark(key, ago=_HANDOVER - starts_in - _TURN)
    yield from _talk(now, key)


def _talk(now: Situation, key: str) -> Plan:
    while (left := -now.since(key)) > 0:
        wait = max(left + _HANDOVER - _TURN, _LINE_EVERY - seconds_since_a_line(now))
        if wait <= 0:
            yield from remark(now)
            wait = _LINE_EVERY - seconds_since_a_line(now)
        yield Pause(min(wait if wait > 0 else 5, max(0, -now.since(key))))
