"""Giving: to a neighbour in a critical state, and to whoever is short in the fleet."""

from policies.api import (
    HUNGER,
    MINUTE,
    NOURISHMENT,
    THIRST,
    Mate,
    Offer,
    Option,
    Plan,
    Situation,
    give,
    may_give,
    offers,
    pay,
    spare_item,
)
from relay_client import Item, Resident

_ALMS_EVERY = 30 * MINUTE
_MOST_ALMS = 2
_MATE_IS_SHORT = 30
_MATE_WILL_BUY_BELOW = 80
_POCKET_MONEY = 6
"""Enough for a whole meal."""
_LEAST_GAP = 4
_MOST_MONEY_AT_ONCE = 12


@offers()
def help_neighbour(now: Situation) -> Offer:
    critical = [
        person for person in now.people if person.condition == "critical" and _may_be_helped(now, person)
    ]
    if not critical:
        return "nobody in sight needs its help"
    if now.since("gave alms") < _ALMS_EVERY:
        return "it has just given something"
    person = min(critical, key=now.distance)
    # The frame does not say what they lack, so it gives one of each, starting with what kills first.
    for need in (HUNGER, THIRST) if now.sightings[person.id].alms else (THIRST, HUNGER):
        if item := spare_item(now, need):
            return Option(
                0.6, f"{person.name} is in a critical state", _give_alms(now, person, item), person.id
            )
    return "it has nothing to spare"


def _may_be_helped(now: Situation, person: Resident) -> bool:
    """An abandoned resident never eats what it is given, and would empty the pack."""
    sighting = now.sightings.get(person.id)
    is_stranger = person.id not in now.team.mates
    return (
        is_stranger
        and person.is_connected is not False
        and sighting is not None
        and sighting.alms < _MOST_ALMS
        and may_give(now, person.id)
    )


def _give_alms(now: Situation, person: Resident, item: Item) -> Plan:
    sighting = now.sightings[person.id]
    yield from give(now, person.id, item.type)
    sighting.alms += 1
    if sighting.alms == _MOST_ALMS:
        now.mark("gave alms")


@offers()
def share(now: Situation) -> Offer:
    if not now.teammates:
        return "it is in no fleet"
    can_feed = bool(now.me.inventory)
    if now.me.wallet < _LEAST_GAP and not can_feed:
        return "it has nothing to share"
    mates = [
        mate
        for mate in now.team.settled_mates(now.time)
        if (can_feed and mate.least_supply < _MATE_IS_SHORT)
        or (
            mate.wallet < _POCKET_MONEY
            and now.me.wallet - mate.wallet >= _LEAST_GAP
            and mate.least_supply < _MATE_WILL_BUY_BELOW
        )
    ]
    mates.sort(key=lambda mate: (not now.is_doing("share", mate.id), mate.least_supply))
    for mate in mates:
        gift = _gift_for(now, mate)
        if gift and not now.is_claimed(mate.id) and not now.is_cooling("share", mate.id):
            what = gift.type.replace("_", " ") if isinstance(gift, Item) else f"{gift} QUID"
            score = 0.7 if mate.least_supply < _MATE_IS_SHORT else 0.5
            return Option(score, f"a teammate is short; taking them {what}", _take(now, mate, gift), mate.id)
    return "no teammate is short of what it has"


def _gift_for(now: Situation, mate: Mate) -> Item | int | None:
    """Whatever leaves the giver no worse off than the taker."""
    for need, theirs in zip(NOURISHMENT, (mate.thirst, mate.hunger), strict=True):
        if theirs < _MATE_IS_SHORT and (item := spare_item(now, need, keeping=theirs + 25)):
            return item
    half = int(min(_MOST_MONEY_AT_ONCE, (now.me.wallet - mate.wallet) // 2))
    return half if mate.wallet < _POCKET_MONEY and half >= 2 else None


def _take(now: Situation, mate: Mate, gift: Item | int) -> Plan:
    now.claim(mate.id, now.walk_seconds(mate) + 15)
    yield from give(now, mate.id, gift.type) if isinstance(gift, Item) else pay(now, mate.id, gift)
    # Its next report will say how it stands now.
    mate.is_walking = True
