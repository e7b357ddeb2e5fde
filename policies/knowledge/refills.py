"""How long a kind of node takes to refill, narrowed down by halves from what is seen."""

from dataclasses import dataclass

from policies.clock import LONG_AGO, MINUTE

WATCHED = 30.0
"""Two looks at a node this close together count as watching it."""
_SLACK = 8.0


@dataclass(slots=True)
class RefillSearch:
    at_least: float = 0
    """The longest that one was seen to stay empty. It is dropped if another refills sooner."""
    revised_at: float = LONG_AGO

    def revise(self, believed: float, empty_after: float, full_after: float) -> float:
        """The time to try next, given how long after its emptying a node was seen empty, and then full."""
        if full_after < believed - _SLACK:
            self.at_least = max(empty_after, self.at_least if self.at_least < full_after else 0)
        elif empty_after > believed + _SLACK:
            self.at_least = empty_after
        else:
            return believed
        guess = full_after if full_after - self.at_least < WATCHED else (self.at_least + full_after) / 2
        # A drought, or a restart that refills everything, must be undone in a step.
        guess = max(MINUTE, believed / 2, min(2 * believed, guess))
        self.at_least = min(self.at_least, guess)
        return guess
