"""What the log, the dashboard, alerts and other observers may read of a mind."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from policies.knowledge.atlas import Atlas
from policies.knowledge.market import Market
from policies.knowledge.memory import Memory, Sighting
from policies.situation import MemoryPart
from policies.society.memory import Gathering, SocietyMemory
from policies.society.relationships import Relationship, relationships
from relay_client.payloads import Petition

Part = TypeVar("Part", bound=MemoryPart)


class MindView:
    """It follows the mind until the next checkpoint or swap; observers get the current one at each step."""

    def __init__(self, memory: Memory, policy_name: str) -> None:
        self._memory, self._policy_name = memory, policy_name

    @property
    def policy_name(self) -> str:
        return self._policy_name

    @property
    def name(self) -> str:
        return self._memory.name

    @property
    def time(self) -> float:
        return self._memory.time

    @property
    def age(self) -> float:
        """Seconds since its first frame."""
        return 0 if self._memory.born_at is None else self.time - self._memory.born_at

    @property
    def atlas(self) -> Atlas:
        return self._memory.atlas

    @property
    def sightings(self) -> Mapping[str, Sighting]:
        return self._memory.sightings

    @property
    def walking_to(self) -> str:
        """A building's id or `x,y`: the goal of its last walk."""
        return self._memory.body.walking_to

    @property
    def stuck_for(self) -> float:
        """Seconds for which no walk has moved it; 0 when it is free."""
        body = self._memory.body
        return self.time - body.stuck_since if body.is_stuck else 0

    @property
    def is_rescued(self) -> bool:
        """Whether the lifeguard is in charge."""
        return self._memory.is_rescued

    @property
    def market(self) -> Market:
        return self._memory.market

    @property
    def petitions(self) -> Sequence[Petition]:
        return self._memory.civic.petitions

    @property
    def relationships(self) -> list[Relationship]:
        """Those whom it has talked with, the best liked first."""
        return relationships(self._memory)

    @property
    def gatherings(self) -> Sequence[Gathering]:
        """Those that it has heard of and that are not over."""
        return SocietyMemory.within(self._memory).gatherings

    def part(self, kind: type[Part]) -> Part:
        """A feature's own memory, for reading."""
        return kind.within(self._memory)
