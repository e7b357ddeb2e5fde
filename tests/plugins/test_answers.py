"""`ask(..., answer_for=...)`: the practice city answers a policy's actions."""

import inspect

import pytest

import bot.testing
from bot.testing import ask, building, node, person, speech, state
from policies import Pause, Policy, Setback, behaviour, go_to
from relay_client.actions import Buy, Forage, Give, Speak
from tests.plugins.support import SITUATIONS

HELLO = Speak(text="Hello.", to="ada")


def doing(*steps):
    @behaviour(score=0.9)
    def act(now):
        if not now.notes.get("done"):
            now.notes["done"] = True
            for step in steps:
                try:
                    yield from step(now) if callable(step) else (each for each in [step])
                except Setback:
                    continue
        yield Pause(600)

    return Policy("p").with_(act)


def reasons(*arguments, seconds=15):
    return [reason for _, reason in ask(*arguments, answer_for=seconds).refusals]


def test_speaking_twice_is_refused_as_the_city_would():
    here = state(visible=[person("Ada")])
    assert reasons(doing(HELLO), here) == []
    assert reasons(doing(HELLO, Speak(text="Again.", to="ada")), here) == ["speech_cooldown"]
    assert reasons(doing(HELLO, Speak(text="Late."), HELLO), state()) == [
        "target_not_found",
        "speech_cooldown",
    ]


def test_whose_turn_it_is_carries_over_from_one_state_to_the_next():
    @behaviour(score=lambda now: 0.9 * (now.me.wallet not in now.notes.setdefault("said", [])))
    def count(now):
        now.notes["said"].append(now.me.wallet)
        yield Speak(text=f"I have {now.me.wallet}.", to="ada")

    policy, first = Policy("p").with_(count), state(visible=[person("Ada")], wallet=1)
    silent, replied = (state(visible=[person("Ada")], wallet=2, audible=a) for a in ([], [speech("Oh?")]))
    assert (reasons(policy, first, silent), reasons(policy, first, replied)) == (["awaiting_reply"], [])


@pytest.mark.parametrize(("x", "refused"), [(1030, 0), (1190, 1)])
def test_range_is_measured_from_the_state(x, refused):
    gift = Give(target_id="ada", item_id="water-1", quantity=1)
    assert len(reasons(doing(gift), state(items={"water": 1}, visible=[person("Ada", x)]))) == refused
    assert len(reasons(doing(Forage(node_id="fresh_spring")), state(visible=[node(x=x)]))) == refused


@pytest.mark.parametrize(("wallet", "statuses"), [(50, ["error", "ok"]), (0, ["error", "error"])])
def test_it_walks_into_a_shop_and_pays_there(wallet, statuses):
    bread = Buy(item_type="bread", quantity=1)
    policy = doing(bread, lambda now: go_to(now, now.atlas.building("shop")), bread)
    answered = ask(policy, state(wallet=wallet, visible=[building("shop")]), answer_for=20)
    assert [result.status for action, result in answered.results if action == bread] == statuses


def test_survivor_answers_a_line_once_though_it_stays_audible():
    answered = ask("survivor", state(visible=[person("Ada")], audible=[speech("Hello!")]), answer_for=8)
    assert ([action.type for action in answered.actions].count("speak"), answered.refusals) == (1, [])


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SITUATIONS.glob("*.json")), ids=lambda path: path.stem)
def test_every_situation_can_be_lived_in_and_begins_as_it_does_unanswered(path):
    first = ask("survivor", path).actions
    assert ask("survivor", path, answer_for=2).actions[: len(first)] == first


def test_a_state_that_the_city_cannot_hold_is_refused_with_the_cause():
    for impossible, cause in [(state(items={"fig": 1}), "no 'fig'"), (state(x=-5), "outside")]:
        with pytest.raises(ValueError, match=cause):
            ask("idle", impossible, answer_for=1)


def test_every_public_name_has_a_docstring():
    assert [name for name in bot.testing.__all__ if not inspect.getdoc(getattr(bot.testing, name))] == []
