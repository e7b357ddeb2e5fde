from dataclasses import dataclass

from policies.clock import LONG_AGO


@dataclass(slots=True)
class TalkMemory:
    last_line_at: float = LONG_AGO
    """When it last spoke, or heard a line from within 150 px."""
