import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relay_client import BadMessage, parse_action
from relay_client.decoding import decode

TEXTS = st.text(st.sampled_from('a"\\u\n\x01é€😀'), max_size=30)


@given(st.dictionaries(st.sampled_from("abc"), st.lists(TEXTS, max_size=4)), st.booleans())
def test_each_string_is_cut_at_a_whole_character_however_it_is_spelled(value, ensure_ascii):
    cut = {key: [text[:8] for text in texts] for key, texts in value.items()}
    assert decode(json.dumps(value, ensure_ascii=ensure_ascii), longest=8) == cut


def test_too_much_that_cannot_be_cut_and_a_torn_string_are_refused():
    for raw in (json.dumps({"a": [0] * 600_000}), json.dumps({"a": ["x" * 2000] * 1100})):
        with pytest.raises(BadMessage, match="over the limit"):
            decode(raw)
    with pytest.raises(BadMessage, match="not JSON"):
        decode('{"a": "' + "x" * 2_000_000)


def test_an_action_is_sent_whole_or_refused_but_never_cut():
    def feedback(length):
        return parse_action(json.dumps({"type": "submit_feedback", "params": {"text": "x" * length}}))

    assert len(feedback(10_000).text) == 10_000
    with pytest.raises(BadMessage):
        feedback(50_000)
