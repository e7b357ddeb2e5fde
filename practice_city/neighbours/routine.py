"""A neighbour's day. Each errand is a generator that yields how many seconds to wait."""

import math
from collections.abc import Generator, Iterator

from practice_city import rules
from practice_city.actions import attempt
from practice_city.city import City
from practice_city.clock import Timer
from practice_city.layout import Node
from practice_city.neighbours import lines
from practice_city.neighbours.talking import Voice
from practice_city.resident import NEVER, CityResident
from practice_city.rules import BLADDER, ENERGY, GOODS, HUNGER, SOCIAL, THIRST
from practice_city.terrain import Point
from relay_client import actions

Errand = Iterator[float]
Trip = Generator[float, None, bool]
"""Returns whether it got there."""

# Workplaces in order of liking; None is outdoors. Kinds not named live off the wild.
_WORKPLACES: dict[str | None, tuple[str | None, ...]] = {
    "talker": (None, "shop"),
    "worker": ("mortuary", "bank", "station"),
    "officer": ("police",),
    "petitioner": ("hall",),
    "silent": ("bank", "toilet"),
    "loiterer": (None,),
}
_STAPLES = {THIRST: ("water", "fresh_spring"), HUNGER: ("bread", "berry_bush")}
SHORT, PLENTY = 60, 130
"""A need's level plus what is carried for it: when to fetch more, and when to stop."""
LONELY, CONTENT = 45, 85
PETITION_EVERY = 5 * rules.HOUR


