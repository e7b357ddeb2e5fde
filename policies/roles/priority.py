"""How much a role counts for. Survival always comes first."""

from policies.behaviours.sleep_and_toilet import needs_toilet
from policies.clock import MINUTE
from policies.needs import CHORE, ENERGY, HUNGER, SOCIAL, THIRST
from policies.roles.memory import RoleMemory
from policies.situation import Situation

PASTIME = CHORE - 0.01
"""Enough to draw it from work, and less than any need."""
_ENGAGED = 0.65
_STANDS_AT_MOST = 40 * MINUTE
_LEAVE_BELOW = 45
_RETURN_ABOVE = 60


def review_leave(now: Situation) -> None:
    memory = RoleMemory.of(now)
    lowest = min(need.level(now.me) for need in (THIRST, HUNGER, ENERGY, SOCIAL))
    memory.is_on_leave = needs_toilet(now) or lowest < (_RETURN_ABOVE if memory.is_on_leave else _LEAVE_BELOW)


def engaged(now: Situation, score: float = _ENGAGED) -> float:
    """The score while somebody is counting on it: above errands, until a need or the law calls."""
    must_move = now.time - now.memory.body.standing_since >= _STANDS_AT_MOST
    return PASTIME if must_move or RoleMemory.of(now).is_on_leave else score
