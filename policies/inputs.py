"""Everything that can go into a mind, and its spelling in checkpoints and recordings."""

from typing import Any, NamedTuple

from relay_client import Message, parse_message
from relay_client.citymap import CityMap, PriceList, parse_map
from relay_client.messages import message_to_wire


class Signal(NamedTuple):
    """A message between a mind and the program around it. `data` is plain JSON, and nobody changes it."""

    topic: str
    data: dict[str, Any]


Input = Message | CityMap | PriceList | Signal


def encode_input(message: Input) -> dict[str, Any]:
    if isinstance(message, Signal):
        return {"type": "bot.signal", "topic": message.topic, "data": message.data}
    if isinstance(message, CityMap | PriceList):
        kind = "bot.map" if isinstance(message, CityMap) else "bot.prices"
        return {"type": kind, "data": message.model_dump(mode="json", by_alias=True)}
    return message_to_wire(message)


def decode_input(wire: dict[str, Any]) -> Input:
    match wire.get("type"):
        case "bot.signal":
            return Signal(wire["topic"], wire["data"])
        case "bot.map":
            return parse_map(wire["data"])
        case "bot.prices":
            return PriceList.model_validate(wire["data"])
    return parse_message(wire)
