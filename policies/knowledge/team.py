"""What a fleet's other members have said about themselves, and what they have claimed."""

from collections.abc import Container
from dataclasses import dataclass, field

from policies.clock import MINUTE

HEARTBEAT = 20 * MINUTE


@dataclass(slots=True)
class Mate:
    """Another member of the fleet, as it last described itself."""

    id: str
    x: float
    y: float
    is_walking: bool
    wallet: float
    thirst: float
    """Its level plus what its pack would restore; likewise `hunger`."""
    hunger: float
    heard_at: float
    works_at: str | None = None
    """The id of its workplace; empty for work outdoors, and None with no job."""

    @property
    def least_supply(self) -> float:
        """The lower of `thirst` and `hunger`."""
        return self.thirst if self.thirst < self.hunger else self.hunger


@dataclass(slots=True)
class Team:
    """The rest of its fleet: `mates`, by id."""

    mates: dict[str, Mate] = field(default_factory=dict)
    claims: dict[str, float] = field(default_factory=dict)
    """When each claim by another member runs out."""
    last_report: str = ""
    is_short_of_food: bool = False
    """Whether the fleet eats more than it can get, so that it must keep talking."""
    is_very_short_of_food: bool = False
    """Whether talk where the fleet rests has not been enough, so that workers must talk too."""

    @property
    def ignored_speakers(self) -> Container[str]:
        """Those whose lines to the air are not worth hearing, since they are said only to save food."""
        return self.mates if self.is_short_of_food else ()

    def living_mates(self, time: float) -> list[Mate]:
        """Those who are alive as far as is known."""
        silent_before = time - 1.5 * HEARTBEAT
        return [mate for mate in self.mates.values() if mate.heard_at > silent_before]

    def settled_mates(self, time: float) -> list[Mate]:
        """Those who are alive as far as is known, and can be found where they said."""
        silent_before = time - 1.5 * HEARTBEAT
        return [m for m in self.mates.values() if not m.is_walking and m.heard_at > silent_before]
