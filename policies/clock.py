"""The time a driver stamps on each message."""

from policies.inputs import Input
from relay_client import State
from relay_client.state import GAME_SECONDS_PER_SECOND

MINUTE = 60.0
"""In seconds, as all times are."""
HOUR = 3600.0
"""In seconds."""
LONG_AGO = -1e12


class FrameClock:
    """The city's clock while it runs forward, so that a sped-up server works; otherwise the local one.

    `local` is monotonic seconds. Start it at the epoch's count if the time should carry over a restart in a
    city whose frames have no clock.
    """

    def __init__(self) -> None:
        self._now = 0.0
        self._local: float | None = None
        self._world: float | None = None

    def stamp(self, message: Input, local: float) -> float:
        if not isinstance(message, State):
            return self._now
        world = None if message.world_time is None else message.world_time / GAME_SECONDS_PER_SECOND
        if self._local is None:
            self._now = local if world is None else world
        elif world is not None and self._world is not None and world > self._world:
            self._now += world - self._world
        else:
            self._now += max(0.0, local - self._local)
        self._local, self._world = local, world
        return self._now
