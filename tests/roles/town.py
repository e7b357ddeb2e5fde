"""A practice city in this process, with minds that play roles and puppets that a test moves."""

import json
import math
from dataclasses import replace

from bot.bench.scenario_file import load_scenario
from bot.characters import CharacterSettings
from bot.characters.loader import read_tour
from bot.characters.tour_guides import place_guides
from policies import survivor
from policies.mind import Mind
from policies.profile import Profile
from policies.roles.role import Role
from practice_city import actions, lifecycle, motion
from practice_city.building_list import building_list
from practice_city.in_process import DirectClient, RelayClient, Reply
from practice_city.need_rates import update_rates
from practice_city.resident import Registration
from practice_city.rules import NEEDS
from relay_client import Event
from relay_client.citymap import parse_map, parse_prices
from tests.support import ROOT

CHARACTER = ROOT / "examples" / "lamplighter"
TOUR = ROOT / "examples" / "lamplight-tour.json"
CONTENT = {"hunger": 100, "thirst": 100, "energy": 100, "bladder": 0, "social": 100}


def character(*files, obey=(), follow=None):
    paths = tuple(CHARACTER / f"{name}.json" for name in files)
    return CharacterSettings(paths, tuple(obey), follow).applied_to(Profile())


def written(folder, data, name="file.json"):
    (folder / name).write_text(json.dumps(data))
    return folder / name


def example(path):
    return json.loads(path.read_text())


class Somebody:
    def __init__(self, town, name, content=True):
        self.town, self.city = town, town.city
        self.resident = lifecycle.admit(town.city, Registration(f"{name} Tester", name))
        self.resident.train_at = None
        self.id, self.passport = self.resident.id, self.resident.passport_no
        if content:
            self.feel(**CONTENT)

    def feel(self, **levels):
        body = self.resident.body
        body.settle(self.city.clock.now)
        for need, level in levels.items():
            body.add(NEEDS.index(need), level - body.levels[NEEDS.index(need)])
        update_rates(self.city, self.resident)

    @property
    def position(self):
        return self.resident.position(self.city.clock.now)

    def distance(self, other):
        return math.dist(self.position, other.position)

    def put_beside(self, other):
        motion.stand(self.city, self.resident, other.position)

    @property
    def said(self):
        return [line.text for line in self.city.transcript if line.speaker_id == self.id]


class Puppet(Somebody):
    def __init__(self, town, name):
        super().__init__(town, name)
        self.heard = []
        DirectClient(town.city, self.resident, self)

    def receive(self, message, at):
        if isinstance(message, Event) and message.event == "speech_heard":
            self.heard.append(f"{message.data['from_name']}: {message.data['text']}")
        return Reply((), 60)

    def do(self, kind, **params):
        actions.submit(self.city, self.resident, {"type": kind, "params": params})

    def say(self, text, to=None, then_wait=12):
        """What it hears in the next seconds."""
        before = len(self.heard)
        self.do("speak", text=text, volume="normal", **({"to": to.id} if to else {}))
        assert self.said[-1] == text, "the city refused the line"
        self.town.run(then_wait)
        return " ".join(self.heard[before:])

    def set_off(self, goal):
        """For a type of building, a stop of a tour, or a point."""
        if isinstance(goal, tuple):
            self.do("move_to", x=goal[0], y=goal[1])
        elif isinstance(goal, str) or goal.building_id:
            self.do(
                "move_to", target=self.city.by_type[goal].id if isinstance(goal, str) else goal.building_id
            )
        else:
            self.do("move_to", x=goal.x, y=goal.y)

    def walk(self, goal, then_wait=0):
        """What it hears on the way, and in the next seconds."""
        before = len(self.heard)
        self.set_off(goal)
        self.town.run_until(lambda: self.resident.walk is None)
        self.town.run(then_wait)
        return " ".join(self.heard[before:])


class Actor(Somebody):
    def __init__(self, town, name, profile, policy=survivor, content=True):
        super().__init__(town, name, content)
        self.mind, self.signals, self.decision = Mind(policy, profile), [], None
        town.actors.append(self)
        if town.is_beside_stock_relay:
            RelayClient(town.city, self.resident, self)
            return
        for briefing in (town.map, parse_prices(building_list(town.city))):
            self.mind.step(briefing, town.city.clock.now)
        DirectClient(town.city, self.resident, self)

    def receive(self, message, at):
        self.decision = decision = self.mind.step(message, at)
        self.signals += decision.signals
        for signal in decision.signals:
            for other in self.town.actors:
                if other is not self and signal.topic.startswith("team."):
                    other.mind.step(signal, at)
        return Reply([order.to_wire() for order in decision.orders], decision.look_again_in)

    @property
    def doing(self):
        return (self.mind.now.memory.doing or ("",))[0]

    def notices(self, kind):
        return [s.data["text"] for s in self.signals if s.topic == "notice" and s.data["kind"] == kind]


class Town:
    def __init__(self, scenario="town", seed=1, neighbours=0):
        setting = replace(load_scenario(scenario), neighbours=neighbours)
        self.city, self.is_beside_stock_relay = setting.build(seed), setting.beside_stock_relay
        self.city.transcript = []
        self.map = parse_map(self.city.layout.to_wire())
        self.actors = []

    def run(self, seconds):
        self.city.clock.run_until(self.city.clock.now + seconds)

    def run_until(self, condition, seconds=300):
        for _ in range(int(seconds)):
            self.run(1)
            if condition():
                return
        raise AssertionError(f"still false after {seconds} s")

    def place_guides(self, path=TOUR, content=True):
        guides = place_guides(read_tour(path).experience, self.map)
        actors = []
        for seed, guide in enumerate(guides):
            role = Role(post=guide.post)
            profile = Profile(seed=seed, persona=guide.persona, role=role, teammates=len(guides) - 1)
            actors.append(Actor(self, guide.agent.name.split()[0], profile, content=content))
            actors[-1].stop = guide.post.stop
        return actors
