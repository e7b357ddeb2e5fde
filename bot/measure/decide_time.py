"""Times parsing and deciding, frame by frame, over a stretch of a real life at 4 Hz."""

import time
from typing import NamedTuple

from bot.bench import play
from bot.bench.simulate import Step
from bot.measure.frames import as_sent, with_entities
from policies import Decision, survivor
from policies.inputs import Input
from policies.mind import Mind
from relay_client import State, parse_message


class Timings(NamedTuple):
    """In microseconds of CPU time."""

    every: list[float]
    weighed: list[float]
    """Those of the frames that the mind did not pass over as showing nothing new."""


def time_frames(hours: float, entities: int) -> Timings:
    timings = Timings([], [])

    def timed(mind: Mind) -> Step:
        def step(message: Input, at: float) -> Decision:
            if not isinstance(message, State):
                return mind.step(message, at)
            raw = as_sent(with_entities(message, entities))
            began = time.thread_time_ns()
            frame = parse_message(raw)
            decision = mind.step(frame, at)
            timings.every.append((time.thread_time_ns() - began) / 1000)
            if mind.now.state is frame:
                timings.weighed.append(timings.every[-1])
            return decision

        return step

    play(survivor, "town", hours=hours, lifeguard=True, every_tick=True, wrap=timed)
    return timings
