import json
from contextlib import suppress

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from relay_client import BadMessage, Event, parse_action, parse_message
from relay_client.actions import Buy, Consume, MoveTo, Speak
from relay_client.messages import UnknownMessage, message_to_wire, parse_event_line
from relay_client.text import harmless
from tests.models.test_state import json_values
from tests.support import capture, capture_names, needs_shared


def paths(value, prefix=""):
    """Every key that holds something, at any depth."""
    if isinstance(value, dict):
        held = {key: item for key, item in value.items() if item is not None}
        return {
            path
            for key, item in held.items()
            for path in paths(item, f"{prefix}.{key}") | {f"{prefix}.{key}"}
        }
    return {path for item in value for path in paths(item, prefix)} if isinstance(value, list) else set()


@needs_shared
def test_every_captured_message_parses_with_no_field_left_out():
    received = [row["msg"] for name in capture_names() for row in capture(name) if row["dir"] == "in"]
    assert len(received) > 1000
    for wire in received:
        message = parse_message(json.dumps(wire))
        assert getattr(message, "dropped", 0) == 0
        assert paths(wire) <= paths(message_to_wire(message))


def test_both_forms_of_death_are_the_death_event():
    nested = {"type": "event", "event_type": "death", "data": {"event": "death", "data": {"cause": "thirst"}}}
    flat = {"type": "death", "cause": "thirst"}
    assert parse_message(nested) == parse_message(flat) == Event(event="death", data={"cause": "thirst"})


def test_a_new_kind_of_message_is_no_error():
    assert parse_message('{"type": "weather"}') == UnknownMessage(type="weather")


def test_a_result_in_the_events_file_is_a_result():
    result = parse_event_line('{"event":"action_result","data":{"request_id":"a","status":"ok","data":null}}')
    assert (result.request_id, result.ok) == ("a", True)


@given(
    st.sampled_from(["perception", "event", "action_result", "welcome", "pain", "death", "buy"]), json_values
)
def test_any_payload_is_refused_plainly_or_can_be_written_out_again(kind, value):
    raw = json.dumps({"type": kind, "event_type": "x", "status": "ok", "data": value, "params": value})
    with suppress(BadMessage):
        message = parse_message(raw)
        assert parse_message(orjson.dumps(message_to_wire(message))) == message
    with suppress(BadMessage):
        assert parse_action(raw).type == "buy"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Speak(text="😀" * 141),
        lambda: Speak(text=" "),
        lambda: Buy(item_type="water", quantity=11),
        lambda: Buy(item_type="water", quantity="2"),
        lambda: MoveTo(x=1),
        lambda: MoveTo(x=float("nan"), y=0),
    ],
)
def test_an_action_that_could_upset_the_server_cannot_be_made(make):
    with pytest.raises(ValidationError):
        make()


def test_an_action_has_the_protocols_shape_and_eat_means_consume():
    assert MoveTo(target="bank").to_wire("r-1") == {
        "type": "move_to",
        "params": {"target": "bank"},
        "request_id": "r-1",
    }
    assert parse_action({"type": "eat", "params": {"item_id": "i"}}) == Consume(item_id="i")


def test_harmless_text_has_no_control_codes_or_bidi_marks():
    assert harmless("a\x1b[2J\x9b\u202e\ud83d\nb 😀") == "a\ufffd[2J\ufffd\ufffd\ufffd b 😀"
