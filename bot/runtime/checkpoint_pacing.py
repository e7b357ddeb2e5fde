"""Spreads checkpoints out. A fleet that started together would take them all in one frame."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_REST_PER_SECOND_OF_WORK = 4
_LONGEST_REST = 0.2


class CheckpointPacer:
    def __init__(self) -> None:
        self._last_passport = ""
        self._free_at = 0.0

    def is_open_to(self, passport: str, now: float) -> bool:
        return passport == self._last_passport or now >= self._free_at

    @contextmanager
    def turn(self, passport: str) -> Iterator[None]:
        began = time.monotonic()
        yield
        ended = time.monotonic()
        self._last_passport = passport
        self._free_at = ended + min(_LONGEST_REST, _REST_PER_SECOND_OF_WORK * (ended - began))


PACER = CheckpointPacer()
