"""The cities that the bench plays in."""

from dataclasses import dataclass, field, replace

from practice_city.city import City
from practice_city.neighbours import move_in
from practice_city.rules import Settings


@dataclass(frozen=True)
class Scenario:
    settings: Settings = field(default_factory=Settings)
    neighbours: int = 8
    beside_stock_relay: bool = False

    def build(self, seed: int) -> City:
        city = City(replace(self.settings, seed=seed))
        move_in(city, self.neighbours)
        return city


SCENARIOS = {
    "town": Scenario(),
    "no-jobs": Scenario(Settings(hiring=False)),
    "bridge": Scenario(Settings(dialect="published"), beside_stock_relay=True),
    "reskinned": Scenario(Settings(reskinned=True, price_factor=2, appetite=1.5)),
    "crowd": Scenario(neighbours=0),
}
