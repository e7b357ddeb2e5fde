import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from relay_client import BadMessage, Building, Forageable, Resident, parse_state
from relay_client.state import UnknownEntity, WorldObject
from tests.mind.scenes import frame, node, person
from tests.support import SHARED, needs_shared

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


@needs_shared
def test_a_state_assembled_from_the_schemas_examples_loses_nothing():
    blocks = re.findall(r"```json\n(.*?)```", (SHARED / "specs/otra-state-file.md").read_text(), re.DOTALL)
    me, *entities, speech = (json.loads(block) for block in blocks[1:])
    wire = {"self": me, "visible": entities, "audible": [speech], "interactions": [], "notifications": []}
    state = parse_state(json.dumps(wire))
    assert state.dropped == 0
    assert [type(entity) for entity in state.visible] == [Resident, Building, Forageable, WorldObject]
    assert set(state.to_wire()["self"]) == {key for key, value in me.items() if value is not None}


def test_unknown_fields_entities_statuses_and_items_keep_the_frame():
    wire = frame(status="dancing", mood=3, pack={"kite": 1}, visible=[{"type": "tram", "id": "t"}]) | {
        "rain": 1
    }
    state = parse_state(wire)
    assert (state.me.status, state.me.inventory[0].type, state.dropped) == ("dancing", "kite", 0)
    assert state.visible == (UnknownEntity(type="tram", id="t"),)


def test_each_bad_entity_is_dropped_and_counted():
    state = parse_state(frame(visible=[person() | {"x": "here", "y": None}, node(), 7]))
    assert [entity.id for entity in state.visible] == ["spring"]
    assert state.dropped == 2


def test_null_counts_as_absent():
    state = parse_state(frame(inventory=None, law_breaking=None) | {"audible": None})
    assert (state.me.inventory, state.audible, state.dropped) == ((), (), 0)


@pytest.mark.parametrize("value", [None, True, "", float("nan"), "missing"])
def test_a_frame_without_a_usable_need_is_refused_by_name(value):
    wire = frame(thirst=value)
    if value == "missing":
        del wire["self"]["thirst"]
    with pytest.raises(BadMessage, match=r"self\.thirst"):
        parse_state(json.dumps(wire))


def test_half_an_emoji_and_a_bom_keep_the_frame():
    state = parse_state(b"\xef\xbb\xbf" + json.dumps(frame(visible=[person(name="cut\ud83d")])).encode())
    assert state.visible[0].name == "cut\ufffd"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b'{"self": {', "not JSON"),
        (b"[]", "object"),
        (b"[" * 900_000, "nested"),
        (b" " * 1_000_001, "limit"),
    ],
    ids=["empty", "torn", "list", "nested", "huge"],
)
def test_what_is_no_frame_says_why(raw, cause):
    with pytest.raises(BadMessage, match=cause):
        parse_state(raw)


def test_a_state_is_frozen():
    with pytest.raises(ValidationError):
        parse_state(frame()).me.hunger = 0


@given(st.sampled_from(["inventory", "status", "employment", "recent_speech", "map_knowledge"]), json_values)
def test_no_value_in_an_optional_field_loses_the_frame(key, value):
    wire = frame(hunger=42, visible=[value])
    wire["self"][key] = value
    assert parse_state(json.dumps(wire)).me.hunger == 42
