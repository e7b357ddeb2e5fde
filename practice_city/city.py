"""Everything a city holds. The rules that change it are in `lifecycle` and `actions`."""

import math
import random
import uuid
from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from practice_city import display_names, rules
from practice_city.clock import Clock, Timer
from practice_city.map_generator import draw_map
from practice_city.resident import CityResident, Line
from practice_city.rules import GOODS, Job, Settings
from practice_city.spatial_index import SpatialIndex
from practice_city.terrain import Point, Terrain
from practice_city.visible_places import VisiblePlaces
from relay_client.messages import Event
from relay_client.state import Item

FOUNDED = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


@lru_cache(maxsize=1)
def _iso_minute(minute: int) -> str:
    return datetime.fromtimestamp(minute * 60, UTC).isoformat()[:16]


@dataclass
class Petition:
    id: str
    author_id: str
    category: str
    description: str
    filed_at: float
    votes: dict[str, str] = field(default_factory=dict)


class City:
    def __init__(self, settings: Settings, now: float = rules.DAWN, wall_time: float = FOUNDED) -> None:
        self.settings = settings
        self.skin = display_names.RESKINNED if settings.reskinned else display_names.STOCK
        self.clock = Clock(now)
        self.started_at = now
        self.epoch = wall_time - now
        self.layout = draw_map(settings, self.skin)
        self.terrain = Terrain(self.layout.obstacles)
        self.visible_places = VisiblePlaces(self.layout)
        self.buildings = {building.id: building for building in self.layout.buildings}
        self.by_type = {building.type: building for building in self.layout.buildings}
        self.nodes = {node.id: node for node in self.layout.nodes}
        jobs = (job._replace(id=self.skin.job_ids.get(job.id, job.id)) for job in rules.JOBS)
        self.jobs = {job.id: job if settings.hiring else job._replace(places=0) for job in jobs}
        self.residents: dict[str, CityResident] = {}
        self.players: list[CityResident] = []
        """The residents who are not scripted neighbours."""
        self.positions = SpatialIndex()
        self.petitions: list[Petition] = []
        self.recent_lines: deque[Line] = deque(maxlen=100)
        self.transcript: list[Line] | None = None
        """Set it to a list to have every line kept."""
        self.stock = {item_type: good.stock for item_type, good in GOODS.items()}
        self.price_changes: list[tuple[str, float]] = []
        """Factors in force for now, each with its item type."""
        self._short_until: dict[str, float] = {}
        self._delivery = Timer(self._restock)
        self._await_delivery()
        self.id_dice = random.Random(f"ids {settings.seed} {now}")
        self._timetable = random.Random(f"trains {settings.seed}").randrange(5, int(rules.TRAIN_SECONDS))

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.id_dice.getrandbits(128), version=4))

    def timestamp(self, at: float) -> int:
        """The server's own clock, in milliseconds."""
        return round((self.epoch + at) * 1000)

    def iso_time(self, at: float) -> str:
        minute, milliseconds = divmod(self.timestamp(at), 60_000)
        return f"{_iso_minute(minute)}:{milliseconds // 1000:02}.{milliseconds % 1000:03}Z"

    def next_train(self) -> float:
        now = self.clock.now
        every = self.settings.real_seconds(rules.TRAIN_SECONDS)
        return now + every - (now - self._timetable) % every

    def world_time(self) -> float:
        """Game seconds since the midnight before the city's first dawn."""
        return rules.DAWN * rules.GAME_SPEED + (self.clock.now - rules.DAWN) * self.settings.game_speed

    def living(self) -> list[CityResident]:
        return [resident for resident in self.residents.values() if resident.is_alive]

    def by_passport(self, passport_no: str) -> CityResident | None:
        return next((r for r in self.residents.values() if r.passport_no == passport_no), None)

    def price(self, item_type: str) -> int:
        usual = self.settings.prices.get(item_type, GOODS[item_type].price * self.settings.price_factor)
        return math.ceil(
            usual * math.prod(factor for kind, factor in self.price_changes if kind == item_type)
        )

    def run_out(self, kind: str, until: float) -> None:
        """Empty every node of a type until then, or a good's shelf until the first delivery after."""
        self._short_until[kind] = until = max(until, self._short_until.get(kind, until))
        if kind in self.stock:
            self.stock[kind] = 0
        for node in self.layout.nodes:
            if node.type == kind:
                node.left, node.refills_at = 0, until

    def _await_delivery(self) -> None:
        every = self.settings.real_seconds(rules.RESTOCK_SECONDS)
        self.clock.set(self._delivery, ((self.clock.now + rules.TICK) // every + 1) * every)

    def _restock(self) -> None:
        for kind, good in GOODS.items():
            if good.sold_in == "shop" and self.clock.now >= self._short_until.get(kind, 0):
                self.stock[kind] = good.stock
        shop = self.by_type["shop"]
        self.notify_near(
            shop.middle, rules.NOTICE_RANGE, f"A delivery has filled the shelves of {shop.name}."
        )
        self._await_delivery()

    def openings(self, job: Job) -> int:
        return job.places - sum(resident.job is job for resident in self.residents.values())

    def open_petitions(self) -> list[Petition]:
        oldest = self.clock.now - self.settings.real_seconds(rules.PETITION_SECONDS)
        self.petitions = [petition for petition in self.petitions if petition.filed_at > oldest]
        return self.petitions

    def add_item(self, resident: CityResident, item_type: str, quantity: int, stacks: bool = True) -> Item:
        held = resident.inventory.get(item_type)
        if held and stacks:
            item = Item(id=held.id, type=item_type, quantity=held.quantity + quantity)
        else:
            item = Item(id=self.new_id(), type=item_type, quantity=quantity)
        resident.inventory[item.id if held and not stacks else item_type] = item
        return item

    def notify_near(self, point: Point, reach: float, text: str) -> None:
        for resident, _, _ in self.positions.near(point, reach, self.clock.now):
            if resident.is_alive:
                resident.notify(text)

    def emit(self, resident: CityResident, event: str, /, **data: Any) -> None:
        if resident.link:
            resident.tell(
                Event.model_construct(
                    event=event,
                    data=data,
                    resident_id=resident.id,
                    passport_no=resident.passport_no,
                    timestamp=self.timestamp(self.clock.now),
                )
            )
