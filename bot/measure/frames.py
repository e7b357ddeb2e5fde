"""Frames of a chosen size."""

from functools import cache

import orjson

from relay_client import Resident, State
from relay_client.state import Appearance

TYPICAL_ENTITIES = 10


@cache
def _bystander(number: int) -> Resident:
    identifier = f"{number:08}-0000-4000-8000-000000000000"
    looks = Appearance(build="Medium")
    return Resident(
        id=identifier, name=f"Bystander {number}", x=0, y=0, appearance=looks, condition="healthy"
    )


def with_entities(state: State, count: int) -> State:
    """Residents are left out, or bystanders added within sight, until that many things are visible."""
    visible = sorted(state.visible, key=lambda entity: isinstance(entity, Resident))[:count]
    for number in range(count - len(visible)):
        place = {"x": state.me.x - 100 + number % 10 * 20, "y": state.me.y + 60 + number // 10 * 4}
        visible.append(_bystander(number).model_copy(update=place))
    return state.model_copy(update={"visible": tuple(visible)})


def as_sent(state: State) -> bytes:
    return orjson.dumps({"type": "perception", "data": state.to_wire()})
