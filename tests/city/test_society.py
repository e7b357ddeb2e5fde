"""The shop, the wild, work, the hall and the law."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from practice_city import connections
from practice_city.actions import _BY_TYPE
from practice_city.served import saves
from relay_client import actions as protocol
from tests.city.staging import HOUR, Actor, new_city, wait


def test_a_purchase_is_all_or_nothing_and_the_shelves_refill():
    ada = Actor(new_city())
    ada.refusal("buy", item_type="water")
    ada.put_in("shop")
    assert "need 6" in ada.refusal("buy", item_type="water", quantity=3)
    ada.resident.wallet = 100
    assert ada.do("buy", item_type="water", quantity=9)["data"]["wallet"] == 82
    ada.refusal("buy", item_type="water", quantity=2)
    wait(ada.city, 2400)
    ada.do("buy", item_type="water", quantity=10)
    assert [item["quantity"] for item in ada.me["inventory"]] == [19]


def test_there_is_only_ever_one_map_and_it_shows_live_uses():
    ada = Actor(new_city())
    ada.resident.wallet = 20
    ada.put_in("info")
    ada.do("buy", item_type="city_map_basic")
    wait(ada.city, HOUR)
    ada.refusal("buy", item_type="city_map_basic")
    ada.frame()
    ada.city.layout.nodes[0].left = 1
    assert ada.me["map_knowledge"][0]["data"]["forageable_nodes"][0]["uses_remaining"] == 1


@pytest.mark.parametrize(("node_id", "minutes"), [("berry_bush_1", 80), ("fresh_spring_1", 60)])
def test_a_node_refills_only_once_it_is_emptied(node_id, minutes):
    ada = Actor(new_city())
    node = ada.city.nodes[node_id]
    ada.put(node.middle[0] + 49, node.middle[1])
    ada.refusal("forage", node_id=node_id)
    ada.put(*node.middle)
    ada.do("forage", node_id=node_id)
    wait(ada.city, 2 * HOUR)
    assert ada.do("forage", node_id=node_id)["data"]["node_uses_remaining"] == 0
    wait(ada.city, minutes * 60 - 1)
    ada.refusal("forage", node_id=node_id)
    wait(ada.city, 1)
    assert ada.sees(node)["uses_remaining"] == 2


def test_a_paused_shift_counts_on_though_the_frame_says_not():
    ada = Actor(new_city(), hunger=100, thirst=100, energy=100, bladder=0)
    ada.hire("bank-teller")
    ada.put_in("bank")
    wait(ada.city, 9000)
    assert ada.me["employment"] == {"job": "Bank Teller", "on_shift": True}
    assert ada.needs["energy"] == pytest.approx(80)
    ada.do("exit_building")
    wait(ada.city, 1000)
    ada.do("enter_building", building_id="bank")
    wait(ada.city, 599)
    assert (ada.me["employment"]["on_shift"], ada.me["wallet"]) == (False, 5)
    wait(ada.city, 2)
    assert (ada.me["employment"]["on_shift"], ada.me["wallet"]) == (True, 15)
    assert not ada.events("shift_available")


def test_a_place_is_held_until_its_holder_quits_which_loses_the_part_worked():
    city = new_city()
    ada, bo = Actor(city), Actor(city, "Bo")
    ada.hire("hall-clerk")
    bo.put_in("hall")
    bo.refusal("apply_job", job_id="hall-clerk")
    wait(city, 9000)
    ada.do("quit_job")
    ada.hire("hall-clerk")
    wait(city, 1000)
    assert ada.me["wallet"] == 5


def test_the_basic_income_comes_once_a_day():
    ada = Actor(new_city())
    ada.put_in("bank")
    assert ada.do("collect_ubi")["data"] == {"amount": 1, "wallet": 6}
    wait(ada.city, HOUR)
    assert ada.do("collect_ubi")["data"] == {"cooldown_remaining": 23 * HOUR}
    assert "collect_ubi" in ada.frame()["interactions"]


def test_gifts_and_money_pass_within_a_hundred_pixels():
    city = new_city()
    ada, bo, cy = Actor(city), Actor(city, "Bo", east=99), Actor(city, "Cy", east=-101)
    bread = ada.hold("bread", 2)
    assert ada.refusal("give", target_id=cy.id, item_id=bread) == "target_too_far"
    ada.refusal("give", target_id=bo.id, item_id=bread, quantity=3)
    ada.refusal("trade", target_id=bo.id, offer_quid=6)
    ada.refusal("trade", target_id=bo.id, offer_quid=1, request_quid=1)
    ada.do("give", target_id=bo.id, item_id=bread)
    ada.do("trade", target_id=bo.id, offer_quid=5, request_quid=0)
    assert (ada.me["wallet"], bo.me["wallet"], bo.events("gift_received")[0]["quantity"]) == (0, 10, 1)


def test_a_petition_takes_one_vote_from_each_and_closes_after_eight_hours():
    ada = Actor(new_city())
    ada.put_in("hall")
    petition_id = ada.do("write_petition", category="Water", description="A well.")["data"]["petition_id"]
    ada.do("vote_petition", petition_id=petition_id, vote="against")
    ada.refusal("vote_petition", petition_id=petition_id, vote="for")
    assert ada.do("list_petitions")["data"]["petitions"][0]["votes_against"] == 1
    wait(ada.city, 8 * HOUR)
    assert ada.do("list_petitions")["data"]["petitions"] == []


def test_a_referral_pays_once_when_the_newcomer_is_eight_hours_old():
    city = new_city()
    ada = Actor(city, hunger=100, thirst=100, energy=100)
    Actor(city, "Bo", referred_by=ada.resident.passport_no)
    ada.put_in("info")
    assert ada.do("get_referral_link")["data"]["stats"]["maturing"] == 1
    ada.refusal("claim_referrals")
    wait(city, 8 * HOUR)
    assert ada.do("claim_referrals")["data"]["reward_total"] == 5
    ada.refusal("claim_referrals")


def test_a_referral_who_has_died_pays_nothing():
    city = new_city()
    ada = Actor(city, hunger=100, thirst=100)
    Actor(city, "Bo", referred_by=ada.resident.passport_no)
    ada.put_in("info")
    wait(city, 14 * HOUR)
    ada.set(energy=50)
    ada.refusal("claim_referrals")
    assert ada.do("get_referral_link")["data"]["stats"]["claimable"] == 0


def test_each_sleeping_bag_is_an_entry_and_the_last_one_left_still_counts():
    city = new_city()
    ada, bo = Actor(city), Actor(city, "Bo")
    ada.resident.wallet = 30
    for actor in (ada, bo):
        actor.put_in("shop")
    first, second = (ada.do("buy", item_type="sleeping_bag")["data"]["item"]["id"] for _ in range(2))
    assert [item["id"] for item in ada.me["inventory"]] == [first, second]
    ada.do("give", target_id=bo.id, item_id=first)
    assert ada.resident.inventory["sleeping_bag"].id == second
    ada.put_in("shop")
    assert "Sleeping Bag (out)" in ada.frame()["notifications"][-1]


def test_game_speed_moves_the_game_clock_and_a_shift_but_not_the_needs():
    ada = Actor(new_city(game_speed=6))
    ada.hire("hall-clerk")
    start = ada.frame()["world_time"]
    wait(ada.city, 4801)
    assert (ada.frame()["world_time"] - start, ada.me["wallet"], ada.me["hunger"]) == (6 * 4801, 15, 21.7)


def test_sleep_resets_the_loitering_hour_but_only_moving_clears_an_offence():
    ada = Actor(new_city(), energy=85)
    wait(ada.city, HOUR - 10)
    ada.do("sleep")
    wait(ada.city, HOUR)
    assert ada.me["law_breaking"] == []
    wait(ada.city, 300)
    ada.do("sleep")
    wait(ada.city, 300)
    assert ada.me["law_breaking"] == ["loitering"]
    ada.do("move", direction=0)
    wait(ada.city, 1)
    assert ada.me["law_breaking"] == []


def arrest_made():
    city = new_city()
    ada, bo = Actor(city), Actor(city, "Bo", east=40)
    ada.hire("police-officer")
    wait(city, HOUR + 1)
    ada.put(*city.layout.square)
    assert ada.do("arrest", target_id=bo.id)["status"] == "ok"
    return city, ada, bo


def test_a_suspect_is_dragged_to_prison_for_forty_minutes():
    city, ada, bo = arrest_made()
    ada.do("move_to", target="police-station")
    wait(city, 3)
    assert (ada.me["facing"], bo.me["x"] - ada.me["x"], bo.frame()["visible"]) == (180, 20, [])
    ada.finish_walk()
    assert ada.do("book_suspect")["data"]["wallet"] == 15
    assert (bo.me["status"], bo.me["prison_sentence_remaining"]) == ("arrested", 7200)
    assert bo.refusal("consume", item_id=bo.hold("water")) == "imprisoned"
    ada.say("Comfortable?")
    assert (bo.frame()["audible"], len(bo.events("speech_heard"))) == ([], 1)
    bo.set(energy=0)
    wait(city, 360)
    assert (bo.me["is_sleeping"], bo.me["energy"]) == (False, 40)
    wait(city, 2041)
    assert (bo.me["status"], bo.me["current_building"], bo.me["law_breaking"]) == ("idle", None, [])


@pytest.mark.parametrize(
    "mishap",
    [
        lambda officer: officer.do("quit_job"),
        lambda officer: officer.set(health=0, thirst=0),
        lambda officer: connections.disconnect(officer.city, officer.resident),
    ],
)
def test_a_suspect_goes_free_when_the_officer_quits_dies_or_disconnects(mishap):
    city, ada, bo = arrest_made()
    mishap(ada)
    wait(city, 1)
    assert bo.me["status"] == "idle"


def test_an_arrest_neither_wakes_the_suspect_nor_shows_as_its_action():
    city, ada, bo = arrest_made()
    connections.disconnect(city, ada.resident)
    bo.put_in("bank")
    bo.do("sleep")
    ada.link = connections.connect(city, ada.resident)
    ada.put_in("bank")
    ada.do("arrest", target_id=bo.id)
    assert (bo.me["is_sleeping"], bo.me["current_building"]) == (False, "bank")
    assert bo.refusal("speak", text="Unhand me.") == "sleeping"
    assert (ada.sees(bo)["action"], ada.sees(bo)["is_arrested"]) == ("sleeping", True)


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_prisoner_is_let_out_east_of_the_door_even_into_the_wall(seed):
    bo = Actor(new_city(seed=seed, reskinned=True))
    police = bo.city.by_type["police"]
    bo.put_in("police")
    bo.resident.jailed_until = bo.city.clock.now + 1
    bo.set()
    wait(bo.city, 2)
    assert bo.resident.place == (police.door[0] + 32, police.door[1])
    assert bo.city.terrain.has_room(*bo.resident.place) is (police.facing in ("east", "west"))
    assert bo.do("enter_building", building_id=police.id)["status"] == "ok"


def test_an_arrest_and_a_carried_body_outlive_a_restart(tmp_path):
    city, ada, bo = arrest_made()
    cy = Actor(city, "Cy", east=-30, health=0, thirst=0)
    wait(city, 1)
    ada.do("collect_body", body_id=cy.id)
    (tmp_path / "city.json").write_bytes(saves.snapshot(city, "secret"))
    city, _ = saves.restore(tmp_path / "city.json")
    officer = city.residents[ada.id]
    assert (officer.suspect.id, officer.carried_body.id) == (bo.id, cy.id)
    assert city.residents[bo.id].is_detained


def test_the_dead_lose_their_money_and_take_a_carried_body_with_them():
    city = new_city()
    ada, bo, cy = Actor(city), Actor(city, "Bo", east=40, health=0, thirst=0), Actor(city, "Cy", east=60)
    wait(city, 1)
    assert "Bo has died close by." in cy.frame()["notifications"]
    assert cy.do("inspect", target_id=bo.id)["data"]["wallet"] == 0
    assert cy.refusal("trade", target_id=bo.id, offer_quid=1) == "target_is_dead"
    ada.set(energy=0.9)
    assert ada.do("collect_body", body_id=bo.id)["data"]["energy_needed"] == 1
    ada.set(energy=9)
    ada.do("collect_body", body_id=bo.id)
    ada.set(health=0, thirst=0)
    wait(city, 1)
    assert (cy.sees(ada)["is_dead"], cy.sees(bo)) == (True, None)
    cy.refusal("collect_body", body_id=bo.id)


def test_a_body_lies_until_somebody_takes_it_to_the_mortuary():
    city = new_city()
    ada, bo, cy = Actor(city), Actor(city, "Bo", east=40, health=0, thirst=0), Actor(city, "Cy", east=80)
    wait(city, 1)
    assert ada.sees(bo)["is_dead"]
    ada.do("collect_body", body_id=bo.id)
    cy.refusal("collect_body", body_id=bo.id)
    assert cy.sees(bo) is None
    ada.refusal("process_body")
    ada.put_in("mortuary")
    assert (ada.do("process_body")["data"]["wallet"], bo.resident.standing) == (10, "PROCESSED")


def test_a_request_id_is_not_acted_on_twice_within_thirty_seconds_even_if_it_was_refused():
    ada = Actor(new_city())
    order = {"type": "buy", "params": {"item_type": "snack"}, "request_id": "r-1"}
    assert ada.send(order)["status"] == "error"
    ada.put_in("shop")
    assert (ada.send(order)["reason"], ada.me["wallet"]) == ("duplicate_request", 5)
    wait(ada.city, 31)
    assert ada.send(order)["data"]["wallet"] == 4


def test_every_action_of_the_protocol_has_a_rule():
    assert set(_BY_TYPE) == set(protocol._BY_TYPE)


_KEYS = sorted({key for action in protocol._BY_TYPE.values() for key in action.model_fields})
_VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.integers())


@given(st.fixed_dictionaries(dict.fromkeys(_KEYS, _VALUES)) | _VALUES)
def test_whatever_the_parameters_an_action_gets_a_result_and_life_goes_on(params):
    ada = Actor(new_city())
    for kind in _BY_TYPE:
        assert ada.send({"type": kind, "params": params})["status"] in ("ok", "error")
    wait(ada.city, 20)
    assert ada.me["health"] == 100
