"""Passing the time without breaking the law against loitering."""

from collections import Counter

from policies.api import (
    MINUTE,
    Offer,
    Option,
    Place,
    Plan,
    Situation,
    get_free,
    offers,
    stand_still,
    step_aside,
    travel,
    wait,
)

_MOVE_AFTER = 40 * MINUTE
"""The law allows an hour."""


@offers()
def move_along(now: Situation) -> Offer:
    if now.body.is_stuck:
        if now.time < now.body.next_escape_at:
            now.look_within(now.body.next_escape_at - now.time)
            return "it is stuck, and will try again soon"
        return Option(0.7, "it is stuck, and trying to get free", get_free(now), "free")
    if "loitering" in now.me.law_breaking:
        return Option(0.8, "wanted for loitering, which only moving outdoors clears", step_aside(now))
    if now.is_doing("move_along") and now.me.is_walking:
        return Option(0.7, "moving along", step_aside(now))
    standing = now.time - now.body.standing_since
    if standing < _MOVE_AFTER:
        return "not loitering"
    return Option(0.7, f"it has stood here for {standing / MINUTE:.0f} minutes", step_aside(now))


@offers("detained", "toilet")
def rest(now: Situation) -> Offer:
    if now.restraint:
        where = "under arrest" if now.restraint == "detained" else "on the toilet"
        return Option(0.05, f"{where}; waiting", wait(now, minutes=1))
    if place := _lone_worker_to_join(now):
        reason = "food is short, and a teammate at work has nobody to talk to"
        return Option(0.05, reason, _rest_in(now, place), place.id)
    # The hall is in the middle of town, and a fleet that rests in one place keeps itself company.
    place = now.atlas.building("hall") or min(now.atlas.places.values(), key=now.distance, default=None)
    return Option(0.05, "nothing to do", _rest_in(now, place))


def _lone_worker_to_join(now: Situation) -> Place | None:
    """Members with no job take one each, in the order of their ids."""
    if not now.team.is_very_short_of_food or now.me.employment:
        return None
    mates, places = now.team.living_mates(now.time), now.atlas.places
    rank = sum(mate.works_at is None and mate.id < now.me.id for mate in mates)
    if rank >= len(places):
        return None
    staff, hall = Counter(mate.works_at for mate in mates), now.atlas.building("hall")
    lone = [place for key, place in sorted(places.items()) if staff[key] == 1 and place is not hall]
    return lone[rank] if rank < len(lone) else None


def _rest_in(now: Situation, place: Place | None) -> Plan:
    yield from travel(now, place) if place else stand_still(now)
    yield from wait(now, minutes=15)
