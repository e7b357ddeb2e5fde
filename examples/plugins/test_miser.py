from pathlib import Path

import pytest

from bot.testing import ask, building, run_day, state
from relay_client.actions import ApplyJob, QuitJob

POLICY = Path(__file__).with_name("miser.py")


def actions_as(job):
    town = state(employment={"job": job}, visible=[building("hall"), building("mortuary", y=1300)])
    return ask(POLICY, town, answer_for=15).actions


def test_it_leaves_a_poor_job_for_the_best():
    actions = actions_as("Groundskeeper")
    assert actions.index(QuitJob()) < actions.index(ApplyJob(job_id="body-collector"))


def test_it_keeps_the_best_job():
    assert QuitJob() not in actions_as("Body Collector")


@pytest.mark.slow
def test_it_ends_a_day_richer_than_a_survivor():
    miser, survivor = (run_day(each, "troubled").figures() for each in (POLICY, "survivor"))
    assert miser["alive"] and miser["wallet"] > survivor["wallet"]
