"""The story in the captures, acted out in the practice city: the same actions, as far apart in time.

Our map differs, so places and ids are translated, and the story waits for a longer walk or nap.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from practice_city.rules import DAWN
from tests.city.staging import Actor, new_city
from tests.support import capture

PARTS = {
    "Ada": ("conversation-ada", "town-errands", "forage-sleep-work", "police-and-map", "body-bounty"),
    "Bo": ("conversation-bo", "neglect-to-death"),
}


@dataclass
class Story:
    real: dict = field(default_factory=lambda: defaultdict(list))
    """Each resident's incoming messages."""
    ours: dict = field(default_factory=dict)
    results: list = field(default_factory=list)
    """Each action, with the real server's result and ours."""


def _script():
    rows = []
    for name, files in PARTS.items():
        at = DAWN
        for row in (row for file in files for row in capture(file)):
            if row["msg"]["type"] == "perception":
                at = row["msg"]["data"]["world_time"] / 3
            rows.append((at, name, row["dir"], row["msg"]))
    return sorted(rows, key=lambda row: row[0])


class _Stage:
    def __init__(self):
        self.city = new_city(DAWN)
        self.actors = {name: Actor(self.city, name) for name in PARTS}
        for actor in self.actors.values():
            actor.put(*self.city.layout.platform)
        self.names, self.item_types, self.delay = {}, {}, 0.0

    def catch_up(self, at, resident, real):
        self.item_types |= {item["id"]: item["type"] for item in real["inventory"]}
        self.wait_for(at, lambda: real["status"] != "idle" or not (resident.walk or resident.is_asleep))

    def wait_for(self, at, condition):
        clock = self.city.clock
        clock.run_until(max(clock.now, at + self.delay))
        while not condition():
            clock.run_until(clock.now + 0.25)
            self.delay += 0.25

    def translate(self, actor, params, upcoming):
        ours = dict(params)
        for key, value in params.items():
            if value in self.names:
                ours[key] = self.actors[self.names[value]].id
            elif value in self.item_types:
                ours[key] = actor.resident.inventory[self.item_types[value]].id
            elif key == "petition_id":
                ours[key] = self.city.petitions[0].id
        if params.get("x", -1) > 0:
            # A walk is to the node that is foraged next, or else to Bo.
            node_id = upcoming["params"].get("node_id")
            bo = self.actors["Bo"].resident
            ours["x"], ours["y"] = self.city.nodes[node_id].middle if node_id else bo.place
        return ours


def reenact():
    stage, story, script = _Stage(), Story(), _script()
    orders = [message for _, name, way, message in script if way == "out" and name == "Ada"]
    pending = defaultdict(list)
    for _, name, _, message in script:
        if message["type"] == "welcome":
            stage.names[message["resident"]["id"]] = name
    for at, name, way, message in script:
        actor = stage.actors[name]
        if way == "out":
            upcoming = orders[(orders.index(message) + 1) % len(orders)] if name == "Ada" else None
            if message["type"] == "collect_body":
                stage.wait_for(at, lambda: not stage.actors["Bo"].resident.is_alive)
            params = stage.translate(actor, message.get("params", {}), upcoming)
            pending[name].append((message, actor.send({**message, "params": params})))
            continue
        story.real[name].append(message)
        if message["type"] in ("action_result", "inspect_result"):
            action, ours = pending[name].pop(0)
            story.results.append((action, message, ours))
        elif message["type"] == "perception":
            stage.catch_up(at, actor.resident, message["data"]["self"])
            if actor.resident.is_alive:
                actor.frame()
    for name, actor in stage.actors.items():
        actor.collect()
        story.ours[name] = actor.received
    return story


def shape(value, path=""):
    """Every path in a JSON value, with its type. Entities are told apart by their own `type`."""
    if isinstance(value, dict):
        found = {(path, "object")}
        for key, item in value.items():
            found |= shape(item, f"{path}.{'*' if path.endswith('inventory_summary') else key}")
        return found
    if isinstance(value, list):
        tags = [item["type"] if path.endswith(("visible", "_events")) else "" for item in value]
        return {(path, "list")}.union(*(shape(i, f"{path}[{t}]") for i, t in zip(value, tags, strict=True)))
    return {(path, "number" if type(value) in (int, float) else type(value).__name__)}


def spans(messages, holds):
    """Pairs of consecutive frames, as (seconds, before, after), where `holds` is true of both."""
    frames = [message["data"] for message in messages if message["type"] == "perception"]
    for before, after in pairwise(frames):
        if holds(before) and holds(after) and after["world_time"] > before["world_time"]:
            yield (after["world_time"] - before["world_time"]) / 3, before["self"], after["self"]


def stride(before, after):
    return math.dist((before["x"], before["y"]), (after["x"], after["y"]))
