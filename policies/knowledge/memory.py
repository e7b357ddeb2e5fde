"""All that a mind knows. A checkpoint is this, written out."""

from dataclasses import dataclass, field
from typing import Any

from policies.clock import LONG_AGO
from policies.knowledge.atlas import Atlas
from policies.knowledge.body import Body
from policies.knowledge.cooldowns import Cooldowns
from policies.knowledge.link import Link
from policies.knowledge.market import Market
from policies.knowledge.team import Team
from relay_client.payloads import Petition


@dataclass(slots=True)
class Sighting:
    """Somebody that it remembers, as last seen."""

    id: str
    name: str
    x: float
    y: float
    seen_at: float
    is_settled: bool = False
    """Standing rather than walking, so likely to be found there again."""
    is_dead: bool = False
    alms: int = 0
    """Gifts to them since they were last seen out of danger."""


@dataclass(slots=True)
class Civic:
    """The `petitions` as last listed, the ids it has `voted` on, and the descriptions it has `filed`."""

    petitions: list[Petition] = field(default_factory=list)
    voted: list[str] = field(default_factory=list)
    filed: list[str] = field(default_factory=list)


@dataclass(slots=True)
class GivenUp:
    at: float
    seconds: float


@dataclass(slots=True)
class Memory:
    time: float = LONG_AGO
    clock_offset: float = 0
    """Added to the driver's stamps, so that time never runs backwards."""
    born_at: float | None = None
    name: str = ""
    atlas: Atlas = field(default_factory=Atlas)
    market: Market = field(default_factory=Market)
    body: Body = field(default_factory=Body)
    link: Link = field(default_factory=Link)
    team: Team = field(default_factory=Team)
    civic: Civic = field(default_factory=Civic)
    sightings: dict[str, Sighting] = field(default_factory=dict)
    deeds: dict[str, int] = field(default_factory=dict)
    """How often each type of action has succeeded, and each kind of event has happened."""
    marks: dict[str, float] = field(default_factory=dict)
    """When named things last happened."""
    cooldowns: Cooldowns = field(default_factory=dict)
    given_up: dict[str, GivenUp] = field(default_factory=dict)
    doing: tuple[str, str] | None = None
    """The behaviour and target it is committed to, from which a closed plan is found again."""
    quiet_until: float = LONG_AGO
    """Lets an action of a closed plan take effect before the plan is found again."""
    orders_sent: int = 0
    is_rescued: bool = False
    notes: dict[Any, Any] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)
    """Each feature's own memory, by its key."""
