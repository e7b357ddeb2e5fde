import socket

import aiohttp
import click
import pytest
from click.testing import CliRunner

from bot.commands.options import dashboard_option
from bot.dashboard import watching
from bot.dashboard.ports import ANY_PORT
from bot.dashboard.replay import ReplaySource
from bot.errors import UsageProblem
from bot.testing import building, node, person, state
from policies.builtin import survivor
from relay_client.messages import Announcement, Arrival, Event, Welcome
from tests.dashboard.rig import Life, said, until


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
        ("POST", "api/task?resident=OC-1", 403),
        ("GET", "api/task?resident=OC-1", 404),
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


async def test_a_long_life_is_shown_as_a_short_story_and_searched_whole(view):
    life = Life(view.observers)
    for turn in range(200):
        life.frame(said("Ada", f"Ligne {turn} à toi"), after=60)
    _, told = await fetch(f"{view.url}api/story?resident=OC-1")
    assert len(told["history"]) == 200
    assert len(told["lines"]) == 150 and told["lines"][-1]["text"] == "Ligne 199 à toi"
    _, found = await fetch(f"{view.url}api/search?resident=OC-1&text=À+ada+20")
    assert [entry["text"] for entry in found["timeline"]] == ["Ligne 20 à toi", "Ligne 120 à toi"]


async def test_the_routes_keep_their_released_keys(view):
    life = Life(view.observers, policy=survivor)
    life.frame(said("Ada", "Hello."), visible=[person("Ada"), building("shop"), node("berry_bush")])
    scene, story, ground = [
        (await fetch(f"{view.url}api/{part}?resident=OC-1"))[1] for part in ("scene", "story", "ground")
    ]
    overview = (await fetch(f"{view.url}api/overview"))[1]
    row = "passport name condition troubles needs wallet job policy doing reason unheard_seconds"
    for found, keys in (
        (overview, "residents needs"),
        (overview["residents"][0], row),
        (scene, f"{row} story time age world_time me inventory ranking city people trail goal"),
        (scene["me"], "x y facing status inside on_shift wanted losing_health rescued"),
        (scene["ranking"][0], "behaviour target score reason chosen"),
        (scene["city"], "width height ground buildings nodes"),
        (scene["people"][0], "id name x y in_sight dead"),
        (story["timeline"][0], "time kind title text"),
        (story["lines"][0], "time person_id name text mine"),
        (ground, "key tile rows"),
    ):
        assert set(keys.split()) <= set(found)
    assert story["lines"][0]["person_id"] == scene["people"][0]["id"]
    assert 0 <= scene["time"] - story["lines"][0]["time"] < 60


async def test_the_page_has_its_story_when_the_history_cannot_be_saved(home):
    (home / "data/history.sqlite3").mkdir(parents=True)
    async with watching(0) as view:
        Life(view.observers).frame(said("Ada", "Hello."))
        _, told = await fetch(f"{view.url}api/story?resident=OC-1")
        _, overview = await fetch(f"{view.url}api/overview")
    assert [line["text"] for line in told["lines"]] == ["Hello."]
    assert "cannot be saved" in overview["problem"]


async def test_a_task_needs_the_secret_and_the_pages_own_origin(home):
    given = []

    async def give_task(passport, task):
        given.append((passport, task["kind"]))
        return {"status": "done"}

    async with watching(0, give_task) as view, aiohttp.ClientSession() as session:
        Life(view.observers).frame()
        secret = view.control_url.partition("#control=")[2]
        for headers, task, status in [
            ({}, {"kind": "pause"}, 403),
            ({"X-Otra-Secret": secret[:-1]}, {"kind": "pause"}, 403),
            ({"X-Otra-Secret": secret, "Origin": "http://other.example"}, {"kind": "pause"}, 403),
            ({"X-Otra-Secret": secret}, {"kind": "pay"}, 400),
            ({"X-Otra-Secret": secret}, [], 400),
            ({"X-Otra-Secret": secret}, {"kind": "say", "text": view.control_url}, 400),
            ({"X-Otra-Secret": secret}, {"kind": "say", "text": "x" * 5000}, 413),
            ({"X-Otra-Secret": secret}, {"kind": "resume"}, 200),
        ]:
            async with session.post(
                f"{view.url}api/task?resident=OC-1", json=task, headers=headers
            ) as answer:
                assert answer.status == status
        assert given == [("OC-1", "resume")]
        (status_file,) = await until(lambda: list(home.glob("run/status-*.json")))
        assert view.url in status_file.read_text() and secret not in status_file.read_text()
        assert secret not in str(await fetch(f"{view.url}api/overview"))


def recording(frames, speaks_at):
    life = Life([])
    for turn in range(frames):
        signals = [said("Ada", f"line {turn}")] if turn in speaks_at else []
        life.time += 1
        frame = state()
        yield frame, life.step(frame, *signals), life.mind.view


async def test_a_replayed_step_knows_nothing_of_what_comes_later():
    source = ReplaySource(recording(10, speaks_at={3, 7}), "short")
    assert [(await source.scene("", step))["time"] for step in range(10)] == list(range(10))
    assert [line["text"] for line in (await source.story("", 6))["lines"]] == ["line 3"]


def test_a_long_recording_is_thinned_but_keeps_its_ends_and_its_events():
    source = ReplaySource(recording(1000, speaks_at={333, 334}), "long", most=40)
    replay = source.overview()["replay"]
    assert 10 <= len(replay["times"]) <= 40
    assert (replay["times"][0], replay["times"][-1]) == (0, 999)
    assert [replay["times"][step] for step in replay["eventful"]] == [333, 334]


async def test_a_replay_gives_an_outage_and_its_events_their_true_times():
    def steps():
        life = Life([])
        frames = [state().model_copy(update={"time": f"1970-01-01T00:{at}Z"}) for at in ("00:00", "01:05")]
        arrest = Event(event="arrested", timestamp=70_000)
        welcome = Welcome(resident=Arrival(id="me")), Announcement(title="Rules")
        for message in (frames[0], *welcome, frames[1], arrest):
            yield message, life.step(message), life.mind.view

    source = ReplaySource(steps(), "")
    assert [(await source.scene("", step))["condition"] for step in range(3)] == ["ok", "unheard", "ok"]
    timeline = (await source.search("", "", "events"))["timeline"]
    assert [(entry["kind"], round(entry["time"])) for entry in timeline] == [
        ("announcement", 65),
        ("outage", 65),
        ("arrest", 70),
    ]
    assert "65 s offline" in timeline[1]["text"]


def test_a_recording_with_no_frames_is_refused():
    with pytest.raises(UsageProblem, match="no frames"):
        ReplaySource([], "empty.jsonl")
