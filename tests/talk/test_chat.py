import json
import subprocess

import pytest

from bot.errors import UsageProblem
from bot.personas import load_persona
from tests.support import OTRA_BOT
from tests.talk.street import ME, building

PERSONA = 'name = "Maren"\ntone = "gruff"\ninterests = ["wells"]\nmax_words = 30\n'


def chat(typed, *flags):
    return subprocess.run([*OTRA_BOT, "chat", *flags], input=typed, capture_output=True)


@pytest.mark.parametrize(
    "saved",
    [
        PERSONA.replace("\n", "\r\n").encode("utf-8-sig"),
        PERSONA.encode("utf-16"),
        b'Name = " Maren "\nTONE = "gruff"\ninterests = "wells"\nmax-words = 30',
        b'{"name": "Maren", "tone": "gruff", "interests": ["wells", ""], "maxWords": 30}',
    ],
)
def test_a_persona_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "plain").write_text(PERSONA)
    (tmp_path / "other").write_bytes(saved)
    assert load_persona(tmp_path / "other") == load_persona(tmp_path / "plain")
    assert load_persona(tmp_path / "other").interests == ("wells",)


@pytest.mark.parametrize(
    ("text", "cure"),
    [('intrests = ["a"]', "Did you mean interests"), ("", "is empty"), ("name: Maren", "not valid TOML")],
)
def test_a_bad_persona_file_is_explained(tmp_path, text, cure):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(UsageProblem, match=cure):
        load_persona(tmp_path / "bad.toml")


def test_an_unknown_persona_lists_the_built_in_ones():
    with pytest.raises(UsageProblem, match="sunny, gruff, scholar"):
        load_persona("cheery")


@pytest.mark.slow
def test_chat_answers_every_piped_line_from_the_state_file(tmp_path):
    state, persona = tmp_path / "state.json", tmp_path / "maren.toml"
    state.write_text(
        json.dumps({"self": ME | {"is_sleeping": True}, "visible": [building("bank", 680, 1000)]})
    )
    persona.write_text(PERSONA)
    typed = b"\xef\xbb\xbfwho are you\r\n\n" + b"bye\n" * 30 + b"\xff\x1b[2J" * 3000 + b"\nwheres the bank"
    replies = chat(typed, "--state", state, "--persona", persona).stdout.decode().splitlines()
    assert len(replies) == 33 and "(It says nothing.)" not in replies
    assert "Maren" in replies[0] and replies[-1] == "The bank is about 10 tiles west of here."


@pytest.mark.slow
def test_chat_needs_no_flags_and_refuses_a_file_that_is_no_state(tmp_path):
    assert b"QUID" in chat(b"how much is bread?\n").stdout
    (tmp_path / "state.json").write_text("{}")
    refused = chat(b"hello\n", "--state", tmp_path / "state.json")
    assert refused.returncode == 2 and b"self" in refused.stderr
