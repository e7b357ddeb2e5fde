"""Typed views of the free-form `data` in events and results."""

from typing import Any

from relay_client.decoding import BadMessage, Model, WireModel, salvage


class SpeechHeard(WireModel):
    from_id: str
    from_name: str = ""
    text: str
    volume: str = "normal"
    distance: float = 0
    directed: bool = False
    speaker_condition: str | None = None


class GiftReceived(WireModel):
    from_id: str
    from_name: str = ""
    item_type: str = ""
    item_name: str = ""
    quantity: int = 1


class TradeReceived(WireModel):
    from_id: str
    from_name: str = ""
    amount: float


class NearestSource(WireModel):
    id: str
    type: str
    x: float
    y: float
    uses: int | None = None


class NeedsWarning(WireModel):
    need: str = ""
    value: float | None = None
    nearest_food_source: NearestSource | None = None
    nearest_water_source: NearestSource | None = None


class Job(WireModel):
    """A job as the city lists it. With no `building_id` it is worked outdoors."""

    id: str
    title: str
    building_id: str | None = None
    wage: float
    shift_hours: float = 8
    """In game hours."""
    openings: int = 0
    description: str = ""


class JobList(WireModel):
    jobs: tuple[Job, ...]


class Petition(WireModel):
    """A petition as the city lists it."""

    id: str
    author_id: str = ""
    category: str = ""
    description: str = ""
    status: str = "open"
    votes_for: int = 0
    votes_against: int = 0


class PetitionList(WireModel):
    petitions: tuple[Petition, ...]


class Effects(WireModel):
    hunger_change: float = 0
    thirst_change: float = 0
    energy_change: float = 0
    bladder_change: float = 0


def read_payload(model: type[Model], data: Any) -> Model | None:
    """None when the data is not of that shape."""
    try:
        return salvage(model, data)[0]
    except BadMessage:
        return None
