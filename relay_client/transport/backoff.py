"""How long to wait before trying a server again."""

import itertools
import random
from collections.abc import Iterator

_JITTER = 1.25


def delays() -> Iterator[float]:
    """Under 4 s for the first minute, so that a short outage ends quickly, and then up to 30 s.

    The first 20 s hold at most nine attempts.
    """
    for seconds in itertools.chain((0.5, 1, 2), [3] * 19, (6, 12), itertools.repeat(24)):
        yield seconds * random.uniform(1, _JITTER)
