import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from bot.bench import play
from bot.gym import OtraEnv
from bot.testing import ask, building, run_day, state
from policies import survivor
from tests.support import ROOT

AMONG = ["drink", "eat", "toilet", "sleep", "forage", "shop", "rest"]


def first_on_offer(observation, mask):
    return np.argmax(mask)


def last_on_offer(observation, mask):
    return np.flatnonzero(mask)[-1]


def live(env, choose, seed):
    (observation, info), steps = env.reset(seed=seed), []
    while "figures" not in info:
        steps.append(env.step(choose(observation, info["action_mask"])))
        observation, info = steps[-1][0], steps[-1][-1]
        assert observation in env.observation_space
    return steps


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checker():
    check_env(gymnasium.make("bot.gym:OtraCity-v0").unwrapped)


def test_a_chooser_lives_the_same_life_in_the_gym_and_as_a_plugin():
    env = OtraEnv(hours=1, among=AMONG)
    env.reset(seed=9)  # A life left half way changes nothing.
    steps = live(env, first_on_offer, seed=3)
    plugin = run_day(survivor.with_chooser(first_on_offer, AMONG), seed=3, hours=1)
    assert steps[-1][2:4] == (False, True)
    assert steps[-1][-1]["figures"] | {"cpu_seconds": 0} == plugin.figures() | {"cpu_seconds": 0}
    needs = plugin.lives[0].mean_needs
    met = (sum(needs.values()) + 100 - 2 * needs["bladder"]) / 600
    assert sum(step[1] for step in steps) == pytest.approx(met, abs=0.03)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_environments_side_by_side_follow_their_own_seeds():
    envs = gymnasium.make_vec("bot.gym:OtraCity-v0", 3, hours=0.1)
    envs.reset(seed=[1, 1, 2])
    seen = np.array([envs.step(np.zeros(3, int))[0] for _ in range(20)])
    envs.close()
    assert (seen[:, 0] == seen[:, 1]).all() and (seen[:, 0] != seen[:, 2]).any()


def test_the_observation_and_the_mask_say_what_they_are_named_for():
    def note(observation, mask):
        seen.update(zip(policy.chooser.observation_names, observation, strict=True), mask=mask)
        return AMONG.index("rest")

    seen, policy = {}, survivor.with_chooser(note, AMONG)
    decision = ask(policy, state(thirst=20, items={"water": 4}, wallet=0, visible=[building("hall")]))
    assert (decision.ranking[0].behaviour, decision.doing.behaviour) == ("drink", "rest")
    assert (seen["thirst"], seen["drink"], seen["food"], seen["wallet"]) == (0.2, 0.5, 0, 0)
    assert seen["score:drink"] == decision.ranking[0].score
    assert seen["mask"] == [name in ("drink", "rest") for name in AMONG]


def test_the_scores_decide_for_a_masked_pick_and_for_behaviours_left_out():
    thirsty = state(thirst=20, items={"water": 4})
    assert ask(survivor.with_chooser(lambda *_: 1, AMONG), thirsty).doing.behaviour == "drink"
    assert ask(survivor.with_chooser(last_on_offer, ["find_job", "rest"]), thirsty).doing.behaviour == "drink"
    with pytest.raises(ValueError, match="from 0 to 6, not -1"):
        ask(survivor.with_chooser(lambda *_: -1, AMONG), thirsty)
    with pytest.raises(ValueError, match="no behaviour 'drnk'"):
        OtraEnv(among=["drnk", "eat"])


def test_a_bad_chooser_dies_in_the_gym_and_is_rescued_by_the_lifeguard(tmp_path):
    (dying := tmp_path / "dying.toml").write_text("neighbours = 0\n[body]\nthirst = 0\nhealth = 4")
    assert live(OtraEnv(scenario=dying, hours=1), last_on_offer, 1)[-1][2:4] == (True, False)
    assert play(survivor.with_chooser(last_on_offer), dying, hours=1, lifeguard=True).alive


@pytest.mark.slow
def test_the_trained_example_keeps_its_health_on_a_seed_that_it_has_not_seen():
    assert run_day(ROOT / "examples" / "learning" / "trained.py", seed=500, hours=14).min_health == 100


@pytest.mark.slow
def test_the_optuna_example_prints_settings():
    script = ROOT / "examples" / "learning" / "tune_settings.py"
    done = subprocess.run([sys.executable, script, "1"], capture_output=True, text=True, check=True)
    assert "--set drink_below=" in done.stdout
