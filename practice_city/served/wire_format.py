"""Messages as the real server spells them: which keys are left out, and which are null."""

import json
from typing import Any

import orjson

from practice_city.city import City
from practice_city.resident import CityResident
from relay_client import state
from relay_client.messages import ActionResult, Event, InspectResult, Message, Welcome

_NULLS = ("sleep_started_at", "current_building", "employment", "prison_sentence_remaining")
_ONLY_WHEN_TRUE = ("is_wanted", "is_police", "is_arrested", "is_using_toilet")


def _as_javascript_would(value: Any) -> Any:
    """A whole number has no `.0`, which a client that expects an integer would refuse."""
    kind = type(value)
    if kind is dict:
        return {key: item if type(item) is str else _as_javascript_would(item) for key, item in value.items()}
    if kind is list or kind is tuple:
        return [_as_javascript_would(item) for item in value]
    return int(value) if kind is float and value.is_integer() else value


def encode(wire: dict[str, Any]) -> str:
    wire = _as_javascript_would(wire)
    try:
        return orjson.dumps(wire).decode()
    except orjson.JSONEncodeError:
        # Half an emoji. The real server passes it on, so clients must meet it here too.
        return json.dumps(wire)


def to_wire(city: City, resident: CityResident, message: Message) -> dict[str, Any]:
    if isinstance(message, state.State):
        return {"type": "perception", "data": _frame(city, resident, message)}
    if isinstance(message, Event):
        return {"type": "event", "event_type": message.event, "data": dict(vars(message))}
    if isinstance(message, ActionResult | InspectResult):
        said = {key: value for key, value in vars(message).items() if value or key == "request_id"}
        return {"type": message.type, **said}
    return {"type": message.type, **message.model_dump(exclude_none=not isinstance(message, Welcome))}


def _frame(city: City, resident: CityResident, frame: state.State) -> dict[str, Any]:
    wire = frame.model_dump(by_alias=True, exclude_none=True)
    me = wire["self"]
    for key in (*_NULLS, "carrying_suspect_id"):
        me.setdefault(key, None)
    if city.settings.dialect == "published":
        return wire
    for key in ("awaiting_reply_from", "recent_speech", "map_knowledge"):
        if not me[key]:
            del me[key]
    if resident.toilet_until is not None:
        me["toilet_use_remaining_ms"] = round((resident.toilet_until - city.clock.now) * 1000)
    for entity in wire["visible"]:
        for key in _ONLY_WHEN_TRUE:
            if entity.get(key) is False:
                del entity[key]
    return wire
