"""Times parsing and deciding, frame by frame, over a stretch of a real life at 4 Hz."""

import random
import time
from typing import NamedTuple

from bot.bench import play
from bot.bench.simulate import Step
from bot.measure.frames import as_sent, with_entities
from bot.testing import state
from policies import Decision, survivor
from policies.inputs import Input
from policies.mind import Mind
from practice_city.scenarios import SCENARIOS
from relay_client import State, parse_message
from relay_client.citymap import parse_map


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


def time_among_nodes(times: int) -> float:
    """Microseconds of CPU a frame, for a thirsty walker whose map has so many times the usual nodes."""
    city, scatter = parse_map(SCENARIOS["town"].build(1).layout.to_wire()), random.Random(1)
    tiles = [
        {"tile_x": x, "tile_y": y}
        for y, row in enumerate(city.obstacles)
        for x, code in enumerate(row)
        if not code
    ]
    added = [
        node.model_copy(update={"id": f"{node.id} {copy}", **scatter.choice(tiles)})
        for copy in range(1, times)
        for node in city.nodes
    ]
    mind = Mind(survivor)
    mind.step(city.model_copy(update={"nodes": (*city.nodes, *added)}), 0)
    frames = [state(thirst=30, wallet=0, status="walking", x=200 + 14 * step, y=1500) for step in range(200)]
    mind.step(frames[0], 0)  # The map is searched once, on arrival.
    began = time.thread_time_ns()
    for step, frame in enumerate(frames, 1):
        mind.step(frame, 2 * step)
    return (time.thread_time_ns() - began) / 1000 / len(frames)
