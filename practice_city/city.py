"""Everything a city holds. The rules that change it are in `life` and `actions`."""

import random
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from practice_city import display_names, rules
from practice_city.clock import Clock
from practice_city.mapmaker import draw_map
from practice_city.presence import Presence
from practice_city.resident import Line, Resident
from practice_city.rules import GOODS, Job, Settings
from practice_city.scenery import Scenery
from practice_city.terrain import Point, Terrain
from relay_client.messages import Event
from relay_client.state import Item

FOUNDED = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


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
        self.scenery = Scenery(self.layout)
        self.buildings = {building.id: building for building in self.layout.buildings}
        self.by_type = {building.type: building for building in self.layout.buildings}
        self.nodes = {node.id: node for node in self.layout.nodes}
        jobs = (job._replace(id=self.skin.job_ids.get(job.id, job.id)) for job in rules.JOBS)
        self.jobs = {job.id: job if settings.hiring else job._replace(places=0) for job in jobs}
        self.residents: dict[str, Resident] = {}
        self.presence = Presence()
        self.petitions: list[Petition] = []
        self.transcript: list[Line] | None = None
        """Set it to a list to have every line kept."""
        self.stock = {item_type: good.stock for item_type, good in GOODS.items()}
        self._delivery = now // rules.RESTOCK_SECONDS
        self._ids = random.Random(f"ids {settings.seed} {now}")
        self._timetable = random.Random(f"trains {settings.seed}").randrange(5, int(rules.TRAIN_SECONDS))

    def new_id(self) -> str:
        return str(uuid.UUID(int=self._ids.getrandbits(128), version=4))

    def timestamp(self, at: float) -> int:
        """The server's own clock, in milliseconds."""
        return round((self.epoch + at) * 1000)

    def iso_time(self, at: float) -> str:
        return datetime.fromtimestamp(self.epoch + at, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"

    def next_train(self) -> float:
        now = self.clock.now
        return now + rules.TRAIN_SECONDS - (now - self._timetable) % rules.TRAIN_SECONDS

    def living(self) -> list[Resident]:
        return [resident for resident in self.residents.values() if resident.is_alive]

    def by_passport(self, passport_no: str) -> Resident | None:
        return next((r for r in self.residents.values() if r.passport_no == passport_no), None)

    def price(self, item_type: str) -> int:
        return GOODS[item_type].price * self.settings.price_factor

    def in_stock(self, item_type: str) -> int:
        if (delivery := self.clock.now // rules.RESTOCK_SECONDS) != self._delivery:
            self._delivery = delivery
            self.stock.update({kind: good.stock for kind, good in GOODS.items() if good.sold_in == "shop"})
        return self.stock[item_type]

    def openings(self, job: Job) -> int:
        return job.places - sum(resident.job is job for resident in self.residents.values())

    def open_petitions(self) -> list[Petition]:
        oldest = self.clock.now - rules.PETITION_SECONDS
        self.petitions = [petition for petition in self.petitions if petition.filed_at > oldest]
        return self.petitions

    def hand(self, resident: Resident, item_type: str, quantity: int) -> None:
        """Add to a resident's stack of something, or take from it."""
        held = resident.inventory.get(item_type)
        if total := resident.count(item_type) + quantity:
            item_id = held.id if held else self.new_id()
            resident.inventory[item_type] = Item(id=item_id, type=item_type, quantity=total)
        else:
            del resident.inventory[item_type]

    def notify_near(self, point: Point, reach: float, text: str) -> None:
        for resident, _, _ in self.presence.near(point, reach, self.clock.now):
            if resident.is_alive:
                resident.notify(text)

    def emit(self, resident: Resident, event: str, /, **data: Any) -> None:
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
