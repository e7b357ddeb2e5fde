"""Checks directions that it was given. What it is told never enters the atlas."""

import math

from policies.clock import HOUR
from policies.knowledge.atlas import Spot
from policies.plans import Plan, travel
from policies.policy import Offer, Option, offers
from policies.situation import Situation
from policies.talk import facts
from policies.talk.memory import TalkMemory, Tip

SOUGHT = ("fresh_spring", "berry_bush", "shop", "toilet", "hall", "bank")
_USUAL_TILES = 25
_TIP_HOLDS = 2 * HOUR


@offers()
def follow_tip(now: Situation) -> Offer:
    """Just ahead of exploring blindly, and once for each tip."""
    if now.atlas.is_complete or not TalkMemory.of(now).tips:
        return "it has no tip to follow"
    for kind, tip in TalkMemory.of(now).tips.items():
        is_open = tip.direction and not tip.is_followed and now.time - tip.at < _TIP_HOLDS
        is_found = now.atlas.building(kind) or any(node.kind == kind for node in now.atlas.nodes.values())
        if is_open and kind in SOUGHT and not is_found and not now.is_cooling("follow_tip", kind):
            reason = f"{tip.source} told it of a {facts.noun(kind)} to the {tip.direction}"
            return Option(0.5, reason, _go_and_see(now, tip), kind)
    return "it has no tip to follow"


def _go_and_see(now: Situation, tip: Tip) -> Plan:
    angle, far = facts.COMPASS.index(tip.direction) * math.pi / 4, 32 * (tip.tiles or _USUAL_TILES)
    x = min(max(tip.x + far * math.cos(angle), 80), now.atlas.width - 80)
    y = min(max(tip.y + far * math.sin(angle), 80), now.atlas.height - 80)
    yield from travel(now, Spot(x, y), within=100)
    tip.is_followed = True
