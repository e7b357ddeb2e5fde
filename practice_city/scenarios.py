"""What the bench plays in: a city's settings, who lives there, and what befalls it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from practice_city import lifecycle
from practice_city.city import City
from practice_city.clock import Timer
from practice_city.in_process import DirectClient
from practice_city.need_rates import update_rates
from practice_city.neighbours import move_in
from practice_city.resident import CityResident, Registration
from practice_city.rules import GOODS, HOUR, NEEDS, NEWCOMER_WALLET, Settings

Hours = tuple[float, float]
"""The least and the most. The seed picks between them."""


@dataclass(frozen=True)
class TimedEvent:
    kind: str
    at: Hours
    hours: Hours
    again_after: Hours | None = None
    """From its end to its next start."""
    of: tuple[str, ...] = ()
    """The node types or goods that run short, or whose price changes."""
    share: float = 1.0
    factor: float = 1.0


@dataclass(frozen=True)
class Scenario:
    settings: Settings = field(default_factory=Settings)
    neighbours: int | tuple[str, ...] = 8
    beside_stock_relay: bool = False
    name: str = "custom"
    is_crowd: bool = False
    is_society: bool = False
    count: int = 10
    """The size of a crowd, unless the bench is given another. So too with `hours`."""
    hours: float = 24
    needs: Mapping[str, float] = field(default_factory=dict)
    wallet: int = NEWCOMER_WALLET
    items: Mapping[str, int] = field(default_factory=dict)
    events: tuple[TimedEvent, ...] = ()

    def build(self, seed: int) -> City:
        city = City(replace(self.settings, seed=seed))
        move_in(city, self.neighbours)
        return city

    def admit(self, city: City, registration: Registration) -> CityResident:
        resident = lifecycle.admit(city, registration)
        resident.body.start_at({NEEDS.index(need): level for need, level in self.needs.items()})
        resident.wallet = resident.tally.peak_wallet = self.wallet
        for item_type, quantity in self.items.items():
            city.add_item(resident, item_type, quantity)
        update_rates(city, resident)
        return resident

    def schedule_events(self, city: City, clients: Sequence[DirectClient]) -> None:
        for number, event in enumerate(self.events):
            # Its own dice, so that every policy meets the same times.
            dice = random.Random(f"event {number} {city.settings.seed}")
            _follow(city, _occurrences(city, clients, event, dice))


def _follow(city: City, waits: Iterator[float]) -> None:
    def resume() -> None:
        if (hours := next(waits, None)) is not None:
            city.clock.set(timer, city.clock.now + hours * HOUR)

    timer = Timer(resume)
    resume()


def _occurrences(
    city: City, clients: Sequence[DirectClient], event: TimedEvent, dice: random.Random
) -> Iterator[float]:
    """Yields the hours to each start and each end."""
    pause: Hours | None = event.at
    while pause:
        yield dice.uniform(*pause)
        hours = dice.uniform(*event.hours)
        undo = _begin(city, clients, event, city.clock.now + hours * HOUR)
        yield hours
        undo()
        pause = event.again_after


def _begin(city: City, clients: Sequence[DirectClient], event: TimedEvent, end: float) -> Callable[[], None]:
    """Returns what ends it. Events may overlap."""
    undo = ExitStack()
    if event.kind == "shortage":
        for kind in event.of:
            city.run_out(kind, end)
    elif event.kind == "price_change":
        for item_type in event.of or GOODS:
            city.price_changes.append((item_type, event.factor))
            undo.callback(city.price_changes.remove, (item_type, event.factor))
    elif event.kind == "outage":
        for client in clients:
            client.disconnect()
            undo.callback(client.reconnect)
    else:
        for client in clients:
            client.losses.append(event.share)
            undo.callback(client.losses.remove, event.share)
    return undo.close
