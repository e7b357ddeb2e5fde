"""Policies played in the practice city, in this process."""

from bot.bench.results import Run
from bot.bench.simulate import play

__all__ = ["Run", "play"]
