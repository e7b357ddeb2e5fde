"""One run: minds placed in a practice city, with no sockets and no sleeps."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable

from bot.bench.results import Run
from bot.bench.scenario_file import load_scenario
from bot.bench.society import Town
from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.mind import Mind
from policies.policy import Policy
from policies.profile import Profile
from policies.talk.persona import Persona
from practice_city.building_list import building_list
from practice_city.in_process import DirectClient, RelayClient, Reply
from practice_city.report import report
from practice_city.resident import Registration
from practice_city.rules import HOUR
from practice_city.scenarios import Scenario
from relay_client.citymap import parse_map, parse_prices
from relay_client.messages import Message

Step = Callable[[Input, float], Decision]
_NAMES = ("Robin", "Alba", "Cedric", "Dana", "Emeka", "Freya", "Gus", "Hana", "Ivo", "Jo")


class _Player:
    """Adapts a mind to the city, and passes its `team.*` signals to the rest of its team."""

    def __init__(self, step: Step, team: list["_Player"]) -> None:
        self.step, self.team = step, team
        self.switches = 0
        self.tasks = Counter[str]()

    def receive(self, message: Message, at: float) -> Reply:
        decision = self.step(message, at)
        self.switches += decision.changed
        for topic, data in decision.signals:
            if topic == "task":
                self.tasks[data.get("status", "")] += 1
        if decision.signals and self.team:
            self._post(decision.signals, at)
        actions = [order.to_wire() for order in decision.orders]
        return Reply(actions, decision.look_again_in, decision.ignored_speakers)

    def _post(self, signals: tuple[Signal, ...], at: float) -> None:
        post = deque((self, signal) for signal in signals)
        while post:
            sender, signal = post.popleft()
            if signal.topic.startswith("team."):
                for member in self.team:
                    if member is not sender and (answers := member.step(signal, at).signals):
                        post.extend((member, answer) for answer in answers)


def _registration(number: int, town: Town | None) -> Registration:
    lap, place = divmod(number, len(_NAMES))
    name = town.names[number] if town else f"{_NAMES[place]}{lap + 1 if lap else ''}"
    return Registration(f"{name} Bench", name, framework="otra-bot")


def play(
    policy: Policy,
    scenario: str | os.PathLike[str] | Scenario = "town",
    seed: int = 1,
    hours: float = 24,
    count: int = 1,
    lifeguard: bool = False,
    *,
    independent: bool = False,
    every_tick: bool = False,
    persona: Persona | None = None,
    transcript: bool = False,
    wrap: Callable[[Mind], Step] | None = None,
    on_hour: Callable[[], object] | None = None,
) -> Run:
    """Play `count` residents, who arrive together, until the hours are up.

    `independent` residents neither know of each other nor signal. `every_tick` gives frames at 4 Hz in place
    of skipping ahead. `wrap` is given each new mind, and returns what is called in place of its `step`.
    """
    started = time.process_time()
    setting = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    city = setting.build(seed)
    city.transcript = [] if transcript or setting.is_society else None
    start, is_team = city.clock.now, count > 1 and not independent
    is_cut_off = setting.beside_stock_relay
    briefing = () if is_cut_off else (parse_map(city.layout.to_wire()), parse_prices(building_list(city)))
    venues = {each.type: each.id for each in city.layout.buildings}
    town = Town(seed, count, hours, start, venues) if setting.is_society else None
    minds, players, clients = [], list[_Player](), []
    for number in range(count):
        profile = Profile(
            seed=seed * 1000 + number,
            lifeguard=lifeguard,
            teammates=count - 1 if is_team else 0,
            persona=persona or (town.personas[number] if town else Persona()),
        )
        minds.append(mind := Mind(policy, profile))
        step = wrap(mind) if wrap else mind.step
        players.append(
            player := _Player(town.watch(mind, step) if town else step, players if is_team else [])
        )
        for message in briefing:
            player.step(message, start)
        resident = setting.admit(city, _registration(number, town))
        clients.append((RelayClient if is_cut_off else DirectClient)(city, resident, player, every_tick))
    setting.schedule_events(city, clients)
    end = start + hours * HOUR
    while city.clock.now < end:
        city.clock.run_until(min(end, city.clock.now + HOUR))
        if on_hour:
            on_hour()
    return Run(
        policy=policy.name,
        scenario=setting.name,
        seed=seed,
        hours=hours,
        lives=[report(city, client.resident) for client in clients],
        switches=sum(player.switches for player in players),
        tasks=sum((player.tasks for player in players), Counter[str]()),
        frames=sum(client.frames for client in clients),
        cpu_seconds=time.process_time() - started,
        city=city,
        residents=[client.resident for client in clients],
        minds=minds,
        society=town.figures([each.resident for each in clients], city.transcript or []) if town else None,
    )
