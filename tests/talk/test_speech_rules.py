import pytest

from policies import Option, Setback, Signal, offers
from policies.clock import HOUR
from policies.talk.gifts import GIFTS_A_DAY, GIFTS_A_DAY_EACH
from policies.talk.persona import Document, Persona
from policies.talk.speaking import say
from relay_client.actions import Speak
from tests.talk.street import TALKER, Street, line, resident


def logged(street):
    return [s.data["text"] for s in street.signals if s.topic == "speech" and s.data["mine"]]


def saying(*lines):
    """A policy that says each (text, to) in turn, and the list of its setbacks."""
    left, setbacks = list(lines), []

    def plan(now):
        try:
            yield from say(now, *left[0])
        except Setback as setback:
            setbacks.append(str(setback))
        del left[0]

    @offers("asleep")
    def speaker(now):
        return Option(0.88, "it has a line", plan(now)) if left else "it has said all"

    return TALKER.with_(speaker), setbacks


def test_say_waits_out_the_cooldown_and_the_turn():
    policy, setbacks = saying(("One.", "bo"), ("Two.", None), ("Three.", "bo"))
    street = Street(policy)
    street.wait(60, step=0.5)
    one, two, three = (at for at, _ in street.spoken)
    assert 10 < two - one < 12 and 30 < three - one < 33 and not setbacks
    assert logged(street) == ["One.", "Two.", "Three."]


def test_say_breaks_long_text_between_sentences():
    text = " ".join(f"This is sentence number {number} of the story." for number in range(15))
    street = Street(saying((text, "bo"))[0])
    street.wait(60)
    assert " ".join(logged(street)) == text and len(street.spoken) == 3


@pytest.mark.parametrize(
    ("lines", "me", "reason"),
    [
        ([(" \n", None)], {}, "nothing to say"),
        ([("word " * 400, None)], {}, "too long"),
        ([("Hello.", "cy")], {}, "not in sight"),
        ([("Hello.", None), ("Well.", None), ("HELLO.", None)], {}, "repeats"),
        ([("Hello.", None)], {"is_sleeping": True}, "asleep"),
    ],
)
def test_say_gives_a_true_reason_for_not_speaking(lines, me, reason):
    policy, setbacks = saying(*lines)
    street = Street(policy, me=me)
    street.wait(40)
    assert reason in setbacks[0] and len(logged(street)) == len(street.spoken) == len(lines) - 1


def test_a_refused_line_is_not_logged():
    street = Street()
    street.refusals = [{"reason": "insufficient_energy"}] * 3
    street.ask("Hello")
    street.wait(60)
    assert len(street.spoken) == 3 and logged(street) == []


def test_a_plugins_own_line_is_logged_once_and_is_the_answer():
    @offers()
    def riddle(now):
        plan = (Speak(text="What has keys?", to="bo") for _ in range(1))
        return Option(0.88, "asked", plan) if now.state.audible and not street.spoken else "not asked"

    street = Street(TALKER.with_(riddle))
    street.frame(audible=[line("A riddle, please")])
    street.frame(audible=[line("What has keys?", "Me", to="bo")])
    street.frame(audible=[line("Hello", "Cy")])
    street.wait(40)
    (_, riddled), (at, greeted) = street.spoken
    assert logged(street) == [riddled.text, greeted.text] and greeted.to == "cy" and at > 10


def test_while_an_agent_is_the_voice_it_stops_and_answers_only_after_25_seconds():
    street = Street(me={"status": "walking"})
    street.deliver(Signal("voice.external", {"seconds": 100}))
    street.frame(audible=[line("Hello")])
    street.wait(60)
    assert [(round(at), action.type) for at, action in street.sent] == [(0, "stop"), (25, "speak")]


def test_the_agents_answer_is_the_only_one():
    street = Street()
    street.deliver(Signal("voice.external", {"seconds": 100}))
    street.frame(audible=[line("Hello")])
    street.wait(10)
    street.mind.swap(saying(("Hello yourself.", "bo"))[0])
    street.wait(60)
    assert logged(street) == ["Hello yourself."]


@pytest.mark.parametrize("talkers", [["Bo"], ["Bo", "Di", "Ed", "Flo"]])
def test_patient_talkers_leave_replies_for_a_newcomer(talkers):
    street = Street()
    while street.time < 0.9 * HOUR:
        for _ in range(10):
            for name in talkers:
                street.frame(audible=[line("Where is the bank?", name, message_id=str(street.time))])
                street.wait(12, step=6)
        street.frame(95)
    assert len(street.spoken) < 80 and street.ask("Hello", "Cy")


def test_beggars_get_no_more_than_the_days_budget():
    names = ["Bo", "Cy", "Di", "Ed"]
    pack = [{"id": "w", "type": "water", "quantity": 200}]
    street = Street(visible=[resident(name, condition="critical") for name in names], me={"inventory": pack})
    for _ in range(8):
        for name in names:
            street.ask("Can you spare some water?", name)
        street.frame(HOUR)
    takers = [action.target_id for _, action in street.sent if action.type == "give"]
    assert len(takers) == GIFTS_A_DAY and max(map(takers.count, takers)) <= GIFTS_A_DAY_EACH


def test_one_sentence_is_found_in_megabytes_of_knowledge():
    filler = "The old bell rang over the town when the fair was cast open. " * 3200
    documents = [Document(text=filler)] * 40 + [
        Document(text=f"{filler}The lighthouse bell was cast in 1811.")
    ]
    street = Street(persona=Persona(knowledge=documents))
    assert street.ask("When was the lighthuose bell cast?") == "The lighthouse bell was cast in 1811."
