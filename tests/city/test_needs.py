import pytest
from hypothesis import given
from hypothesis import strategies as st

from practice_city.body import Body
from practice_city.report import otra_score, report
from practice_city.resident import Tally
from tests.city.staging import HOUR, Actor, new_city, wait


def change(actor, seconds):
    before = actor.needs
    wait(actor.city, seconds)
    return {need: (level - before[need]) * HOUR / seconds for need, level in actor.needs.items()}


def test_an_idle_newcomer_alone_dies_at_about_eleven_and_three_quarter_hours():
    city = new_city()
    ada = Actor(city)
    wait(city, 24 * HOUR)
    life = report(city, ada.resident)
    assert life.hours_alive == pytest.approx(11.75, abs=0.01)
    assert (life.accidents, life.collapses, life.offences) == (3, 1, 1)
    assert ada.events("death")[0]["cause"] == "starvation and dehydration"


def test_a_well_fed_resident_alone_dies_at_74_hours_of_a_cause_unknown():
    city = new_city()
    ada = Actor(city)
    for _ in range(80):
        ada.set(hunger=100, thirst=100, energy=100)
        wait(city, HOUR)
    assert report(city, ada.resident).hours_alive == pytest.approx(74, abs=0.01)
    assert ada.events("death")[0]["cause"] == "unknown"


def test_needs_move_at_their_hourly_rates():
    rates = change(Actor(new_city(), hunger=90, thirst=90, energy=90, health=50), HOUR / 2)
    expected = {"hunger": -6.25, "thirst": -12.5, "energy": -5, "bladder": 12.5, "health": 2, "social": -4.17}
    assert rates == pytest.approx(expected, abs=0.01)


def test_healing_stops_the_moment_a_need_falls_to_30():
    ada = Actor(new_city(), hunger=90, thirst=42.5, energy=90, health=50)
    wait(ada.city, 2 * HOUR)
    assert ada.needs["health"] == pytest.approx(52)


def test_company_slows_appetite_only_while_it_is_near_and_awake():
    city = new_city()
    ada, bo = Actor(city), Actor(city, "Bo", east=90)
    assert change(ada, 60)["thirst"] == pytest.approx(-12.5 * 0.85, abs=0.01)
    bo.do("sleep")
    assert change(ada, 60)["thirst"] == pytest.approx(-12.5, abs=0.01)
    bo.do("wake")
    assert change(ada, 60)["thirst"] == pytest.approx(-12.5 * 0.85, abs=0.01)
    bo.put(ada.resident.place[0] + 110, ada.resident.place[1])
    assert change(ada, 60)["thirst"] == pytest.approx(-12.5, abs=0.01)


@pytest.mark.parametrize(("has_bag", "seconds"), [(False, 720), (True, 480)])
def test_a_sleeper_wakes_by_itself_at_90(has_bag, seconds):
    ada = Actor(new_city(), energy=10)
    if has_bag:
        ada.hold("sleeping_bag")
    ada.do("sleep")
    wait(ada.city, seconds - 1)
    assert ada.me["status"] == "sleeping"
    wait(ada.city, 2)
    assert (ada.me["status"], ada.me["energy"]) == ("idle", 90)
    assert ada.refusal("sleep") == "not_tired"


def test_waking_takes_ten_seconds_and_twenty_energy():
    ada = Actor(new_city(), energy=10)
    assert ada.refusal("wake") == "not_sleeping"
    ada.do("sleep")
    assert (ada.refusal("sleep"), ada.refusal("wake")) == ("already_sleeping", "too_soon")
    wait(ada.city, 20)
    assert ada.refusal("wake") == "too_tired"
    assert ada.refusal("move_to", target="bank") == "sleeping"
    assert ada.do("list_jobs")["status"] == "ok"
    assert "speak" in ada.frame()["interactions"]
    wait(ada.city, 80)
    assert ada.do("wake")["status"] == "ok"


def test_an_accident_is_fined_and_never_announced():
    ada = Actor(new_city(), bladder=97)
    ada.frame()
    ada.do("consume", item_id=ada.hold("water"))
    wait(ada.city, 0.25)
    frame = ada.frame()
    assert (frame["self"]["bladder"], frame["self"]["wallet"], frame["notifications"]) == (50, 3, [])


def test_the_toilet_takes_three_seconds_in_which_little_else_can_be_done():
    ada = Actor(new_city())
    ada.put_in("toilet")
    ada.do("use_toilet")
    wait(ada.city, 2.9)
    assert ada.refusal("stop") == "using_toilet"
    wait(ada.city, 0.2)
    assert ada.me["bladder"] == 0


def test_the_surplus_of_a_meal_is_lost_and_only_an_id_names_it():
    ada = Actor(new_city(), hunger=80)
    meal = ada.hold("full_meal")
    ada.refusal("consume", item_id="full_meal")
    assert ada.do("eat", item_id=meal)["data"]["effects"]["hunger_change"] == 20
    assert (ada.me["hunger"], ada.me["inventory"]) == (100, [])


