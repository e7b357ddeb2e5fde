from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies.talk.language.matching import understand
from relay_client.text import harmless, utf16_length
from tests.talk.street import Street

ROWS = [row.split(" | ") for row in Path(__file__).with_name("meanings.txt").read_text().splitlines()[1:]]


def test_lines_mean_what_they_are_listed_as_meaning():
    misread = []
    for meanings, line in ROWS:
        found = [f"{intent.kind}:{intent.subject}" for intent in understand(line)]
        if not all(any(f"{each}:".startswith(f"{meant}:") for each in found) for meant in meanings.split()):
            misread.append(f"{line} -> {found}, not {meanings}")
    assert not misread, "\n".join(misread)


def test_every_listed_line_gets_an_answer():
    assert [line for _, line in ROWS if not Street().ask(line)] == []


@pytest.mark.parametrize("line", ["Where is the waiter?", "Where is the tank?", "Where is my sprint?"])
def test_a_real_word_is_not_mended_into_a_place(line):
    assert [intent.kind for intent in understand(line)] == ["question"]


@given(st.text(min_size=1, max_size=400), st.text(max_size=60))
def test_any_line_from_any_name_gets_a_harmless_answer_that_fits(text, name):
    answer = Street().ask(text, f"B{name}")
    assert answer == harmless(answer) and 0 < utf16_length(answer) <= 280
