import json
import re

import pytest

from bot.plain_words import without_ids
from bot.testing import person
from policies.decision import Decision, Order
from policies.inputs import Signal
from relay_client import ActionResult, actions
from tests.dashboard.rig import said
from tests.history.rig import Run, events, report

CLERK = {"job": "Hall Clerk", "on_shift": False}
BODY = "79bd3ba7-3909-4c70-a388-9a8c93b139ee"


def act(life, action, status="ok", **data):
    for observer in life.observers:
        observer.stepped(life.passport, Signal("", {}), Decision((Order(action, "r"),)), life.mind.view)
    life.step(ActionResult(request_id="r", status=status, data=data))


async def test_each_quid_is_accounted_for_once_whichever_news_comes_first():
    run = Run(0)
    life = run.life()
    life.frame(wallet=10, visible=[person("Ada")], items={"spring_water": 2})
    act(life, actions.Buy(item_type="bread", quantity=9), "error")
    act(life, actions.Give(target_id="ada", item_id="spring_water-1"))
    act(life, actions.Buy(item_type="bread", quantity=2), wallet=4)
    life.frame(wallet=4, employment=CLERK)
    life.frame(wallet=9, employment=CLERK)
    life.event("trade_received", from_id="ada", from_name="Ada", amount=5)
    for wallet in (9, 21, 21):
        life.frame(wallet=wallet, employment=CLERK, after=10)
    await run.history.close()
    assert events()[1:] == [
        "Gave Ada 1 spring water.",
        "Bought 2 bread for 6 QUID.",
        "Took a job as Hall Clerk.",
        "Was given 5 QUID by Ada.",
        "Earned 12 QUID as Hall Clerk.",
    ]
    assert "17 QUID came in and 6 went out, which leaves 21." in report().output


async def test_an_outage_counts_the_time_when_the_bot_was_not_running():
    first = Run(5 * 3600)
    life = first.life()
    life.frame()
    life.notice("disconnected", "No link.")
    first.clock.now += 600
    life.frame()
    await first.history.close()
    second = Run(3600)
    life = second.life()
    life.frame()
    life.notice("stopped")
    await second.history.close()
    assert events(kind="outage") == [
        "Came back after 10 min offline; the city could not be reached.",
        "Came back after 3 h 50 min offline; the bot was not running.",
        "Has been offline for 1 h; the bot was stopped.",
    ]
    assert len(events("--since", "2h", kind="outage")) == 2


async def test_a_diary_begins_with_a_death_and_its_cause():
    run = Run()
    life = run.life()
    life.frame(said("Ada", "Any bread?"), said("Ada", "None.", mine=True), social=0, health=40)
    run.history.review()
    life.event("death", cause="unknown")
    await run.history.close()
    _, standing, trouble, diary, _ = report().output.split("\n\n")
    assert standing.startswith("Robin died of loneliness.")
    assert re.findall(r"\d  (\w+)", trouble) == ["Died", "Began"]
    assert 'Talked with Ada (2 lines), who said: "Any bread?"' in diary
    assert "Nothing is on record" in report("--since", "10m").output


async def test_a_death_while_the_bot_was_off_is_put_down_to_whoever_had_the_passport():
    for run, happen in (
        (Run(), lambda life: life.frame()),
        (Run(0), lambda life: life.notice("gone", "4003")),
    ):
        happen(run.life())
        await run.history.close()
    assert json.loads(report("--json").output)["residents"][0]["state"] == "gone"


async def test_two_residents_with_one_passport_have_a_history_each():
    run = Run(0)
    run.life(name="Robin").frame(said("Ada", "To the first."))
    run.life(name="Sam").frame()
    await run.history.close()
    assert len(json.loads(report("--json", "--passport", "oc-1").output)["residents"]) == 2
    assert events("--passport", "sam", kind="speech") == []


async def test_a_towns_news_tells_shared_things_once_and_the_worst_first():
    run = Run(120)
    ada, bo, cy = lives = [run.life(f"OC-{name}", name) for name in ("Ada", "Bo", "Cy")]
    for pause in (0, 120):
        run.clock.now += pause
        for life in lives:
            life.frame()
    ada.frame(said("Bo", "Hello, Bo.", mine=True), said("Bo", "Hello."))
    bo.frame(said("Ada", "Hello, Bo."), said("Ada", "Hello.", mine=True))
    cy.event("death", cause="dehydration")
    await run.history.close()
    news = report().output
    assert "Cy has died. Ada and Bo are alive." in news and "OC-" not in news
    assert news.index("Cy died of dehydration.") < news.index("Ada, Bo and Cy came back after 2 min offline")
    assert news.count(" met ") == 1 and "There was one conversation" in news


async def test_with_gives_whole_conversations_and_nobody_elses():
    run = Run(0)
    lines = said("Ada", "Any \x1b[2J bread?"), said("Ada", "None.", mine=True), said("Adam", "Hello.")
    run.life().frame(*lines)
    await run.history.close()
    whole = ["Met Ada.", 'Ada to Robin: "Any \ufffd[2J bread?"', 'Robin to Ada: "None."']
    assert events("--with", " ADA") == whole
    assert re.findall(r"\d  (.*)", report("--with", "ada").output) == whole
    assert "Nothing passed with Zed" in report("--with", "Zed").output


async def test_tasks_are_told_with_how_they_ended():
    run = Run(0)
    task = {"id": 1, "kind": "go", "text": "go to Ada", "status": "failed", "reason": "Ada is not found"}
    run.life().frame(Signal("task", task))
    await run.history.close()
    assert events(kind="task") == ["Failed at the task: go to Ada (Ada is not found)."]


@pytest.mark.parametrize("since", ["12", "soon", "-3h", "0h", "3 months", "1h x", ""])
def test_a_bad_span_is_refused(since):
    result = report("--since", since)
    assert result.exit_code == 2 and "such as 90m" in result.output


def test_with_no_history_there_is_nothing_to_tell_and_nothing_is_made(home):
    assert json.loads(report("--json", "--since", "1 Day 2h").output) == {"residents": []}
    assert report("--passport", "OC-9").exit_code == 2
    assert list(home.iterdir()) == []


def test_ids_become_words_and_paths_stay():
    text = f"fresh_spring_2 and bush_10 are bare, {BODY} says; see my_policy.py in /a/b_c"
    assert without_ids(text) == "fresh spring and bush are bare, somebody says; see my_policy.py in /a/b_c"
