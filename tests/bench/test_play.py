import pytest

from bot.bench import play
from bot.bench.differences import margin, wilson
from bot.bench.scenario_file import BUILT_IN
from bot.commands import bench
from policies.baselines import idle, thresholds
from policies.builtin import survivor
from policies.inputs import Signal
from practice_city.scenarios import Scenario
from relay_client.citymap import CityMap, PriceList
from relay_client.messages import Welcome
from relay_client.state import State


def inputs_of(*arguments, **options):
    inputs = []

    def wrap(mind):
        def step(message, at):
            inputs.append(message)
            return mind.step(message, at)

        return step

    play(*arguments, wrap=wrap, **options)
    return inputs


def test_idle_alone_dies_at_about_eleven_and_three_quarter_hours():
    figures = play(idle, Scenario(neighbours=0), hours=13).figures()
    assert (figures["alive"], figures["min_health"], figures["actions"]) == (False, 0, 0)
    assert figures["hours_alive"] == pytest.approx(11.75, abs=0.01)


def test_the_same_seed_gives_the_same_run_and_another_seed_another():
    def story(seed):
        run = play(survivor, seed=seed, hours=2, transcript=True)
        return run.lives, run.transcript, run.frames

    assert story(1) == story(1) != story(2)


def test_a_mind_is_given_the_map_prices_and_welcome_except_beside_the_stock_relay():
    briefing = {CityMap, PriceList, Welcome}
    assert briefing < set(map(type, inputs_of(idle, "town", hours=0.01)))
    bridged = inputs_of(idle, "bridge", hours=0.01)
    assert not briefing & set(map(type, bridged))
    assert {message.world_time for message in bridged if isinstance(message, State)} == {None}


def test_a_reskinned_city_shares_no_ids_costs_double_and_makes_residents_thirstier():
    stock, other = (play(idle, name, hours=1) for name in ("town", "reskinned"))
    shared = {*stock.city.buildings, *stock.city.jobs} & {*other.city.buildings, *other.city.jobs}
    assert shared == {"police-officer"}, "no other id may arrest"
    assert other.city.price("bread") == 2 * stock.city.price("bread")
    fall = [45 - run.lives[0].lowest_needs["thirst"] for run in (stock, other)]
    assert fall[1] / fall[0] == pytest.approx(1.5, rel=0.03)


@pytest.mark.parametrize("independent", [False, True])
def test_a_crowd_hears_team_signals_unless_it_is_independent(independent):
    inputs = inputs_of(survivor, "crowd", hours=0.1, count=3, independent=independent)
    assert any(isinstance(message, Signal) for message in inputs) is not independent


def test_a_crowd_is_alive_only_if_all_are():
    def starve_the_first(mind):
        mind.swap(survivor if minds else idle)
        minds.append(mind)
        return mind.step

    minds = []
    run = play(survivor, "crowd", hours=13, count=2, independent=True, wrap=starve_the_first)
    figures = run.figures()
    assert (run.alive, figures["survivors"], figures["min_final_health"]) == (False, 1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("policy", "hours"), [(survivor, 6), (thresholds, 4)], ids=["survivor", "thresholds"]
)
def test_skipping_ahead_gives_the_life_that_stepping_at_4_hz_does(policy, hours):
    skipped, stepped = (play(policy, hours=hours, every_tick=every_tick) for every_tick in (False, True))
    assert stepped.frames == hours * 3600 * 4 > 10 * skipped.frames
    assert skipped.alive and stepped.alive
    assert skipped.lives[0].mean_needs == pytest.approx(stepped.lives[0].mean_needs, abs=2)


def test_the_command_offers_every_scenario():
    assert tuple(BUILT_IN) == bench.SCENARIOS


def test_intervals_match_the_textbook():
    assert margin([1, 2, 3, 4, 5]) == pytest.approx(1.963, abs=0.001)
    assert margin([0, 1] * 10) == pytest.approx(0.2401, abs=0.001)
    assert wilson(5, 5) == pytest.approx((0.566, 1), abs=0.001)
