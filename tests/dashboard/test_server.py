import socket

import aiohttp
import click
import pytest
from click.testing import CliRunner

from bot.commands.options import dashboard_option
from bot.dashboard import watching
from bot.dashboard.ports import ANY_PORT
from bot.dashboard.recent_events import Story
from bot.dashboard.replay import ReplaySource
from bot.errors import UsageProblem
from bot.testing import building, node, person, state
from policies.builtin import survivor
from tests.dashboard.rig import Life, said


@pytest.fixture
async def view():
    async with watching(0) as view:
        yield view


async def fetch(url, method="GET", **headers):
    async with aiohttp.ClientSession() as session, session.request(method, url, headers=headers) as response:
        is_json = response.content_type == "application/json"
        return response.status, await (response.json() if is_json else response.text())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:9000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.example:80"}, 403),
        ({"Host": "localhost:80@rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_only_its_own_page_is_answered(view, headers, status):
    for path in ("", "api/overview"):
        assert (await fetch(view.url + path, **headers))[0] == status


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("POST", "api/overview", 405),
        ("GET", "..%2fserver.py", 404),
        ("GET", "api/scene?resident=nobody", 404),
        ("GET", "api/story?resident=nobody", 404),
        ("GET", "api/scene?step=-1", 400),
    ],
)
async def test_it_is_read_only_and_serves_nothing_else(view, method, path, status):
    assert (await fetch(view.url + path, method))[0] == status


async def test_a_scene_holds_what_the_resident_knows_and_where_it_is_going(view):
    life = Life(view.observers, policy=survivor)
    sights = [building("toilet", 1200, 1000), node("fresh_spring"), person("Ada")]
    life.frame(bladder=95, visible=sights)
    life.frame(bladder=95, visible=sights[:2], x=1040.0, status="walking", after=1)
    _, scene = await fetch(f"{view.url}api/scene?resident=OC-1")
    (toilet,) = scene["city"]["buildings"]
    assert scene["goal"] == {"x": toilet["x"], "y": toilet["y"]}
    assert scene["trail"] == [[1000, 1000], [1040, 1000]]
    assert [choice["behaviour"] for choice in scene["ranking"] if choice["chosen"]] == ["toilet"]
    assert [(each["name"], each["in_sight"]) for each in scene["people"]] == [("Ada", False)]
    assert [each["kind"] for each in scene["city"]["nodes"]] == ["fresh_spring"]


async def test_a_taken_port_is_refused_if_asked_for_and_else_stepped_around(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UsageProblem, match=f"port {port}: it is in use"):
            async with watching(port):
                pass
        monkeypatch.setattr("bot.dashboard.server.USUAL_PORT", port)
        async with watching(ANY_PORT) as view:
            assert view.url.startswith("http://127.0.0.1:") and f":{port}/" not in view.url


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [("", "None"), ("--dashboard", "-1"), ("--dashboard 9000", "9000"), ("--dashboard 70000", "not a port")],
)
def test_the_flag_takes_a_port_or_none(arguments, outcome):
    command = click.command("show")(dashboard_option(lambda dashboard: print(dashboard)))
    assert outcome in CliRunner().invoke(command, arguments).output


def test_a_long_life_keeps_a_short_story():
    story, life = Story(), Life([])
    for turn in range(2000):
        story.follow(state(), life.frame(said("Ada", f"line {turn}"), after=60), life.mind.view)
    told = story.told(story.bookmark())
    assert len(told["history"]) == 480 and told["history"][0][0] > life.time - 86400
    assert len(told["lines"]) == 150 and told["lines"][-1]["text"] == "line 1999"


def recording(frames, speaks_at):
    life = Life([])
    for turn in range(frames):
        signals = [said("Ada", f"line {turn}")] if turn in speaks_at else []
        life.time += 1
        frame = state(wallet=turn)
        yield frame, life.step(frame, *signals), life.mind.view


def test_a_replayed_step_knows_nothing_of_what_comes_later():
    source = ReplaySource(recording(10, speaks_at={3, 7}), "short")
    assert [source.scene("", step)["wallet"] for step in range(10)] == list(range(10))
    assert [line["text"] for line in source.story("", 6)["lines"]] == ["line 3"]


def test_a_long_recording_is_thinned_but_keeps_its_ends_and_its_events():
    source = ReplaySource(recording(1000, speaks_at={333, 334}), "long", most=40)
    replay = source.overview()["replay"]
    assert 10 <= len(replay["times"]) <= 40
    assert (replay["times"][0], replay["times"][-1]) == (0, 999)
    assert [replay["times"][step] for step in replay["eventful"]] == [333, 334]


def test_a_recording_with_no_frames_is_refused():
    with pytest.raises(UsageProblem, match="no frames"):
        ReplaySource([], "empty.jsonl")