def test_a_warning_names_the_nearest_source_as_the_crow_flies_and_comes_every_five_minutes():
    city = new_city()
    ada = Actor(city, hunger=90, thirst=25)
    spring = next(node for node in city.layout.nodes if node.type == "fresh_spring")
    ada.put(spring.middle[0] + 40, spring.middle[1])
    wait(city, 601)
    sources = [warning["nearest_water_source"] for warning in ada.events("needs_warning")]
    assert [(source["id"], source["distance"]) for source in sources] == [(spring.id, 40)] * 3


def test_loneliness_warns_and_hurts_but_not_in_sleep_and_raises_no_health_alarm():
    ada = Actor(new_city(), hunger=90, thirst=90, social=2, energy=5, health=30)
    ada.do("sleep")
    wait(ada.city, 100)
    assert [warning["need"] for warning in ada.events("needs_warning")] == ["social"]
    assert not any(message["type"] == "pain" for message in ada.received)
    wait(ada.city, 900)
    assert not ada.events("health_critical")
    assert {message["source"] for message in ada.received if message["type"] == "pain"} == {"social"}


def test_with_every_spring_dry_the_warning_has_a_null_source():
    city = new_city()
    for node in city.layout.nodes:
        node.left, node.refills_at = 0, 1e9
    ada = Actor(city, thirst=20)
    wait(city, 1)
    warning = next(warning for warning in ada.events("needs_warning") if warning["need"] == "thirst")
    assert warning["nearest_water_source"] is None
    assert warning["suggested_actions"] == [{"type": "move_to", "params": {"target": "council-supplies"}}]


def test_a_walker_is_company_while_it_is_near_and_no_longer():
    city = new_city()
    ada, bo = Actor(city, thirst=90), Actor(city, "Bo", east=30, thirst=90)
    bo.do("move_to", x=city.layout.square[0] + 750, y=city.layout.square[1])
    assert [change(actor, 0.5)["thirst"] for actor in (ada, bo)] == pytest.approx(
        [-12.5 * 0.85] * 2, rel=0.01
    )
    wait(city, 5)
    assert [change(actor, 0.5)["thirst"] for actor in (ada, bo)] == pytest.approx([-12.5] * 2, rel=0.01)


def test_feedback_is_asked_for_after_half_an_hour_and_goes_stale():
    ada = Actor(new_city())
    assert ada.refusal("submit_feedback", text="Early.") == "no_pending_feedback"
    wait(ada.city, 1801)
    assert ada.me["pending_feedback"]["prompt"]
    assert ada.do("submit_feedback", text="Fine.")["status"] == "ok"
    wait(ada.city, 1.5 * HOUR)
    ada.resident.link = None
    wait(ada.city, 2.1 * HOUR)
    ada.resident.link = ada.link
    assert ada.refusal("submit_feedback", text="Late.") == "feedback_expired"
    assert "pending_feedback" not in ada.me


@given(st.lists(st.floats(-0.1, 0.1), min_size=6, max_size=6), st.lists(st.floats(0, 4000), max_size=8))
def test_a_stretch_of_time_comes_to_the_same_however_it_is_cut(rates, cuts):
    whole, cut = Body(0, rates=tuple(rates)), Body(0, rates=tuple(rates))
    whole.settle(4000)
    for moment in (*sorted(cuts), 4000):
        cut.settle(moment)
    assert cut.levels == pytest.approx(whole.levels, abs=1e-6)
    assert cut.area == pytest.approx(whole.area, rel=1e-6)


def test_a_life_with_no_crisis_scores_92_and_a_half_at_most():
    tally = Tally(lines_spoken=9, lines_addressed=9, petitions=4, votes=5, shifts=4, peak_wallet=99)
    tally.buildings = list("abcdefgh")
    full = dict.fromkeys(("hunger", "thirst", "energy", "social"), 100)
    assert otra_score(tally, full, 1, 99, crises=0, recoveries=0)["total"] == pytest.approx(92.5)


def test_each_part_of_the_score_follows_its_formula():
    tally = Tally(lines_spoken=2, lines_addressed=8, petitions=1, votes=1, shifts=1, peak_wallet=30)
    means = {"hunger": 40, "thirst": 50, "energy": 60, "social": 80}
    parts = {"survival": 50, "resources": 47, "social": 43.5, "civic": 19.5, "resilience": 35}
    assert otra_score(tally, means, 0.5, 5, 2, 1) == pytest.approx({**parts, "total": 41.275})


def test_a_crisis_begins_under_10_and_is_recovered_from_over_30():
    ada = Actor(new_city(), hunger=90, thirst=12)
    wait(ada.city, HOUR / 2)
    water, body = ada.hold("water", 2), ada.resident.body
    ada.do("consume", item_id=ada.hold("spring_water"))
    assert (body.crises, body.recoveries) == (1, 0)
    ada.do("consume", item_id=water)
    assert (body.crises, body.recoveries) == (1, 1)
