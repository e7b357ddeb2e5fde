"""What a frame costs, in microseconds of CPU, with so many times the usual nodes, memory or knowledge."""

import random
import string
import time

from bot.bench.scenario_file import load_scenario
from bot.fleet.temp_city import throwaway_home
from bot.plugins.source import PolicySource
from bot.runtime.supervisor import Supervisor
from bot.testing import person, speech, state
from policies import survivor
from policies.mind import Mind
from policies.profile import Profile
from policies.talk.persona import Document, Persona
from relay_client.citymap import parse_map

_USUAL_ACQUAINTANCES = 10
_USUAL_DOCUMENTS = 8
"""Of 100 kB each."""
_FRAMES_A_MINUTE = 240


def time_among_nodes(times: int) -> float:
    """Microseconds of CPU a frame, for a thirsty walker whose map has so many times the usual nodes."""
    city, scatter = parse_map(load_scenario("town").build(1).layout.to_wire()), random.Random(1)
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


def _sentence(rng: random.Random, words: list[str], length: int) -> str:
    return " ".join(rng.choices(words, k=length)).capitalize() + "."


def _made_up_words(rng: random.Random) -> list[str]:
    return ["".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(20_000)]


def time_with_memory(times: int) -> float:
    """Through the supervisor, with its checkpoints, once each acquaintance has said four long lines."""
    words = _made_up_words(rng := random.Random(1))
    names = [f"Neighbour{number}" for number in range(_USUAL_ACQUAINTANCES * times) for _ in range(4)]
    frames = [state(status="walking", x=200 + 2 * step) for step in range(4 * _FRAMES_A_MINUTE)]
    with (
        throwaway_home(),
        Supervisor(PolicySource(), Profile(), passport="SPEED", remembers=False) as resident,
    ):
        for number, name in enumerate(names):
            heard = speech(_sentence(rng, words, 34), by=name)
            resident.step(state(visible=[person(name)], audible=[heard]), 60 * number)
        began = time.thread_time_ns()
        for step, frame in enumerate(frames):
            resident.step(frame, 60 * len(names) + step / 4)
            resident.save_if_due()
            if step % _FRAMES_A_MINUTE == 0:
                resident.mind.saved()  # The save of each minute, which goes by the real clock.
        return (time.thread_time_ns() - began) / 1000 / len(frames)


def time_with_knowledge(times: int) -> float:
    """For frames in each of which somebody asks about a word in the persona's documents."""
    words = _made_up_words(rng := random.Random(1))
    texts = (
        " ".join(_sentence(rng, words, 10) for _ in range(1230)) for _ in range(_USUAL_DOCUMENTS * times)
    )
    mind = Mind(survivor, Profile(persona=Persona(knowledge=tuple(Document(text=text) for text in texts))))
    frames = [
        state(visible=[person(word)], audible=[speech(f"What do you know about {word}?", by=word)])
        for word in words[:21]
    ]
    mind.step(frames.pop(), 0)  # The documents are indexed once.
    began = time.thread_time_ns()
    for number, frame in enumerate(frames, 1):
        mind.step(frame, 300 * number)
    return (time.thread_time_ns() - began) / 1000 / len(frames)
