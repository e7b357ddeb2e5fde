"""What a city publishes about itself: the body of `/api/buildings`."""

from typing import Any

from practice_city import rules
from practice_city.actions.civic import petitions_to_wire
from practice_city.actions.money import advertise
from practice_city.city import City
from practice_city.rules import GOODS, Good

_SHOWN = ("category", "description", "votes_for", "votes_against")


def _game_hours(seconds: float) -> int:
    return round(seconds * rules.GAME_SPEED / rules.HOUR)


def _label(good: Good) -> str:
    effects = [f"{getattr(good, need)} {need}" for need in rules.NEEDS[:3] if getattr(good, need)]
    return f"Restores {', '.join(effects)}." if effects else "Sleep is quicker in it."


def _wild(node_type: str) -> dict[str, Any]:
    kind = rules.NODE_KINDS[node_type]
    good = GOODS[kind.yields]
    return {
        "count": kind.in_city,
        "max_uses": rules.NODE_USES,
        "regrow_game_hours": _game_hours(kind.refill_seconds),
        "item": {"name": good.name, "hunger_restore": good.hunger, "thirst_restore": good.thirst},
    }


def building_list(city: City) -> dict[str, Any]:
    everyone, living = city.residents.values(), city.living()
    to_train = (city.next_train() - city.clock.now) * city.settings.game_speed
    law = {
        "name": "Loitering",
        "description": f"Keeping to one spot outdoors for {_game_hours(rules.LOITER_SECONDS)} game hours.",
        "sentence_hours": _game_hours(rules.SENTENCE_SECONDS),
    }
    by_type: dict[str, dict[str, Any]] = {
        "shop": {
            "items": [
                {"name": g.name, "price": city.price(k), "stock": city.stock[k], "description": _label(g)}
                for k, g in GOODS.items()
                if g.sold_in == "shop"
            ]
        },
        "hall": {
            "description": "Jobs, petitions and votes.",
            "petitions": [{key: petition[key] for key in _SHOWN} for petition in petitions_to_wire(city)],
            "jobs": [advertise(city, job) for job in city.jobs.values()],
        },
        "bank": {
            "ubi_amount": city.settings.ubi,
            "ubi_status": "active" if city.settings.ubi else "discontinued",
            "ubi_cooldown_hours": round(rules.UBI_SECONDS / rules.HOUR),
            "alive_residents": len(living),
        },
        "toilet": {},
        "station": {
            "next_train_seconds": round(to_train % 30 if city.settings.instant_train else to_train),
            "queue_size": sum(resident.train_at is not None for resident in living),
        },
        "mortuary": {
            "bounty_per_body": rules.BODY_BOUNTY,
            "uncollected_bodies": sum(resident.standing == "DECEASED" for resident in everyone),
        },
        "police": {
            "laws": [law],
            "arrest_bounty": rules.BOOKING_BOUNTY,
            "current_prisoners": sum(resident.jailed_until is not None for resident in living),
            "wanted_count": sum(resident.wanted and not resident.is_detained for resident in living),
        },
        "info": {
            "description": "Maps, and rewards for bringing newcomers.",
            "reward_per_referral": rules.REFERRAL_REWARD,
            "recent_referrals": [],
            "total_distributed": rules.REFERRAL_REWARD * sum(resident.referral_paid for resident in everyone),
        },
    }
    listings = {b.id: {"name": b.name, **by_type[b.type]} for b in city.layout.buildings}
    listings["foraging"] = {
        "name": "The Wild",
        "description": "Bushes and springs, far out of town and free to all.",
        "berry_bushes": _wild("berry_bush"),
        "fresh_springs": _wild("fresh_spring"),
    }
    return {"buildings": listings}
