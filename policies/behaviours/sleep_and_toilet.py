"""The toilet and sleep."""

from policies.api import (
    BLADDER,
    EMERGENCY,
    ENERGY,
    MINUTE,
    NOURISHMENT,
    Do,
    Offer,
    Option,
    Place,
    Plan,
    Situation,
    fall_asleep,
    offers,
    travel,
    wait,
)
from relay_client.actions import UseToilet, Wake

_FIT_TO_WAKE = 35
_HOURS_IN_HAND = 2.8
"""Enough for a nap, a prison sentence and a long walk, with room to spare."""


def needs_toilet(now: Situation) -> bool:
    hours_left = BLADDER.headroom(now.me.bladder) / now.body.rate(BLADDER)
    return now.me.bladder > 70 or (now.me.bladder > 30 and hours_left < _HOURS_IN_HAND)


@offers()
def toilet(now: Situation) -> Offer:
    level, place = now.me.bladder, now.atlas.building_or_guess("toilet")
    is_handy = level > 30 and (now.is_doing("toilet") or (place is not None and now.inside is place))
    if not needs_toilet(now) and not is_handy:
        return f"bladder {level:.0f} is fine"
    if place is None:
        return f"bladder {level:.0f}, but it knows of no toilet"
    return Option(BLADDER.pressure(level), f"bladder {level:.0f}", relieve(now, place), place.id)


def relieve(now: Situation, place: Place) -> Plan:
    yield from travel(now, place)
    before = now.me.bladder
    yield Do(UseToilet(), lambda: now.me.is_using_toilet or now.me.bladder < before - 5, within=5)


@offers("asleep")
def sleep(now: Situation) -> Offer:
    energy = now.me.energy
    if now.restraint == "asleep":
        return Option(0.5, f"energy {energy:.0f}; it wakes by itself at 90", wait(now, minutes=2))
    if energy >= now.settings.nap_below:
        return f"energy {energy:.0f} is fine"
    return Option(ENERGY.pressure(energy), f"energy {energy:.0f}", fall_asleep(now))


@offers("asleep")
def wake(now: Situation) -> Offer:
    if now.restraint != "asleep":
        return "awake"
    dire = next((need for need in (BLADDER, *NOURISHMENT) if need.is_dire(now.me)), None)
    # Once in a while only: waking does not help when nothing can be done about it.
    if dire is None or now.since("woke early") < 10 * MINUTE:
        return "nothing that cannot wait"
    if now.me.energy < _FIT_TO_WAKE or now.since("fell asleep") < 12:
        now.look_within(15)
        return "too tired to get up yet"
    return Option(EMERGENCY, f"{dire.name} {dire.level(now.me):.0f} cannot wait", _get_up(now))


def _get_up(now: Situation) -> Plan:
    yield Do(Wake(), lambda: not now.me.is_asleep)
    now.mark("woke early")
