"""How fast this resident's needs really fall, and where its body has been."""

from dataclasses import dataclass, field

from policies.clock import HOUR, LONG_AGO
from policies.knowledge.atlas import Spot, apart
from policies.needs import BLADDER, HUNGER, THIRST, Need
from relay_client import Me

_MEASURED = (HUNGER, THIRST, BLADDER)
_PRIOR_HOURS = 0.25
_REMEMBERED_HOURS = 6
_LOITERING_RADIUS = 40  # The law's 32 px, and a margin for drift.


@dataclass(slots=True)
class Decay:
    lost: float
    hours: float = _PRIOR_HOURS
    headroom: float = 0

    def measure(self, headroom: float, hours: float) -> None:
        lost, self.headroom = self.headroom - headroom, headroom
        # A meal, the floor, or a jump far beyond the known rate says nothing about decay.
        if headroom > 0 and 0 <= lost <= 0.11 + 5 * hours * max(5, self.lost / self.hours):
            kept = 1 - hours / _REMEMBERED_HOURS
            self.lost, self.hours = self.lost * kept + lost, self.hours * kept + hours


@dataclass(slots=True)
class Body:
    """What a resident knows of itself that no frame shows."""

    decay: dict[str, Decay] = field(
        default_factory=lambda: {need.name: Decay(need.stock_rate * _PRIOR_HOURS) for need in _MEASURED}
    )
    measured_at: float = LONG_AGO
    standing_at: Spot | None = None
    standing_since: float = LONG_AGO
    """When it was last indoors, asleep or on the move, as the law on loitering counts."""
    walking_to: str = ""
    """The goal of the last `move_to`, so that an order under way is not sent again."""
    walk_ordered_at: float = LONG_AGO
    carries_body: bool = False
    failed_walks: int = 0
    """How many walks in a row did not move it at all."""
    stuck_at: Spot | None = None
    stuck_since: float = LONG_AGO
    has_said_stuck: bool = False
    next_escape_at: float = LONG_AGO

    @property
    def is_stuck(self) -> bool:
        """Inside a wall, or its actions are being lost."""
        return self.stuck_at is not None

    def rate(self, need: Need) -> float:
        """Points of hunger, thirst or bladder an hour."""
        decay = self.decay[need.name]
        return max(0.5, decay.lost / decay.hours)

    def measure(self, me: Me, time: float) -> None:
        hours, self.measured_at = (time - self.measured_at) / HOUR, time
        for need in _MEASURED:
            decay, headroom = self.decay[need.name], need.headroom(need.level(me))
            if hours < 0.5:
                decay.measure(headroom, hours)
            decay.headroom = headroom
        is_exposed = me.current_building is None and not me.is_asleep
        if not is_exposed or self.standing_at is None or apart(me, self.standing_at) > _LOITERING_RADIUS:
            self.standing_at, self.standing_since = Spot(me.x, me.y), time
