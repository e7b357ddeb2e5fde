"""Whatever a plugin yields or stores, needs are ranked and its notes are kept."""

import json
import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.bench import play
from bot.bench.scenario_file import load_scenario
from bot.testing import ask, state
from policies import Behaviour, Do, Option, Pause, Policy, Setback, decides, survivor
from policies.mind import Mind
from relay_client import actions
from tests.mind.scenes import Scene

DAY = 24 * 3600


def plugin(plan, score=0.5, name="odd"):
    return survivor.with_(Behaviour(name, lambda now: Option(score, "why not", plan(now))))


def waits_all_day(now):
    yield Do(actions.Speak(text="Hello"), lambda: False, within=DAY)


def never_draws_breath(now):
    while True:
        yield actions.ListJobs()


def retries_for_ever(now):
    while True:
        try:
            yield Do(actions.ListJobs(), lambda: False, within=4)
        except Setback:
            continue


@pytest.mark.parametrize("plan", [waits_all_day, never_draws_breath, retries_for_ever])
def test_a_need_is_met_within_seconds_whatever_the_plan_waits_for(plan):
    scene = Scene(plugin(plan, 0.7), lifeguard=False)
    scene.watch(2, pack={"water": 1})
    assert scene.decision.doing.behaviour == "odd"
    assert any(sent.startswith("consume") for sent in scene.watch(6, thirst=15, pack={"water": 1}))


def test_a_stored_quiet_time_is_capped():
    scene = Scene()
    scene.show()
    stored = scene.mind.checkpoint()
    stored["memory"]["quiet_until"] = scene.time + DAY
    scene.mind = Mind(survivor, checkpoint=stored)
    assert any(sent.startswith("consume") for sent in scene.watch(6, thirst=15, pack={"water": 1}))


def test_a_setback_is_reported():
    def hopeless(now):
        yield Pause(0)
        raise Setback("the door is locked")

    scene = Scene(plugin(hopeless, 0.9))
    scene.watch(1)
    assert {"kind": "setback", "text": "odd met a setback: the door is locked"} in [
        signal.data for signal in scene.signals
    ]


def random_plugin(seed):
    chance = random.Random(seed)
    seconds = [0, -1, 0.01, 3, 600, DAY, math.inf]

    def an_action(now):
        item = now.me.inventory[0].id if now.me.inventory else "nothing"
        return chance.choice(
            [
                actions.Speak(text=f"Line {chance.random()}"),
                actions.Move(direction=chance.randrange(360), speed="run"),
                actions.MoveTo(x=chance.randrange(3200), y=chance.randrange(3200)),
                actions.Consume(item_id=item),
                *(actions.Sleep(), actions.Wake(), actions.QuitJob(), actions.Depart(), actions.ListJobs()),
            ]
        )

    def plan(now):
        while True:
            now.notes[chance.randrange(5)] = chance.choice([{1, 2}, object(), math.nan, now.notes])
            now.mark(chance.choice(["foraged", "fell asleep", "woke early", "bought", 7]))
            try:
                yield Do(an_action(now), lambda: False, chance.choice(seconds))
                yield Pause(chance.choice(seconds))
            except Setback:
                yield Pause(chance.choice([30, DAY]))

    names = chance.sample(["odd", "drink", "eat", "forage", "shop", "reply"], 2)
    base = chance.choice([survivor, Policy("bare")])
    return base.with_(*(Behaviour(name, lambda now: Option(1, "why not", plan(now))) for name in names))


def life_under_a_random_plugin(seed, lifeguard):
    """Thirsty from the start, so that hours show what days would. Frames come 5 s apart."""

    def restarted_now_and_then(mind):
        def step(message, at):
            if mind.now.random.random() < 0.001:
                mind.checkpoint()
            decision = mind.step(message, at)
            return decision._replace(look_again_in=max(decision.look_again_in, 5))

        return step

    town = replace(load_scenario("town"), needs={"hunger": 20, "thirst": 20}, neighbours=2)
    return play(random_plugin(seed), town, seed, hours=4, lifeguard=lifeguard, wrap=restarted_now_and_then)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_with_the_lifeguard_a_random_bad_plugin_costs_no_health(seed):
    assert life_under_a_random_plugin(seed, lifeguard=True).min_health >= 95


@pytest.mark.slow
def test_without_the_lifeguard_such_a_plugin_does():
    assert life_under_a_random_plugin(0, lifeguard=False).min_health < 90


def restarted(mind):
    return Mind(mind.policy, checkpoint=json.loads(json.dumps(mind.checkpoint())))


def test_notes_come_back_as_they_were():
    notes = {1: {"ivy"}, "1": {(2, 3): [math.inf, frozenset({4})]}, "__otra_bot_type__": ("a", None, 1.0)}

    @decides
    def policy(now):
        now.notes = notes

    scene = Scene(policy)
    scene.show()
    assert repr(restarted(scene.mind).now.notes) == repr(notes)
    assert "notes" not in scene.notices()


@pytest.mark.parametrize("value", [Counter("aab"), [object()], {range(2)}])
def test_a_note_that_would_change_is_named_at_once_and_costs_no_other(value):
    @decides
    def policy(now):
        now.notes.update(tally=value, kept={1})

    with pytest.warns(UserWarning, match=r"now\.notes\['tally'\]"):
        ask(policy, state())
    scene = Scene(policy)
    scene.show()
    assert restarted(scene.mind).now.notes["kept"] == {1}
