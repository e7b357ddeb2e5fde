"""The practice city against traffic recorded from a real server."""

import json
import math
import re
from collections import defaultdict
from statistics import median

import aiohttp
import pytest

from practice_city.served import serve
from tests.city.reenactment import reenact, shape, spans
from tests.support import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def story():
    return reenact()


def code_in(result):
    reason = result.get("reason")
    return reason if reason is None or re.fullmatch("[a-z_]+", reason) else "a sentence"


def shapes_by_kind(streams):
    shapes = defaultdict(set)
    for message in (message for stream in streams.values() for message in stream):
        shapes[message.get("event_type", message["type"])] |= shape(message)
    return shapes


@pytest.mark.slow
def test_each_captured_action_gets_the_same_status_code_and_keys(story):
    assert len(story.results) > 70
    for action, real, ours in story.results:
        assert (ours["type"], ours.get("status")) == (real["type"], real.get("status")), action
        assert code_in(ours) == code_in(real), action
        assert shape(ours) == shape(real), action


@pytest.mark.slow
def test_each_captured_kind_of_message_has_the_same_keys_and_types(story):
    real, ours = shapes_by_kind(story.real), shapes_by_kind(story.ours)
    assert len(real) > 20
    assert ours == real


def rate(messages, need, holds):
    """Change an hour, over the frames of which `holds` is true."""
    steps = [(seconds, after[need] - before[need]) for seconds, before, after in spans(messages, holds)]
    steps = [(seconds, change) for seconds, change in steps if abs(change) < 20]
    return 3600 * sum(change for _, change in steps) / sum(seconds for seconds, _ in steps)


def age(frame):
    return frame["world_time"] / 3 - 7200


RATES = {
    "hunger in company": ("Bo", "hunger", lambda f: 300 < age(f) < 10_000),
    "thirst in company": ("Bo", "thirst", lambda f: 300 < age(f) < 10_000),
    "hunger alone": ("Bo", "hunger", lambda f: 12_900 < age(f) < 18_500),
    "energy at rest": ("Bo", "energy", lambda f: 300 < age(f) < 28_000),
    "energy at work": ("Ada", "energy", lambda f: 1000 < age(f) < 10_000),
    "energy asleep": ("Ada", "energy", lambda f: f["self"]["is_sleeping"]),
    "bladder": ("Bo", "bladder", lambda f: 300 < age(f) < 10_000),
    "social": ("Bo", "social", lambda f: age(f) > 300),
    "health, starved and parched": ("Bo", "health", lambda f: age(f) > 20_000),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RATES)
def test_needs_move_at_the_captured_rates(story, name):
    who, need, holds = RATES[name]
    assert rate(story.ours[who], need, holds) == pytest.approx(rate(story.real[who], need, holds), rel=0.01)


@pytest.mark.slow
def test_walking_goes_at_the_captured_speed(story):
    def speed(messages):
        walking = spans(messages, lambda frame: frame["self"]["status"] == "walking")
        steps = [(seconds, (a["x"], a["y"]), (b["x"], b["y"])) for seconds, a, b in walking if seconds < 0.4]
        # The real server moves in steps that do not divide a frame, so one frame alone is a little off.
        runs = [steps[start : start + 4] for start in range(0, len(steps) - 4, 4)]
        return median(sum(math.dist(a, b) for _, a, b in run) / sum(s for s, _, _ in run) for run in runs)

    assert speed(story.ours["Ada"]) == pytest.approx(speed(story.real["Ada"]), rel=0.01)


@pytest.mark.slow
def test_a_shift_pays_the_captured_wage_after_the_captured_time(story):
    def wage_an_hour(messages):
        worked = 0
        for seconds, before, after in spans(messages, lambda frame: frame["self"]["employment"]):
            worked += 0 if before["is_sleeping"] or before["current_building"] else seconds
            if after["wallet"] > before["wallet"]:
                return 3600 * (after["wallet"] - before["wallet"]) / worked
        raise AssertionError("never paid")

    assert wage_an_hour(story.ours["Ada"]) == pytest.approx(wage_an_hour(story.real["Ada"]), rel=0.01)


@pytest.mark.slow
def test_the_neglected_resident_dies_when_and_as_it_really_did(story):
    real, ours = (
        next(message["data"]["data"] for message in side["Bo"] if message.get("event_type") == "death")
        for side in (story.real, story.ours)
    )
    assert ours["survival_time_ms"] == pytest.approx(real["survival_time_ms"], rel=0.01)
    assert (ours["cause"], ours["wallet"]) == (real["cause"], real["wallet"])


async def test_http_replies_have_the_captured_status_keys_and_types():
    calls = json.loads((SHARED / "captures" / "http-and-closes.json").read_text())["http"]
    async with serve() as server, aiohttp.ClientSession(server.url) as http:
        for call in calls:
            if call["path"].endswith("0000002"):
                server.register("Bo Tester")
            method = "POST" if call["request"] else "GET"
            async with http.request(method, call["path"], json=call["request"]) as reply:
                assert (reply.status, shape(await reply.json())) == (call["status"], shape(call["body"]))
