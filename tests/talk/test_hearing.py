import json

import pytest

from policies import Option, Pause, offers
from policies.clock import FrameClock
from policies.mind import Mind
from policies.talk.hearing import take
from policies.talk.memory import TalkMemory
from policies.talk.speaking import tell
from relay_client import Event, parse_message
from tests.support import capture, needs_shared
from tests.talk.street import TALKER, Street, line, resident

TEXT = "Where is the bank?"
LISTED = {"from_id": "bo", "from_name": "Bo", "text": TEXT, "time": 1_700_000_000_000}


def by_audible(street):
    for _ in range(3):
        street.frame(audible=[line(TEXT)])


def by_event(street):
    data = {"from_id": "bo", "from_name": "Bo", "text": TEXT, "directed": True}
    street.deliver(Event(event="speech_heard", data=data))
    street.frame()


def by_list(street):
    street.me["recent_speech"] = [LISTED]
    street.frame()


def by_notification(street):
    street.frame(notifications=[f'Bo said to you: "{TEXT}"'])


ROUTES = [by_audible, by_event, by_list, by_notification]


@pytest.mark.parametrize("routes", [*([route] for route in ROUTES), ROUTES, ROUTES[::-1]])
def test_a_line_gets_one_answer_at_once_whichever_routes_it_takes(routes):
    street = Street()
    for route in routes:
        route(street)
    street.wait(200, step=5)
    assert [(at, speech.to) for at, speech in street.spoken] == [(0.25, "bo")]
    assert [signal.data["mine"] for signal in street.signals if signal.topic == "speech"] == [False, True]


def test_a_restart_does_not_answer_a_listed_line_again():
    street = Street()
    by_list(street)
    street.wait(60)
    later = Street(me={"recent_speech": [LISTED]}, checkpoint=json.loads(json.dumps(street.mind.saved())))
    later.wait(20)
    assert later.spoken == []


def test_an_old_listed_line_from_somebody_who_has_gone_is_left():
    street = Street(visible=[])
    by_list(street)
    assert street.spoken == []


@pytest.mark.parametrize(
    ("heard", "is_answered"),
    [
        (line("Hello", speaker="Me"), False),
        (line("Ada is nice", to="cy"), False),
        (line("Nice day.", to=None), False),
        (line("I came from Canada", to=None), False),
        (line("hey ada, over here", to=None), True),
        (line("Does anybody know where the shop is?", to=None), True),
    ],
)
def test_only_lines_meant_for_it_are_answered(heard, is_answered):
    street = Street()
    street.frame(audible=[heard])
    assert bool(street.spoken) == is_answered


def test_it_speaks_first_and_then_stops():
    street = Street(me={"status": "walking"})
    by_audible(street)
    assert [action.type for _, action in street.sent] == ["speak", "stop"]


def test_it_answers_under_arrest_and_not_asleep():
    assert Street(me={"status": "arrested"}).ask("Hello")
    assert Street(me={"is_sleeping": True}).ask("Hello") is None


def test_several_speakers_are_served_in_order_and_within_the_cooldown():
    names = ["Bo", "Cy", "Di"]
    street = Street(visible=[resident(name) for name in names])
    street.frame(audible=[line("Hello", name) for name in names])
    street.wait(30, step=0.25)
    times = [at for at, _ in street.spoken]
    assert [speech.to for _, speech in street.spoken] == ["bo", "cy", "di"]
    assert 10 < times[1] - times[0] < 11 and 10 < times[2] - times[1] < 11


@pytest.mark.parametrize("reason", ["speech_cooldown", "awaiting_reply"])
def test_a_refused_line_is_said_again_after_the_wait_that_the_city_asks(reason):
    street = Street()
    street.refusals = [{"reason": reason, "data": {"wait_ms": 17_500}}]
    by_audible(street)
    street.wait(60)
    (first_at, first), (second_at, second) = street.spoken
    assert first == second and 17.5 <= second_at - first_at < 20


def test_another_behaviour_can_take_a_line_and_script_a_long_answer():
    story = " ".join(f"This is sentence number {number} of the story." for number in range(15))

    @offers()
    def storyteller(now):
        for heard in TalkMemory.of(now).fresh:
            take(now, heard)
            tell(now, heard.speaker, story)
        return Option(0.1, "waiting", (Pause(1) for _ in range(1)))

    street = Street(TALKER.with_(storyteller))
    by_audible(street)
    street.wait(60)
    assert " ".join(speech.text for _, speech in street.spoken) == story
    assert [speech.to for _, speech in street.spoken] == ["bo", None, None]


@needs_shared
def test_each_line_in_a_real_conversation_is_heard_once():
    mind, clock, heard = Mind(TALKER), FrameClock(), []
    for row in capture("conversation-ada"):
        if row["dir"] == "in":
            message = parse_message(row["msg"])
            signals = mind.step(message, clock.stamp(message, 0)).signals
            heard += [s.data["text"] for s in signals if s.topic == "speech" and not s.data["mine"]]
    assert [text[:10] for text in heard] == ["Morning. S", "[bold red]", "Anyone abo"]
