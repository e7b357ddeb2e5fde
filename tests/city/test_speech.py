import pytest

from practice_city.report import report
from practice_city.resident import Registration
from tests.city.staging import HOUR, Actor, new_city, wait


def pair(distance=40):
    city = new_city()
    return city, Actor(city, social=50), Actor(city, "Bo", east=distance, social=50)


@pytest.mark.parametrize(("volume", "reach"), [("whisper", 30), ("normal", 300), ("shout", 900)])
def test_each_volume_has_its_range(volume, reach):
    city = new_city()
    ada = Actor(city, east=-400)
    near, far = Actor(city, "Bo", east=reach - 401), Actor(city, "Cy", east=reach - 379)
    ada.say("Hello.", volume=volume)
    assert (len(near.frame()["audible"]), len(far.frame()["audible"])) == (1, 0)


@pytest.mark.parametrize(("distance", "is_heard"), [(145, True), (155, False)])
def test_a_barrier_halves_the_range(distance, is_heard):
    city, ada, bo = pair()
    x, y = city.layout.platform
    ada.put(x, y)
    bo.put(x, y - distance)
    ada.say("Can you hear me over the railway?")
    assert bool(bo.events("speech_heard")) is is_heard


def test_speech_is_refused_when_it_is_early_repeated_out_of_turn_or_too_long():
    city, ada, bo = pair()
    ada.say("Hello.", bo)
    assert ada.say("Again.")["data"] == {"wait_ms": 10_000}
    wait(city, 10)
    assert ada.say(" HELLO. ")["reason"] == "duplicate_speech"
    assert ada.say("Well?", bo)["reason"] == "awaiting_reply"
    assert ada.say("\N{GRINNING FACE}" * 141)["reason"] == "invalid_text"
    bo.say("Hello yourself.", ada)
    assert ada.say("\N{GRINNING FACE}" * 140, bo)["status"] == "ok"


def test_a_line_to_somebody_out_of_earshot_is_accepted_and_lost():
    _, ada, bo = pair(400)
    assert ada.say("Hello?", bo)["status"] == "ok"
    assert bo.events("speech_heard") == []


def test_a_line_is_in_three_frames_under_one_id_and_in_one_event():
    city, ada, bo = pair()
    ada.say("Hello.", bo)
    heard = []
    for _ in range(5):
        wait(city, 0.25)
        heard += [line["message_id"] for line in bo.frame()["audible"]]
    assert (len(heard), len(set(heard)), len(bo.events("speech_heard"))) == (3, 1, 1)


@pytest.mark.parametrize(("distance", "gain"), [(140, 0.972), (160, 0)])
def test_a_line_close_by_is_worth_about_one_social_to_both_even_asleep(distance, gain):
    city, ada, bo = pair(distance)
    bo.do("sleep")
    ada.say("Fine day.")
    wait(city, 120)
    for actor in (ada, bo):
        assert actor.needs["social"] == pytest.approx(50 - 120 * 100 / 24 / HOUR + gain, abs=0.001)


@pytest.mark.parametrize(
    ("script", "delay", "is_asleep", "due_and_answered"),
    [
        ("talker", 29, False, (1, 1)),
        ("talker", 31, False, (1, 0)),
        ("talker", 31, True, (0, 0)),
        ("chatterbox", 5, False, (0, 0)),
    ],
)
def test_the_city_counts_answers_to_ordinary_neighbours_while_awake(
    script, delay, is_asleep, due_and_answered
):
    city, ada, bo = pair()
    bo.resident.registration = Registration("Bo Tester", "Bo", script=script)
    if is_asleep:
        ada.do("sleep")
    bo.say("How are you?", ada)
    wait(city, delay)
    ada.say("Well, thanks.", bo)
    life = report(city, ada.resident)
    assert (life.lines_due, life.lines_answered) == due_and_answered


def test_the_city_counts_the_same_line_to_the_same_person_within_an_hour():
    city, ada, bo = pair()
    for pause in (0, HOUR + 1, HOUR - 1):
        wait(city, pause)
        ada.say("Fine day.", bo)
    assert report(city, ada.resident).repeats == 1
