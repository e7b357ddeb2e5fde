"""A GeoAgents document, version `geoagents/v1`."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from bot.characters.base_models import Filled, Name, Part, Text, any_case

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
_NEEDED = {"circle": ("lat", "lng", "radius"), "polygon": ("points",), "route": ("points", "width")}


def _minutes(clock: Any) -> int:
    found = re.fullmatch(r"\s*([01]?\d|2[0-3]):([0-5]\d)\s*", clock) if isinstance(clock, str) else None
    if found is None:
        raise ValueError('that is not a time of day. Write it like "09:30", from 00:00 to 23:59.')
    return int(found[1]) * 60 + int(found[2])


class Position(Part):
    lat: Latitude
    lng: Longitude


class Anchor(Part):
    meaningless: ClassVar = {
        **dict.fromkeys(("elevation", "elevationTolerance", "floor"), "the city is flat"),
        "kind": "a visitor says the code aloud",
    }
    type: Annotated[Literal["circle", "polygon", "route", "code"], any_case]
    lat: Latitude | None = None
    lng: Longitude | None = None
    radius: float | None = Field(default=None, ge=5, le=5000)
    points: list[Position] = Field(default=[], max_length=500)
    width: float | None = Field(default=None, ge=5, le=500)
    code: str = Field(default="", max_length=200)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        needed = _NEEDED.get(self.type, ("code",))
        if missing := [key for key in needed if getattr(self, key) in (None, "", [])]:
            raise ValueError(f"a {self.type} anchor needs {', '.join(needed)}. Add {' and '.join(missing)}.")
        fewest = {"polygon": 3, "route": 2}.get(self.type, 0)
        if len(self.points) < fewest:
            raise ValueError(f"points: a {self.type} has too few. Give at least {fewest}.")
        return self

    @property
    def positions(self) -> list[Position]:
        if self.type in ("polygon", "route"):
            return self.points
        return [] if self.lat is None or self.lng is None else [Position(lat=self.lat, lng=self.lng)]

    @property
    def reach(self) -> float:
        """In metres, from its positions."""
        return {"circle": self.radius or 0, "route": (self.width or 0) / 2}.get(self.type, 0)


class Window(Part):
    days: list[Annotated[int, Field(ge=0, le=6)]] = Field(min_length=1)
    opens: Annotated[int, BeforeValidator(_minutes)] = Field(alias="from")
    closes: Annotated[int, BeforeValidator(_minutes)] = Field(alias="to")


class Triggers(Part):
    dwell_seconds: int = Field(default=20, ge=0, le=3600)
    cooldown_minutes: int = Field(default=30, ge=0, le=10_080)
    active_hours: list[Window] = Field(default=[], max_length=14)


class Agent(Part):
    meaningless: ClassVar = {"voice": "speech in the city is text", "avatar": "the city draws its residents"}
    id: Text = ""
    name: Name
    role: Text = ""
    place: Text = ""
    anchor: Anchor
    persona: Text = ""
    goal: Text = ""
    rules: Text = ""
    knowledge: str = Field(default="", max_length=40_000)
    sources: Text = ""
    language: Text = ""
    greeting: Text = ""
    returning_greeting: Text = ""
    farewell: Text = ""
    backup_lines: list[Text] = Field(default=[], max_length=20)
    remote: Annotated[Literal["allowed", "onsite_only"], any_case] = "allowed"
    triggers: Triggers = Triggers()


class Experience(Part):
    meaningless: ClassVar = {
        "cover": "nothing shows it",
        "description": "nothing shows it",
        "kind": "tours, collections and hunts are staged alike",
    }
    id: Text = ""
    title: Filled
    order: Annotated[Literal["any", "sequence"], any_case] = "any"
    language: Text = ""
    agents: list[Agent] = Field(default=[], max_length=200)


class Tour(Part):
    spec: str
    experience: Experience

    @field_validator("spec")
    @classmethod
    def _is_first_version(cls, spec: str) -> str:
        if spec.lower() != "geoagents/v1":
            raise ValueError('this release reads only "geoagents/v1". Write that, or upgrade otra-bot.')
        return spec
