"""Whatever a server or another program hands the relay, it carries on and sends nothing unchecked."""

import contextlib
import json

from hypothesis import given
from hypothesis import strategies as st

from relay_client import parse_action
from relay_client.transport.address import Server
from relay_client.transport.errors import Gone
from relay_client.transport.files import BridgeFiles
from relay_client.transport.relay import Relay
from tests.live.fakes import PASSPORT

KEYS = st.sampled_from(
    ["event", "data", "self", "status", "request_id", "text", "x", "y", "quantity", "cause"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "death", "ok", "\ud83d", 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


def messages(kinds, *fields):
    return st.fixed_dictionaries(
        {"type": st.sampled_from(kinds) | VALUES}, optional=dict.fromkeys(fields, VALUES)
    )


def offline_relay(files, **hooks):
    return Relay(PASSPORT, Server.parse("127.0.0.1:1"), lambda: "token", files, lambda *notice: None, **hooks)


@given(
    messages(["perception", "event", "pain", "action_result", "welcome", "death"], "data", "status", "cause")
)
def test_any_message_from_the_server_leaves_the_files_readable(tmp_path, message):
    files = BridgeFiles.of(PASSPORT, tmp_path)
    with contextlib.suppress(Gone):
        offline_relay(files)._receive(json.dumps(message).encode())
    for path in tmp_path.iterdir():
        assert all(isinstance(json.loads(line), dict) for line in path.read_bytes().splitlines())


@given(messages(["speak", "move_to", "stop", "buy", "drink"], "params", "request_id"))
def test_any_action_is_either_sent_valid_or_answered_with_an_error(action):
    sent, answers = [], []
    relay = offline_relay(None, on_message=lambda message, wire: answers.append(message))
    relay.link.send = lambda wire: sent.append(wire) or True
    relay.forward(action)
    assert len(sent) + len(answers) == 1
    assert not any(answer.ok for answer in answers)
    for wire in sent:
        assert parse_action(wire).type
        assert isinstance(wire.get("request_id", ""), str)
