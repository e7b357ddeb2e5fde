import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies import THIRST, survivor
from policies.restrictions import is_possible, restraint_on
from relay_client import Event
from relay_client.citymap import PriceList, ShopItem
from tests.mind.scenes import STOCKED, Scene, building, node, only, person
from tests.talk.street import Street

IN_SHOP = {"current_building": "our-shop", "visible": [building("shop")]}
GO_TO_TOILET = "move_to target='our-toilet'"


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"thirst": 20, "pack": STOCKED}, "consume item_id='id-water'"),
        ({"hunger": 20, "pack": STOCKED}, "consume item_id='id-bread'"),
        ({"thirst": 5, "pack": {"wild_berries": 1}}, "consume item_id='id-wild_berries'"),
        ({"bladder": 95, "visible": [building("toilet")]}, GO_TO_TOILET),
        ({"bladder": 95, "current_building": "wc", "interactions": ["use_toilet"]}, "use_toilet"),
        ({"energy": 10}, "sleep"),
        ({"thirst": 20, "visible": [node()]}, "forage node_id='spring'"),
        ({"thirst": 20, "visible": [node(uses=0), node("far", x=1200)]}, "move_to x=1200.0 y=1000.0"),
        ({"thirst": 20, "wallet": 2, **IN_SHOP}, "buy item_type='water' quantity=1"),
        ({"thirst": 20, "wallet": 50, "visible": [building("shop")]}, "move_to target='our-shop'"),
        ({"energy": 9, "bladder": 95, "visible": [building("toilet", x=3000, y=3000)]}, "sleep"),
        ({"bladder": 95, "energy": 50, "is_sleeping": True}, "wake"),
    ],
    ids=str,
)
def test_a_fresh_resident_meets_its_worst_need(parts, expected):
    assert Scene().show(**parts) == [expected]


def test_an_empty_bladder_never_sends_it_to_the_toilet():
    assert Scene(only("toilet")).watch(10, bladder=5, visible=[building("toilet")]) == []


def test_it_never_asks_for_what_it_cannot_afford():
    assert not [
        sent for sent in Scene().watch(60, thirst=10, wallet=1, pack={"bread": 3}, **IN_SHOP) if "buy" in sent
    ]


def test_it_keeps_its_money_reserve_until_it_is_short():
    assert Scene(only("shop")).show(thirst=60, wallet=10, **IN_SHOP) == []


def test_it_goes_by_the_citys_prices():
    scene = Scene(only("shop"))
    scene.tell(PriceList(items=(ShopItem(name="Aqua", price=9, description="Restores 25 thirst."),)))
    assert scene.show(thirst=20, wallet=4, **IN_SHOP) == ["buy item_type='energy_drink' quantity=1"]


def test_it_learns_a_price_from_a_refusal():
    scene = Scene(only("shop"))
    scene.show(thirst=20, wallet=2, pack={"bread": 3}, **IN_SHOP)
    scene.answer("error", "need 4, have 2")
    assert scene.watch(60, thirst=20, wallet=2, pack={"bread": 3}, **IN_SHOP) == []


def test_it_does_not_ask_for_what_the_shop_has_run_out_of():
    sent = Scene(only("shop")).show(thirst=20, wallet=4, notifications=["Left: Water Bottle (0)"], **IN_SHOP)
    assert sent == ["buy item_type='energy_drink' quantity=1"]


def test_it_empties_a_node_and_remembers_when_it_refills():
    scene = Scene(only("forage"))
    scene.show(thirst=20, visible=[node()])
    assert scene.show(pack=STOCKED | {"spring_water": 1}, visible=[node(uses=1)]) == [
        "forage node_id='spring'"
    ]
    scene.show(pack=STOCKED | {"spring_water": 2}, visible=[node(uses=0)])
    assert scene.show(after=50 * 60, x=1500, thirst=60) == []
    assert scene.show(after=10 * 60, x=1500, thirst=60) == ["move_to x=1010.0 y=1000.0"]


def test_a_warning_tells_it_of_a_spring_it_cannot_see():
    scene = Scene(only("forage"))
    source = {"id": "s", "type": "fresh_spring", "x": 100, "y": 200, "uses": 2}
    scene.tell(Event(event="needs_warning", data={"nearest_water_source": source}))
    assert scene.show(thirst=20) == ["move_to x=100.0 y=200.0"]


def test_it_tries_the_stock_id_once_and_then_explores():
    scene = Scene()
    assert scene.show(bladder=95) == ["move_to target='council-toilet'"]
    scene.answer("error", "building_not_found")
    assert scene.show(bladder=95)[0].startswith("move_to x=")
    assert scene.decision.doing.reason == "looking for a toilet"


def test_it_measures_how_fast_it_grows_thirsty():
    scene = Scene(only("drink"))
    for minute in range(180):
        scene.show(after=60, thirst=round(100 - 25 * (minute % 90) / 60, 1))
    assert scene.mind.now.memory.body.rate(THIRST) == pytest.approx(25, rel=0.05)


def test_it_moves_before_standing_outdoors_becomes_loitering():
    scene = Scene(only("move_along"))
    assert [scene.show(after=19 * 60) for _ in range(3)] == [[], [], []]
    assert scene.show(after=10 * 60)[0].startswith("move direction")


