"""How a feature plugs into the mind. `policies/features.py` lists those that do."""

from collections.abc import Callable
from typing import NamedTuple

from policies.inputs import Input
from policies.knowledge.memory import Memory
from policies.policy import Policy
from policies.situation import MemoryPart, Situation


class Feature(NamedTuple):
    memory: type[MemoryPart] | None = None
    """A dataclass of its own, saved with the rest."""
    receive: Callable[[Memory, Input, float], bool] | None = None
    """Sees each message that is no frame, with the time. What it takes (True) does not become news."""
    update: Callable[[Situation], None] | None = None
    """Sees each frame that is weighed, before the ranking."""
    adapt: Callable[[Situation, Policy], Policy] | None = None
    """Returns the policy to rank this frame with."""
