"""Policies played in the practice city, in this process."""

from bot.bench.playing import play
from bot.bench.runs import Run

__all__ = ["Run", "play"]
