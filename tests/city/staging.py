"""Residents driven by hand, who see the city's messages exactly as a socket would carry them."""

import json

from practice_city import actions, connections, lifecycle, motion
from practice_city.city import City
from practice_city.frames import perceive
from practice_city.need_rates import update_rates
from practice_city.resident import Registration
from practice_city.rules import NEEDS, Settings
from practice_city.served.wire_format import encode, to_wire

HOUR = 3600
NOON = 4 * HOUR


def new_city(now=NOON, **settings):
    return City(Settings(**settings), now)


def wait(city, seconds):
    city.clock.run_until(city.clock.now + seconds)


class Actor:
    """Stands `east` px from the middle of town, with its train already come."""

    def __init__(self, city, name="Ada", east=0, referred_by=None, **needs):
        self.city = city
        self.resident = lifecycle.admit(city, Registration(f"{name} Tester", name, referred_by=referred_by))
        self.resident.train_at = None
        self.id = self.resident.id
        self.link = connections.connect(city, self.resident)
        self.received = []
        self.put(city.layout.square[0] + east, city.layout.square[1])
        self.set(**needs)

    def put(self, x, y):
        self.resident.building = None
        motion.stand(self.city, self.resident, (x, y))

    def put_in(self, building_type):
        motion.enter(self.city, self.resident, self.city.by_type[building_type])

    def set(self, **needs):
        self.resident.body.settle(self.city.clock.now)
        for need, level in needs.items():
            self.resident.body.levels[NEEDS.index(need)] = level
        update_rates(self.city, self.resident)

    def hold(self, item_type, quantity=1):
        self.city.add_item(self.resident, item_type, quantity)
        return self.resident.inventory[item_type].id

    def hire(self, job_id):
        self.put_in("hall")
        assert self.do("apply_job", job_id=job_id)["status"] == "ok"

    def _to_wire(self, message):
        self.received.append(json.loads(encode(to_wire(self.city, self.resident, message))))
        return self.received[-1]

    def collect(self):
        messages, self.link.outbox = self.link.outbox, []
        return [self._to_wire(message) for message in messages]

    def send(self, wire):
        self.collect()
        actions.submit(self.city, self.resident, wire)
        return self.collect()[0]

    def do(self, kind, /, **params):
        return self.send({"type": kind, "params": params})

    def refusal(self, kind, /, **params):
        result = self.do(kind, **params)
        assert result["status"] == "error", result
        return result["reason"]

    def say(self, text, to=None, volume="normal"):
        return self.do("speak", text=text, volume=volume, to=to and to.id)

    def finish_walk(self):
        while walk := self.resident.walk:
            self.city.clock.run_until(walk.times[-1])

    def frame(self):
        frame = perceive(self.city, self.resident, self.link)
        self.collect()
        return self._to_wire(frame)["data"]

    @property
    def me(self):
        return self.frame()["self"]

    @property
    def needs(self):
        return self.resident.body.named(self.city.clock.now, 6)

    def sees(self, thing):
        return next((seen for seen in self.frame()["visible"] if seen["id"] == thing.id), None)

    def events(self, kind):
        self.collect()
        return [message["data"]["data"] for message in self.received if message.get("event_type") == kind]
