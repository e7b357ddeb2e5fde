"""Yardsticks for the bench."""

from policies.api import (
    BLADDER,
    ENERGY,
    HUNGER,
    SOCIAL,
    THIRST,
    Behaviour,
    Need,
    Offer,
    Policy,
    Settings,
    Situation,
)
from policies.behaviours.company import seek_company
from policies.behaviours.eat_and_drink import drink, eat
from policies.behaviours.exploring import explore
from policies.behaviours.foraging import forage
from policies.behaviours.shopping import shop
from policies.behaviours.sleep_and_toilet import sleep, toilet
from policies.talk.behaviours import TALK

idle = Policy("idle", summary="Does nothing.")


def _only_when_overdue(behaviour: Behaviour, *needs: Need) -> Behaviour:
    def offer(now: Situation) -> Offer:
        is_overdue = any(need.is_overdue(now.me) for need in needs)
        return behaviour.offer(now) if is_overdue else "not at the schema's level yet"

    return Behaviour(behaviour.name, offer)


thresholds = (
    Policy("thresholds", summary="Acts on a need only at the level that the published schema gives.")
    .with_(
        _only_when_overdue(drink, THIRST),
        _only_when_overdue(eat, HUNGER),
        _only_when_overdue(forage, THIRST, HUNGER),
        _only_when_overdue(shop, THIRST, HUNGER),
        _only_when_overdue(sleep, ENERGY),
        _only_when_overdue(toilet, BLADDER),
        _only_when_overdue(seek_company, SOCIAL),
        _only_when_overdue(explore, THIRST, HUNGER, BLADDER),
        *TALK,
    )
    .with_settings(Settings(reserve_hours=0, reserve_quid=0))
)