def test_it_gives_a_critical_neighbour_only_what_it_can_spare():
    dying = [person(condition="critical")]
    assert Scene(only("help_neighbour")).show(pack=STOCKED, visible=dying) == [
        "give target_id='bo' item_id='id-water' quantity=1"
    ]
    assert Scene(only("help_neighbour")).show(thirst=60, pack={"water": 1}, visible=dying) == []


def test_it_stops_giving_to_a_neighbour_who_never_recovers():
    scene, pack, gifts = Scene(only("help_neighbour")), {"water": 9, "bread": 9}, []
    for _ in range(20):
        for sent in scene.show(after=600, pack=pack, visible=[person(condition="critical")]):
            gifts.append(kind := "water" if "water" in sent else "bread")
            pack[kind] -= 1
    assert gifts == ["water", "bread"]


def test_loneliness_never_keeps_it_from_an_overdue_need():
    scene = Scene()
    scene.watch(5, social=0, pack=STOCKED, visible=[person()])
    assert "consume item_id='id-water'" in scene.watch(
        4, social=0, thirst=24, pack=STOCKED, visible=[person()]
    )


def test_it_prefers_company_that_is_connected():
    scene = Scene()
    scene.show(
        social=20, pack=STOCKED, visible=[person(is_connected=False), person("cy", x=1120, is_connected=True)]
    )
    assert scene.decision.doing.target == "cy"


def test_it_warns_its_owner_when_nobody_is_there():
    scene = Scene()
    for hour in range(10):
        scene.show(after=3600, social=100 - 4.17 * hour)
    assert scene.notices().count("alone") == 1


def test_it_takes_a_body_to_the_mortuary():
    scene = Scene(only("bounty"))
    assert scene.show(visible=[person(is_dead=True), building("mortuary")]) == ["collect_body body_id='bo'"]
    scene.answer()
    assert scene.show() == ["move_to target='our-mortuary'"]
    assert scene.show(current_building="our-mortuary") == ["process_body"]


@given(
    st.fixed_dictionaries(
        {need: st.floats(0, 100) for need in ("hunger", "thirst", "energy", "bladder", "social")}
    ),
    st.sampled_from([{}, {"is_sleeping": True}, {"status": "arrested"}, {"is_using_toilet": True}]),
)
def test_in_any_state_it_sends_only_what_is_possible_and_never_departs(needs, restraint):
    scene = Scene(allow_depart=True)
    for _ in range(6):
        scene.show(
            after=4,
            pack=STOCKED,
            wallet=9,
            visible=[node(), person(), building("station")],
            **needs,
            **restraint,
        )
        for action in scene.decision.actions:
            assert action.type != "depart"
            assert is_possible(action, restraint_on(scene.mind.now.me))


def test_in_need_it_finishes_a_node_before_it_looks_for_more():
    scene, berries = Scene(), {"kind": "berry_bush", "node_id": "bush"}
    assert scene.show(thirst=15, visible=[node(**berries)]) == ["forage node_id='bush'"]
    half_picked = {"thirst": 15, "visible": [node(uses=1, **berries)]}
    assert scene.show(pack={"wild_berries": 1}, **half_picked) == ["consume item_id='id-wild_berries'"]
    assert scene.show(**half_picked) == ["forage node_id='bush'"]


@pytest.mark.parametrize(("wallet", "collects"), [(1, True), (0, False)])
def test_thirsty_it_collects_the_basic_income_first_if_that_buys_water(wallet, collects):
    in_the_bank = {"current_building": "our-bank", "visible": [building("bank")]}
    assert (Scene().show(thirst=10, wallet=wallet, **in_the_bank) == ["collect_ubi"]) == collects


@pytest.mark.parametrize(("need", "item"), [("thirst", "iced_tea"), ("hunger", "steak")])
def test_an_unknown_item_is_chosen_by_its_name(need, item):
    for pack in ({"iced_tea": 1, "steak": 1}, {"steak": 1, "iced_tea": 1}):
        assert Scene(only("eat", "drink")).show(pack=pack, **{need: 20}) == [f"consume item_id='id-{item}'"]


def test_a_hungry_newcomer_stops_and_stays_for_a_speaker():
    street = Street(survivor, me={"hunger": 30, "thirst": 45, "energy": 40, "bladder": 60})
    street.frame()
    street.me["status"] = "walking"
    assert "go" not in street.ask("Who are you?").split()
    street.wait(15)
    assert [action.type for _, action in street.sent[1:]] == ["speak", "stop"]


def test_it_stays_a_while_when_the_frame_shows_a_conversation_that_it_missed():
    scene, talking = Scene(), {"awaiting_reply_from": [{"id": "bo"}], "visible": [person()]}
    assert scene.watch(25, **talking) == []
    assert scene.watch(10, **talking)


def test_with_a_wage_coming_it_does_not_go_thirsty_to_keep_its_money_reserve():
    parts = {"thirst": 60, "wallet": 10, "employment": {"job": "Clerk"}, "pack": {"bread": 3}, **IN_SHOP}
    assert Scene(only("shop")).show(**parts) == ["buy item_type='water' quantity=1"]
