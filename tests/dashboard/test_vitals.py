import pytest

from bot.health import HealthBoard
from relay_client.messages import Event
from tests.dashboard.rig import Clock, Life, notice


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def roster(clock):
    return HealthBoard(clock)


@pytest.fixture
def life(roster):
    return Life([roster])


def troubles(roster):
    return [trouble.kind for trouble in roster.residents["OC-1"].troubles()]


@pytest.mark.parametrize(
    ("fields", "condition"),
    [
        ({}, "ok"),
        ({"hunger": 30, "thirst": 45, "energy": 40, "bladder": 60}, "ok"),
        ({"bladder": 100, "energy": 0}, "warning"),
        ({"thirst": 5}, "danger"),
        ({"social": 0}, "danger"),
        ({"health": 15}, "danger"),
        ({"status": "arrested"}, "warning"),
    ],
)
def test_only_what_can_kill_is_danger(roster, life, fields, condition):
    life.frame(**fields)
    assert roster.residents["OC-1"].summary()["condition"] == condition


def test_health_that_falls_for_no_known_cause_is_trouble_until_it_rises(roster, life):
    for health in (90, 89.9):
        life.frame(health=health)
    assert troubles(roster) == []
    life.frame(health=88.5)
    assert troubles(roster) == ["health_low"]
    life.frame(health=88.6)
    assert troubles(roster) == []


def test_health_is_not_falling_once_it_has_drunk(roster, life):
    for health, thirst in ((90, 0), (80, 0), (79.9, 25)):
        life.frame(health=health, thirst=thirst)
    assert troubles(roster) == []


def test_health_that_has_stopped_falling_is_no_longer_trouble(roster, life):
    for health in (90, 80):
        life.frame(health=health)
    life.frame(health=80, after=700)
    assert troubles(roster) == []


def test_a_want_of_supplies_lasts_until_it_has_had_enough(roster, life):
    life.frame(notice("no_supplies", "No water."), thirst=20)
    life.frame(thirst=28)
    assert troubles(roster) == ["no_supplies"]
    life.frame(thirst=60)
    assert troubles(roster) == []


def test_loneliness_lasts_until_social_rises_again(roster, life):
    life.frame(notice("alone", "Nobody."), social=65)
    life.frame(social=40)
    assert troubles(roster) == ["alone"]
    life.frame(social=46)
    assert troubles(roster) == []


def test_silence_makes_a_resident_unheard_from_until_the_next_frame(roster, life, clock):
    life.frame()
    clock.now += 31
    life.event("reflection")
    assert troubles(roster) == ["disconnected"]
    life.frame()
    assert troubles(roster) == []


def test_a_stuck_relay_is_trouble_though_frames_arrive(roster, life):
    life.notice("relay_stuck", "It takes no actions.")
    life.frame()
    assert troubles(roster) == ["relay_stuck"]
    life.notice("relay_resumed")
    assert troubles(roster) == []


def test_somebody_elses_death_is_not_its_own(roster, life):
    life.frame()
    life.step(Event(event="death", resident_id="ada"))
    assert troubles(roster) == []


def test_the_worst_come_first_and_the_stopped_are_dropped(roster):
    lives = {name: Life([roster], name, name) for name in ("fine", "peckish", "dead", "dry", "stopped")}
    for name, fields in {"peckish": {"hunger": 35}, "dry": {"thirst": 0}}.items():
        lives[name].frame(**fields)
    lives["fine"].frame()
    lives["dead"].event("death")
    for name in ("dead", "stopped"):
        lives[name].notice("stopped")
    assert [vitals.passport for vitals in roster.worst_first()] == ["dead", "dry", "peckish", "fine"]
