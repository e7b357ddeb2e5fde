import os
import subprocess
import sys

import pytest

from policies.talk.answers import personal, practical
from policies.talk.city_rules import RULES
from policies.talk.language import matching
from policies.talk.language.examples import EXAMPLES
from policies.talk.language.matching import understand
from policies.talk.language.resemblance import Resemblance, labelled
from policies.talk.language.rules import UNMATCHED
from policies.talk.language.signs import moods
from policies.talk.language.words import SUBJECTS
from tests.talk.street import Street


def meaning(line):
    return [intent.kind for intent in understand(line) if intent.kind not in UNMATCHED]


def test_every_label_has_an_answer():
    for label in {label for label, _ in labelled(EXAMPLES)} | set(moods()):
        kind, _, subject = label.partition(":")
        assert kind in {*personal.ANSWERS, *practical.ANSWERS, "greeting", "farewell"}
        assert subject in {"rule": RULES, "tell": ("likes",), "where": ("", *SUBJECTS)}.get(kind, ("",)), (
            label
        )


def test_an_example_speaks_for_its_kin_and_its_typos():
    index = Resemblance(
        "up\n    climb the ladder\ndown\n    dig a hole|sink|fall|drop", {"climb": ["go"], "scale": ["go"]}
    )
    for clause in ("scale it", "ladedr"):
        scores = index.scores(index.features(clause))
        assert max(scores, key=scores.get) == "up"


@pytest.mark.parametrize(
    "line",
    [
        "Where is the bank?",
        "Hi! How are you?",
        "how much is bread",
    ],
)
def test_firm_rules_need_no_examples(monkeypatch, line):
    monkeypatch.delattr(matching, "weigh")
    assert understand.__wrapped__(line)


@pytest.mark.parametrize(
    "line",
    [
        "Do penguins have knees?",
        "Where is the library?",
        "Can you explain how volcanoes form?",
        "Who invented pizza?",
    ],
)
def test_an_unrelated_question_is_not_guessed_at(line):
    assert [intent.kind for intent in understand(line)] == ["question"]


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("I'm tired of living on berries. How does a person get on a payroll?", ["jobs"]),
        ("Something has been weighing on me. Is death final?", ["rule"]),
        ("Salutations, fellow inhabitant of this curious little city!", ["greeting"]),
    ],
)
def test_padding_is_no_intent(line, kinds):
    assert sorted(set(meaning(line))) == kinds


@pytest.mark.slow
def test_lines_are_read_alike_under_any_hash_seed():
    script = "from tests.talk.test_understanding import *; print([understand(line) for _, line in ROWS])"
    readings = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(readings) == 1


@pytest.mark.parametrize(
    "line", ["im Kim", "im kim", "Hi, I'm Kim.", "hey im kim, whats your name", "This is Kim."]
)
def test_an_introduction_teaches_the_name(line):
    street = Street()
    assert street.ask(line).count("Kim") == 1
    assert street.ask("Who am I?").startswith("You're Kim. I know you only from this talk.")


@pytest.mark.parametrize(
    "line", ["im hungry", "I'm Lost", "im glum", "I'm flabbergasted", "im thristy", "this is nuts"]
)
def test_a_feeling_is_no_name(line):
    assert "name" not in meaning(line)


def test_both_halves_of_a_line_are_answered():
    reply = Street().ask("how much is a meal and are there any jobs?")
    assert "full meal" in reply and "apply for jobs" in reply


def test_a_stranger_is_called_neighbour_once():
    replies = [Street(seed=seed).ask("Hello! Thanks. Goodbye.", speaker="?") for seed in range(12)]
    assert {reply.lower().count("neighbour") for reply in replies} == {1}


def test_a_dried_up_spring_is_no_tip():
    street = Street()
    street.ask("Apparently the springs on the east side have all dried up.")
    assert not street.talk.tips
