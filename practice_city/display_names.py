"""What a city calls things. Only the types of its buildings are the same everywhere."""

from typing import NamedTuple


class Skin(NamedTuple):
    name: str
    passport_prefix: str
    currency: str
    buildings: dict[str, tuple[str, str]]
    """The id and the name, by type."""
    job_ids: dict[str, str]
    """In place of the stock ids."""


STOCK = Skin(
    "Practice City",
    "OC",
    "QUID",
    {
        "station": ("train-station", "Railway Station"),
        "shop": ("council-supplies", "Corner Shop"),
        "bank": ("bank", "Savings Bank"),
        "hall": ("council-hall", "Town Hall"),
        "toilet": ("council-toilet", "Public Toilet"),
        "mortuary": ("council-mortuary", "Mortuary"),
        "police": ("police-station", "Police House"),
        "info": ("tourist-info", "Visitor Centre"),
    },
    {},
)

RESKINNED = Skin(
    "Saltmarsh",
    "SM",
    "SHELLS",
    {
        "station": ("marsh-halt", "Marsh Halt"),
        "shop": ("chandlery", "The Chandlery"),
        "bank": ("counting-house", "Counting House"),
        "hall": ("moot", "The Moot"),
        "toilet": ("privy", "The Privy"),
        "mortuary": ("quiet-house", "Quiet House"),
        "police": ("watch-post", "Watch Post"),
        "info": ("chart-room", "Chart Room"),
    },
    {
        "bank-teller": "coin-counter",
        "shop-clerk": "chandler",
        "toilet-attendant": "privy-sweeper",
        "body-collector": "pallbearer",
        "hall-clerk": "moot-scribe",
        "groundskeeper": "reed-cutter",
        "station-master": "signaller",
    },
)
