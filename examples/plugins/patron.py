"""A philanthropist: looks in on whoever was in a bad way, and gives them money for food.

otra-bot bench --scenario troubled --policy survivor --policy patron.py --sweep alms=2,8
"""

from pydantic import Field

from policies import MINUTE, Offer, Option, Plan, Settings, Situation, Spot, offers, pay, survivor, travel


class PatronSettings(Settings):
    alms: int = Field(default=8, ge=1, description="QUID in one gift.")
    every_minutes: float = Field(default=60, gt=0, description="Between two gifts to one person.")


Now = Situation[PatronSettings]


def can_give(now: Now) -> bool:
    return now.me.wallet >= now.settings.alms + 2


@offers()
def give_alms(now: Now) -> Offer:
    needy = [
        person
        for person in now.people
        # An abandoned resident would never spend it.
        if person.condition in ("struggling", "critical") and person.is_connected is not False
    ]
    for person in needy:
        now.notes.setdefault("poor", {}).setdefault(person.id, 0)
    if not can_give(now):
        return "it has too little to give"
    due = [person for person in needy if now.since(f"alms {person.id}") > now.settings.every_minutes * MINUTE]
    options = [Option(0.65, f"{each.name} is in a bad way", hand_over(now, each.id), each.id) for each in due]
    return options or "nobody in sight needs alms"


def hand_over(now: Now, person_id: str) -> Plan:
    yield from pay(now, person_id, now.settings.alms)
    now.mark(f"alms {person_id}")
    now.count("alms given", now.settings.alms)
    now.notes["poor"][person_id] += 1
    if now.notes["poor"][person_id] == 1:
        now.count("people helped")


@offers()
def visit_the_poor(now: Now) -> Offer:
    """Where it last saw one of the poor; or, until it knows any, the middle of town."""
    if not can_give(now) or now.since("visited the poor") < now.settings.every_minutes * MINUTE / 2:
        return "not now"
    poor = [
        seen for seen in now.sightings.values() if seen.id in now.notes.get("poor", ()) and not seen.is_dead
    ]
    last = min(poor, key=lambda seen: seen.seen_at, default=None)
    spot = Spot(last.x, last.y) if last else Spot(now.atlas.width / 2, now.atlas.height / 2)
    return Option(0.34, "looking in on the poor", look_in(now, spot))


def look_in(now: Now, spot: Spot) -> Plan:
    yield from travel(now, now.atlas.building_at(spot) or spot, within=60)
    now.mark("visited the poor")


# Its spare money goes to others, not into a store of its own.
policy = survivor.without("stock_up").with_(give_alms, visit_the_poor).with_settings(PatronSettings())
