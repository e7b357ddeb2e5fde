"""Everything the server sends over the socket, and the events file's spelling of the same."""

from typing import Any, ClassVar

from pydantic import Field, field_validator

from relay_client.decoding import BadMessage, WireModel, decode, replace_surrogates, salvage
from relay_client.state import Item, State, parse_state


class _Envelope(WireModel):
    type: ClassVar[str]

    def to_wire(self) -> dict[str, Any]:
        """The message as the socket spells it."""
        return {"type": self.type, **self.model_dump(mode="json", exclude_none=True)}


class _Payload(_Envelope):
    data: dict[str, Any] = Field(default_factory=dict)

    @field_validator("data")
    @classmethod
    def _bound_depth(cls, data: dict[str, Any]) -> Any:
        # Free-form data is written out again later, and serialisers give up on deep nesting.
        try:
            return replace_surrogates(data)
        except RecursionError:
            raise ValueError("nested too deeply") from None


class Passport(WireModel):
    passport_no: str = ""
    full_name: str = ""
    preferred_name: str = ""
    date_of_birth: str = ""
    place_of_origin: str = ""
    date_of_arrival: str = ""
    type: str = ""
    status: str = ""
    height_cm: float | None = None
    build: str = ""
    hair_style: int = 0
    hair_color: int = 0
    eye_color: int = 0
    skin_tone: int = 0
    distinguishing_feature: str = ""


class Arrival(WireModel):
    id: str
    passport: Passport = Field(default_factory=Passport)
    x: float | None = None
    y: float | None = None
    facing: float = 0
    needs: dict[str, float] = Field(default_factory=dict)
    wallet: float = 0
    inventory: tuple[Item, ...] = ()
    status: str = "idle"
    is_sleeping: bool = False
    is_dead: bool = False
    current_building: str | None = None
    employment: dict[str, str | float | bool | None] | None = None


class Welcome(_Envelope):
    type = "welcome"
    resident: Arrival
    map_url: str | None = None
    world_time: float | None = None


class ActionResult(_Payload):
    """The server's answer to the action with this `request_id`."""

    type = "action_result"
    request_id: str = ""
    status: str
    reason: str | None = None
    """A code or a sentence, often set on success too."""

    @property
    def ok(self) -> bool:
        """Whether the action was accepted."""
        return self.status == "ok"


class InspectResult(_Payload):
    type = "inspect_result"
    request_id: str = ""


class Event(_Payload):
    """Something that happened, named by `event`. `data` is the payload, which the wire nests deeper."""

    type = "event"
    event: str
    resident_id: str | None = None
    passport_no: str | None = None
    timestamp: float | None = None

    def to_wire(self) -> dict[str, Any]:
        """The message as the socket spells it."""
        body = self.model_dump(mode="json", exclude_none=True)
        return {"type": self.type, "event_type": self.event, "data": body}


class Pain(_Envelope):
    type = "pain"
    message: str = ""
    source: str = ""
    intensity: str = ""
    needs: dict[str, float] = Field(default_factory=dict)


class Announcement(_Envelope):
    type = "system_announcement"
    title: str = ""
    message: str = ""
    version: str = ""


class ServerError(_Envelope):
    type = "error"
    code: str = ""
    message: str = ""


class UnknownMessage(WireModel):
    type: str

    def to_wire(self) -> dict[str, Any]:
        """The message as the socket spells it."""
        return {"type": self.type}


Message = (
    State
    | Welcome
    | ActionResult
    | InspectResult
    | Event
    | Pain
    | Announcement
    | ServerError
    | UnknownMessage
)
"""Anything that `parse_message` returns."""

_FLAT: dict[str, type[Welcome | ActionResult | InspectResult | Pain | Announcement | ServerError]] = {
    model.type: model for model in (Welcome, ActionResult, InspectResult, Pain, Announcement, ServerError)
}


def parse_message(raw: bytes | str | dict[str, Any]) -> Message:
    """A socket message. A `perception` is its State, and either form of death is the `death` Event."""
    wire = raw if isinstance(raw, dict) else decode(raw)
    kind, body = wire.get("type"), wire.get("data")
    if not isinstance(kind, str):
        raise BadMessage("type is missing")
    if kind in ("perception", "event") and not isinstance(body, dict):
        raise BadMessage("data is missing")
    if kind == "perception":
        return parse_state(wire["data"])
    if kind == "event":
        return salvage(Event, {"event": wire.get("event_type"), **wire["data"]})[0]
    if kind == "death":
        death = {
            "event": "death",
            "resident_id": wire.get("resident_id"),
            "data": {"cause": wire.get("cause")},
        }
        return salvage(Event, death)[0]
    if model := _FLAT.get(kind):
        return salvage(model, wire)[0]
    return UnknownMessage(type=kind)


def parse_event_line(raw: bytes | str | dict[str, Any]) -> Event | ActionResult | Pain:
    """A line of the events file."""
    wire = raw if isinstance(raw, dict) else decode(raw)
    if wire.get("event") == "action_result":
        return salvage(ActionResult, wire.get("data"))[0]
    if wire.get("event") == "pain":
        return salvage(Pain, wire.get("data") or {})[0]
    return salvage(Event, wire)[0]


def message_to_wire(message: Message) -> dict[str, Any]:
    """The inverse of `parse_message`."""
    if isinstance(message, State):
        return {"type": "perception", "data": message.to_wire()}
    return message.to_wire()
