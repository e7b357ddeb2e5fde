import pytest

from tests.mind.scenes import STOCKED, Scene, building, node, only, person


def pass_notes(sender, hearer):
    for signal in sender.signals:
        if signal.topic.startswith("team."):
            hearer.tell(signal)


def test_a_member_learns_of_nodes_from_another_and_leaves_it_the_one_it_claimed():
    first, second = Scene(only("forage"), teammates=1), Scene(only("forage"), teammates=1)
    assert first.show(thirst=20, visible=[node("near", x=1100), node("far", x=1250)]) == [
        "move_to x=1100.0 y=1000.0"
    ]
    pass_notes(first, second)
    assert second.show(thirst=20) == ["move_to x=1250.0 y=1000.0"]


def test_wages_go_to_a_member_who_must_buy_and_food_to_one_who_is_short():
    for thirst, gift in [
        (60, "trade target_id='bo' offer_quid=10 request_quid=0"),
        (10, "give target_id='bo' item_id='id-water' quantity=1"),
    ]:
        poor, rich = Scene(only("share"), teammates=1), Scene(only("share"), teammates=1)
        poor.show(id="bo", x=1030, thirst=thirst)
        pass_notes(poor, rich)
        assert rich.show(wallet=20, pack=STOCKED, visible=[person()]) == [gift]


@pytest.mark.parametrize(
    ("reason", "then"),
    [
        ("Water Bottle is out of stock", ["buy item_type='energy_drink' quantity=1"]),
        ("Not enough stock (1 remaining, requested 2)", ["buy item_type='water' quantity=1"]),
        ("Not enough QUID (need 20, have 4)", []),
        ("Nobody sells that.", ["buy item_type='water' quantity=1"]),
    ],
)
def test_what_the_shop_refuses_one_member_the_others_do_not_ask_for(reason, then):
    first, second = Scene(only("shop"), teammates=1), Scene(only("shop"), teammates=1)
    thirsty = {"thirst": 20, "wallet": 4, "current_building": "our-shop", "visible": [building("shop")]}
    thirsty["pack"] = {"bread": 3}
    second.show()
    assert first.show(**thirsty) == ["buy item_type='water' quantity=2"]
    first.answer("error", reason)
    first.show(**thirsty)
    pass_notes(first, second)
    assert second.show(**thirsty) == then


@pytest.mark.parametrize(
    ("behaviour", "parts", "reason"),
    [
        ("forage", {"thirst": 60, "visible": [node(x=1200)]}, "no_path_found"),
        ("bounty", {"visible": [person(x=850, is_dead=True), building("mortuary")]}, "no_path_found"),
        ("find_job", {"current_building": "our-hall", "visible": [building("hall")]}, "No openings."),
    ],
)
def test_nor_do_they_try_the_same_node_body_or_job(behaviour, parts, reason):
    first, second = Scene(only(behaviour), teammates=1), Scene(only(behaviour), teammates=1)
    while (refused := first.show(**parts)) in ([], ["list_jobs"]):
        pass
    first.answer("error", reason)
    first.watch(10, **parts)
    pass_notes(first, second)
    second.time += 15 * 60  # Its plain claims have run out.
    assert refused[0] not in second.watch(8, **parts)


def test_in_the_shop_it_steps_out_and_in_to_read_the_stock_again():
    scene, shop = Scene(only("shop")), {"visible": [building("shop")], "wallet": 4, "pack": {"bread": 3}}
    scene.show(current_building="our-shop", notifications=["Shop stock: Water Bottle (out)"], **shop)
    assert scene.show(after=600, thirst=20, current_building="our-shop", **shop) == ["exit_building"]
    assert scene.show(thirst=20, **shop) == ["enter_building building_id='our-shop'"]
    sold_out = ["Shop stock: Water Bottle (out), Energy Drink (out)"]
    assert scene.show(thirst=20, current_building="our-shop", notifications=sold_out, **shop) == []
