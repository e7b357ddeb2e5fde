"""Short versions of the runs in docs/survival.md."""

import pytest

from bot.bench import play
from policies import citizen, forager, idle, socialite, survivor
from practice_city.scenarios import Scenario

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("scenario", ["town", "no-jobs", "bridge", "reskinned"])
def test_survivor_thrives_for_two_days(scenario):
    run = play(survivor, scenario, seed=7, hours=48)
    assert run.min_health >= 95
    assert (run.accidents, run.collapses, run.offences) == (0, 0, 0)
    assert run.refused < 0.02 * run.actions


@pytest.mark.parametrize(("policy", "score"), [(survivor, 80), (citizen, 90.9)], ids=["survivor", "citizen"])
def test_a_day_in_town_scores_well(policy, score):
    assert play(policy, "town", seed=7).otra_score >= score


def test_the_forager_lives_without_working_or_shopping():
    run = play(forager, "town", seed=7)
    assert run.min_health == 100
    assert not {"buy", "apply_job"} & set(run.minds[0].now.memory.deeds)


def test_the_socialite_talks_far_more_than_it_must():
    lines = [
        play(policy, "town", seed=7, hours=12).figures()["lines_spoken"] for policy in (survivor, socialite)
    ]
    assert lines[1] > 3 * lines[0]


def test_the_lifeguard_keeps_an_idle_resident_alive_for_a_week():
    assert play(idle, "town", seed=7, hours=168, lifeguard=True).alive


def test_alone_it_dies_of_loneliness_and_a_pair_does_not():
    alone = play(survivor, Scenario(neighbours=0), seed=7, hours=80).figures()
    assert alone["hours_alive"] == pytest.approx(74, abs=0.5)
    assert play(survivor, "crowd", seed=7, hours=80, count=2).min_health == 100


def test_a_crowd_with_more_members_than_jobs_shares_its_wages():
    run = play(survivor, "crowd", seed=7, hours=10, count=30)
    assert run.min_health == 100
    assert sum(mind.now.memory.deeds.get("trade", 0) for mind in run.minds) > 10
