"""How far the link to the city can be trusted, as the frames and results have shown."""

from dataclasses import dataclass

from policies.clock import HOUR, LONG_AGO, MINUTE

_OUTAGE = 4 * MINUTE
"""Longer than the mind ever looks away."""
_BRIEF = 2 * MINUTE
_LOSSY_FOR = 24 * HOUR
_MOST_UNANSWERED = 24


@dataclass(slots=True)
class Link:
    seen_at: float = LONG_AGO
    up_since: float = LONG_AGO
    was_brief: bool = False
    """Whether it stayed up only briefly before the last outage."""
    round_trip: float | None = None
    """Seconds from an action to the frame after its result. None where no result has ever come."""
    lost_at: float = LONG_AGO
    """When an action last went missing."""
    unanswered: int = 0
    """Actions sent since the last result."""

    def see_frame(self, time: float) -> bool:
        """Returns whether it ends an outage."""
        is_back = time - self.seen_at > _OUTAGE
        if is_back:
            self.was_brief, self.up_since = 0 < self.seen_at - self.up_since < _BRIEF, time
        self.seen_at = time
        return is_back

    @property
    def is_brief(self) -> bool:
        """Whether it may drop at any moment, and for long."""
        return self.was_brief and self.seen_at - self.up_since < _BRIEF

    @property
    def resend_after(self) -> float | None:
        """How long to wait for a result before sending again. None unless only some actions arrive."""
        is_lossy = self.seen_at - self.lost_at < _LOSSY_FOR and self.unanswered < _MOST_UNANSWERED
        return self.round_trip if is_lossy else None
