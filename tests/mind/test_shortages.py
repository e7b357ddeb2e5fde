"""A store of food and drink, and what it does when the shop runs out."""

import pytest

from bot.bench import play
from policies import MINUTE, Settings, Signal, survivor
from tests.mind.scenes import STOCKED, Scene, building, only, person

SHOP = {"visible": [building("shop")]}


def in_shop(water):
    return {**SHOP, "current_building": "our-shop", "notifications": [f"Water Bottle ({water}), Bread (10)"]}


def stocking_up(**profile):
    return Scene(only("shop", "stock_up"), **profile)


def test_spare_money_goes_first_on_what_would_run_out_first():
    assert stocking_up().show(wallet=14, pack=STOCKED, **SHOP) == ["move_to target='our-shop'"]
    scene = stocking_up()
    scene.show(wallet=14, pack=STOCKED, **SHOP)
    assert scene.show(after=9, wallet=14, pack=STOCKED, **in_shop(10)) == ["buy item_type='water' quantity=2"]


@pytest.mark.parametrize(("employment", "sets_off"), [(None, False), ({"job": "Clerk"}, True)])
def test_with_a_wage_coming_a_low_store_takes_the_money_reserve(employment, sets_off):
    assert bool(stocking_up().show(wallet=10, employment=employment, pack=STOCKED, **SHOP)) == sets_off


def test_money_for_water_that_is_sold_out_does_not_go_on_food():
    scene, parts = stocking_up(), {"wallet": 16, "pack": {"water": 2, "bread": 1}}
    scene.show(**parts, **SHOP)
    assert scene.show(after=9, **parts, **in_shop("out")) == []


@pytest.mark.parametrize(("wallet", "sets_off"), [(30, False), (200, True)])
def test_the_store_grows_with_the_wallet(wallet, sets_off):
    assert bool(stocking_up().show(wallet=wallet, pack={"water": 12, "bread": 4}, **SHOP)) == sets_off


def test_it_keeps_no_store_in_a_crowd_or_when_told_to_carry_nothing():
    rich = {"wallet": 200, "pack": STOCKED, **SHOP}
    assert stocking_up(teammates=30).show(**rich) == []
    assert Scene(only("shop", "stock_up").with_settings(Settings(reserve_hours=0))).show(**rich) == []


def test_it_leaves_the_last_bottles_for_others_and_does_not_keep_coming_back():
    scene, rich = stocking_up(), {"wallet": 60, "pack": {"water": 8, "bread": 9}}
    scene.show(**rich, **SHOP)
    assert scene.show(after=9, **rich, **in_shop(2)) == []
    assert scene.show(after=31 * MINUTE, **rich, **SHOP) == []
    assert scene.show(after=31 * MINUTE, **rich, **SHOP) == ["move_to target='our-shop'"]


def test_teammates_stock_up_in_turn():
    first, second, rich = stocking_up(teammates=1), stocking_up(teammates=1), {"wallet": 60, "pack": STOCKED}
    assert first.show(**rich, **SHOP) == ["move_to target='our-shop'"]
    for signal in first.signals:
        second.tell(signal)
    assert second.show(**rich, **SHOP) == []
    assert second.show(after=MINUTE, **rich, **SHOP) == ["move_to target='our-shop'"]


def test_it_waits_for_a_delivery_of_what_a_teammate_found_sold_out():
    scene, parts = stocking_up(teammates=1), {"wallet": 60, "pack": {"water": 4, "bread": 9}, **SHOP}
    scene.tell(Signal("team.stock", {"water": 0}))
    assert scene.show(after=31 * MINUTE, **parts) == []
    assert scene.show(after=31 * MINUTE, **parts) == ["move_to target='our-shop'"]


@pytest.mark.parametrize(("water", "gives"), [(10, True), ("out", False)])
def test_it_gives_no_drink_away_that_it_cannot_replace(water, gives):
    scene = Scene(only("help_neighbour"))
    scene.show(**in_shop(water))
    sent = scene.show(after=3, pack={"water": 6}, visible=[person(condition="critical")])
    assert bool(sent) == gives


@pytest.mark.slow
def test_it_keeps_its_health_through_a_drought():
    assert play(survivor, "drought", seed=4, hours=28).min_health == 100
