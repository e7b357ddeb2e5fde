"""The city's numbers. Seconds and hours are real ones, and distances are pixels."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

HOUR = 3600.0
TICK = 0.25
GAME_SPEED = 3
"""The stock city's. `Settings.real_seconds` scales the spans that run on game time."""
DAWN = 7200.0
"""The clock's first reading, which is 06:00 in the game."""

NEEDS = ("hunger", "thirst", "energy", "bladder", "health", "social")
HUNGER, THIRST, ENERGY, BLADDER, HEALTH, SOCIAL = range(6)
NEWCOMER_NEEDS = (30.0, 45.0, 40.0, 60.0, 100.0, 100.0)
NEWCOMER_WALLET = 5

# Changes an hour.
HUNGER_DECAY, THIRST_DECAY, SOCIAL_DECAY, BLADDER_FILL = 6.25, 12.5, 100 / 24, 12.5
AWAKE_DRAIN, WORK_DRAIN = 5.0, 3.0
SLEEP_GAIN, BAG_SLEEP_GAIN = 400.0, 600.0
STARVING_HARM, PARCHED_HARM, LONELY_HARM, HEALING = 5.0, 8.0, 2.0, 2.0
TALK_SOCIAL, AFTERGLOW_SOCIAL, TALK_ENERGY = 100.0, 100 / 6, 2.0

HEALS_ABOVE, RESTED = 30.0, 90.0
COMPANY_APPETITE, TALK_APPETITE = 0.85, 0.7
ACCIDENT_BLADDER, ACCIDENT_FINE = 50.0, 2
TOILET_SECONDS, SHORTEST_SLEEP, WAKING_ENERGY = 3.0, 10.0, 20.0

TILE = 32
WALK_SPEED, RUN_SPEED = 60.0, 120.0
WALK_DRAIN = 0.02 * WALK_SPEED / TILE * HOUR
RUN_DRAIN = 0.06 * RUN_SPEED / TILE * HOUR
ELBOW_ROOM, NODE_REACH, REACH, COMPANY_RANGE, GIFT_RANGE, TALK_RANGE = 20, 48, 64, 100, 100, 150
NOTICE_RANGE, DEATH_NOTICE_RANGE = 300, 200
SIGHT_AROUND, SIGHT_AHEAD, SIGHT_OF_PLACES, NIGHT_SIGHT = 150, 200, 300, 0.6

SOUND_RANGE = {"whisper": 30, "normal": 300, "shout": 900}
SPEECH_COOLDOWN, TURN_SECONDS, TALK_SECONDS, DUPLICATE_SECONDS = 10.0, 30.0, 30.0, 300.0
REQUEST_MEMORY = 30.0

TRAIN_SECONDS, RESTOCK_SECONDS, SHIFT_SECONDS = 300.0, 2400.0, 9600.0
UBI, UBI_SECONDS = 1, 24 * HOUR
BODY_BOUNTY, BOOKING_BOUNTY = 5, 10
REFERRAL_REWARD, REFERRAL_CAP, REFERRAL_SECONDS = 5, 5, 8 * HOUR
PETITION_SECONDS, FIRST_FEEDBACK_SECONDS, FEEDBACK_SECONDS = 8 * HOUR, 1800.0, 2 * HOUR
LOITER_RANGE, LOITER_SECONDS, SENTENCE_SECONDS = 32, HOUR, 2400.0
NODE_USES = 2


class Good(NamedTuple):
    name: str
    price: int = 0
    stock: int = 0
    sold_in: str | None = None
    hunger: int = 0
    thirst: int = 0
    energy: int = 0
    bladder: int = 0

    @property
    def is_consumable(self) -> bool:
        return bool(self.hunger or self.thirst)


CITY_MAP = "city_map_basic"
GOODS = {
    "bread": Good("Bread", 3, 10, "shop", hunger=30),
    "water": Good("Water Bottle", 2, 10, "shop", thirst=25, bladder=5),
    "full_meal": Good("Full Meal", 6, 5, "shop", hunger=60, thirst=10, bladder=5),
    "snack": Good("Snack Bar", 1, 15, "shop", hunger=10),
    "energy_drink": Good("Energy Drink", 4, 5, "shop", thirst=20, energy=15, bladder=10),
    "sleeping_bag": Good("Sleeping Bag", 15, 2, "shop"),
    CITY_MAP: Good("City Survey Map", 10, 1, "info"),
    "wild_berries": Good("Wild Berries", hunger=12, thirst=5, bladder=2),
    "spring_water": Good("Spring Water", hunger=3, thirst=8, bladder=3),
}


class NodeKind(NamedTuple):
    yields: str
    refill_seconds: float
    in_city: int


NODE_KINDS = {
    "berry_bush": NodeKind("wild_berries", 4800.0, 8),
    "fresh_spring": NodeKind("spring_water", 3600.0, 10),
}


class Job(NamedTuple):
    id: str
    workplace: str | None
    """A building's type; None is outdoors."""
    wage: int
    places: int

    @property
    def title(self) -> str:
        return self.id.replace("-", " ").title()


OFFICER = "police-officer"
"""Only this id may arrest, whatever else works at the police station."""
JOBS = (
    Job("bank-teller", "bank", 10, 2),
    Job("shop-clerk", "shop", 10, 2),
    Job("toilet-attendant", "toilet", 8, 1),
    Job("body-collector", "mortuary", 12, 2),
    Job("hall-clerk", "hall", 10, 1),
    Job("groundskeeper", None, 8, 2),
    Job("station-master", "station", 10, 1),
    Job(OFFICER, "police", 10, 3),
)

Dialect = Literal["server", "published"]


@dataclass(frozen=True)
class Settings:
    """What one city's owner has chosen."""

    seed: int = 1
    dialect: Dialect = "server"
    reskinned: bool = False
    """Other ids, names and layout."""
    price_factor: float = 1
    appetite: float = 1.0
    """How fast hunger and thirst fall, against the stock city."""
    hiring: bool = True
    passport_prefix: str | None = None
    spawn_jitter: float = 0.0
    """Newcomers are scattered this far along each axis, with no regard for walls."""
    instant_train: bool = False
    game_speed: float = GAME_SPEED
    ubi: int = UBI
    prices: dict[str, int] = field(default_factory=dict)
    """By item type, in place of the stock price times `price_factor`."""

    def real_seconds(self, at_stock_speed: float) -> float:
        return at_stock_speed * GAME_SPEED / self.game_speed