class Neighbour:
    def __init__(self, city: City, me: CityResident) -> None:
        self.city, self.me, self.kind = city, me, me.registration.script
        self._voice = Voice(city, me)
        self._applied_at = self._petitioned_at = NEVER
        self._life = self._live()
        self._timer = Timer(self._resume)
        city.clock.set(self._timer, city.clock.now + me.dice.uniform(1, 20))

    @property
    def now(self) -> float:
        return self.city.clock.now

    def _resume(self) -> None:
        if self.me.is_alive:
            self.city.clock.set(self._timer, self.now + next(self._life))

    def _do(self, action: actions.Action) -> bool:
        return attempt(self.city, self.me, action)

    def _level(self, need: int) -> float:
        return self.me.body.level(need, self.city.clock.now)

    def _reserve(self, need: int) -> float:
        carried = 0
        for item in self.me.inventory.values():
            good = GOODS[item.type]
            carried += (good.hunger if need == HUNGER else good.thirst) * item.quantity
        return self._level(need) + carried

    def _live(self) -> Errand:
        while True:
            if self.me.is_asleep or self.me.is_detained:
                yield 60
                continue
            self._eat()
            yield from self._next_errand()
            yield 1

    def _next_errand(self) -> Errand:
        levels = self.me.body.at(self.now)
        if levels[BLADDER] > 72:
            return self._visit("toilet", actions.UseToilet())
        if levels[ENERGY] < 38:
            return self._sleep()
        if not self.me.job and self.kind in _WORKPLACES and self.now > self._applied_at + 12 * rules.HOUR:
            return self._find_work()
        need = min(_STAPLES, key=self._reserve)
        if self._reserve(need) < SHORT and (errand := self._supply(need)):
            return errand
        if levels[SOCIAL] < LONELY:
            return self._seek_company()
        return self._occupation()

    def _occupation(self) -> Errand:
        me = self.me
        if me.is_officer and (wanted := [r for r in self.city.living() if r.wanted and not r.is_detained]):
            return self._bring_in(wanted[0])
        if self.kind == "petitioner" and self.now > self._petitioned_at + PETITION_EVERY:
            return self._petition()
        if self.now > me.ubi_at + rules.UBI_SECONDS:
            return self._visit("bank", actions.CollectUbi())
        return self._pass_time()

    def _eat(self) -> None:
        for item_type in list(self.me.inventory):
            good = GOODS[item_type]
            need, gain = (HUNGER, good.hunger) if good.hunger > good.thirst else (THIRST, good.thirst)
            while gain and item_type in self.me.inventory and self._level(need) + gain < 90:
                if not self._do(actions.Consume(item_id=self.me.inventory[item_type].id)):
                    return

    def _go(self, order: actions.MoveTo) -> Trip:
        while (wait := self._voice.engaged_until - self.now) > 0 and self._level(BLADDER) < 90:
            yield wait
        if not self._do(order):
            return False
        walk = self.me.walk
        while self.me.walk:
            yield self.me.walk.times[-1] - self.now + rules.TICK
        return walk is not None and (order.target is None or self.me.building is walk.into)

    def _go_to(self, point: Point) -> Trip:
        return self._go(actions.MoveTo(x=point[0], y=point[1]))

    def _go_in(self, building_type: str) -> Trip:
        if self.me.is_in(building_type):
            return True
        return (yield from self._go(actions.MoveTo(target=self.city.by_type[building_type].id)))

    def _visit(self, building_type: str, action: actions.Action) -> Errand:
        if (yield from self._go_in(building_type)):
            self._do(action)
            yield rules.TOILET_SECONDS

    def _sleep(self) -> Errand:
        yield max(0.0, self._voice.engaged_until - self.now)
        self._do(actions.Sleep())

    def _find_work(self) -> Errand:
        if not (yield from self._go_in("hall")):
            return
        self._applied_at = self.now
        # One talker is enough for the street; the next serves in the shop.
        taken = {r.job.workplace for r in self.city.living() if r.job and r.registration.script == self.kind}
        for workplace in sorted(_WORKPLACES[self.kind], key=lambda workplace: workplace in taken):
            job = next(job for job in self.city.jobs.values() if job.workplace == workplace)
            if self._do(actions.ApplyJob(job_id=job.id)):
                return

    def _supply(self, need: int) -> Errand | None:
        staple, node_type = _STAPLES[need]
        if self.me.wallet >= 2 * self.city.price(staple) and self.city.stock[staple]:
            return self._shop(need)
        if self.kind == "pauper":
            return None
        # A worker keeps at it until things are pressing, for the wage will buy more than the wild gives.
        if self.me.job and self._reserve(need) > SHORT / 2:
            return None
        return self._forage() if self._nearest(node_type) else None

    def _shop(self, most_wanted: int) -> Errand:
        if not (yield from self._go_in("shop")):
            return
        need = most_wanted
        while self._reserve(need) < PLENTY and self._do(actions.Buy(item_type=_STAPLES[need][0])):
            need = min(_STAPLES, key=self._reserve)

    def _nearest(self, *node_types: str) -> Node | None:
        here = self.me.position(self.now)
        nodes = [node for node in self.city.layout.nodes if node.type in node_types and node.uses(self.now)]
        return min(nodes, key=lambda node: math.dist(here, node.middle), default=None)

    def _forage(self) -> Errand:
        while self._level(ENERGY) > 20 and self._level(BLADDER) < 85:
            node = self._nearest(*(kind for n, (_, kind) in _STAPLES.items() if self._reserve(n) < 100))
            if node is None or not (yield from self._go_to(node.middle)):
                return
            while self._do(actions.Forage(node_id=node.id)):
                yield 1
            self._eat()

    def _seek_company(self) -> Errand:
        here = self.me.position(self.now)
        others = [r for r in self.city.living() if r is not self.me and not r.walk and not r.is_detained]
        if not others:
            yield from self._pass_time()
            return
        # Its own kind first, so that nobody's bot is handed company that it did not look for.
        host = min(others, key=lambda other: (not other.registration.script, math.dist(here, other.place)))
        if host.building:
            yield from self._go_in(host.building.type)
        else:
            yield from self._go_to(host.place)
        for _ in range(40):
            if self._level(SOCIAL) > CONTENT or math.dist(self.me.place, host.position(self.now)) > 140:
                return
            self._voice.remark()
            yield 29

    def _bring_in(self, suspect: CityResident) -> Errand:
        yield from self._go_to(suspect.position(self.now))
        if self.me.suspect or self._do(actions.Arrest(target_id=suspect.id)):
            yield from self._visit("police", actions.BookSuspect())
        else:
            yield 30

    def _petition(self) -> Errand:
        self._petitioned_at = self.now
        category, description = lines.PETITIONS[self.me.tally.petitions % len(lines.PETITIONS)]
        yield from self._visit("hall", actions.WritePetition(category=category, description=description))

    def _pass_time(self) -> Errand:
        """At work, or else strolling about the square, where only a loiterer stays in one spot."""
        me = self.me
        if me.job and me.job.workplace:
            if not (yield from self._go_in(me.job.workplace)):
                return
            if me.suspect:
                self._do(actions.BookSuspect())
        elif self.kind != "loiterer" or me.building or math.dist(me.place, self.city.layout.square) > 200:
            x, y = self.city.layout.square
            along, across = me.dice.uniform(-150, 150), me.dice.uniform(-36, 36)
            offset = (along, across) if me.dice.random() < 0.5 else (across, along)
            yield from self._go_to((x + offset[0], y + offset[1]))
        yield me.dice.uniform(400, 800)
