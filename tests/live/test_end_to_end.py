"""The real command, with real frames going in and actions coming out by each of the three routes."""

import asyncio
import contextlib
import json
import subprocess
import sys

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from practice_city.served import serve as serve_city
from tests.live.fakes import PASSPORT, WATER, frame, until
from tests.live.rig import TOKEN
from tests.support import capture, needs_shared

pytestmark = pytest.mark.slow

# Truncates and rewrites, as the stock relay does, and stays on the last frame.
WRITER = """
import itertools, json, sys, time
frames = json.load(open(sys.argv[1]))
for frame in itertools.chain(frames, itertools.repeat(frames[-1])):
    with open(sys.argv[2], "w") as file:
        json.dump(frame, file)
    time.sleep(0.1)
"""


def thirsty_captured_frames():
    """Frames from the real server in which the resident has water, and the id of that water."""
    rows = [row["msg"] for row in capture("town-errands") if row["msg"]["type"] == "perception"]
    frames = [
        row["data"] for row in rows if any(i["type"] == "water" for i in row["data"]["self"]["inventory"])
    ]
    for data in frames:
        data["self"].update(thirst=8, hunger=80, bladder=10, energy=80)
    water = next(item["id"] for item in frames[0]["self"]["inventory"] if item["type"] == "water")
    return frames[:3], water


@pytest.fixture(params=["written", pytest.param("captured", marks=needs_shared)])
def thirsty(request):
    if request.param == "captured":
        return thirsty_captured_frames()
    return [frame(thirst=8, inventory=WATER)], WATER[0]["id"]


@contextlib.contextmanager
def another_process_writing(frames, path):
    (source := path.parent.with_name("frames.json")).write_text(json.dumps(frames))
    with subprocess.Popen([sys.executable, "-c", WRITER, source, path]) as writer:
        try:
            yield
        finally:
            writer.kill()


def assert_drinks(action, water):
    assert action.pop("request_id")
    assert action == {"type": "consume", "params": {"item_id": water}}


async def test_frames_in_the_state_file_bring_actions_on_a_websocket(resident, stock, thirsty):
    frames, water = thirsty
    received = []

    async def relay(socket):
        with contextlib.suppress(ConnectionClosedError):
            async for raw in socket:
                received.append(raw)

    async with serve(relay, "127.0.0.1", 0) as server:
        with another_process_writing(frames, stock.files.state):
            url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            bot = resident("--relay-url", url, "--log-format", "json")
            await until(lambda: received, 40)
            await bot.says('"doing"')
    assert isinstance(received[0], str)
    assert_drinks(json.loads(received[0]), water)
    lines = [json.loads(line) for line in bot.log.splitlines()]
    assert lines[0]["event"].startswith("Mode socket")
    assert next(line for line in lines if line["kind"] == "doing")["behaviour"] == "drink"


async def test_frames_in_the_state_file_bring_actions_in_the_action_file(resident, stock, thirsty, city):
    frames, water = thirsty
    with another_process_writing(frames, stock.files.state):
        await until(stock.files.state.exists)
        bot = resident(city=city)
        await until(stock.files.action.exists, 40)
    assert_drinks(json.loads(stock.files.action.read_text()), water)
    await bot.says("Mode attach")
    assert not city.attempts


async def test_its_own_relay_carries_frames_through_the_file_and_actions_back(resident, stock, thirsty, city):
    frames, water = thirsty
    city.silent = True
    bot = resident(city=city)
    await until(lambda: city.socket, 40)
    await city.send({"type": "perception", "data": frames[0]})
    await until(lambda: city.actions)
    assert_drinks(city.actions[0], water)
    assert json.loads(stock.files.state.read_text()) == frames[0]
    assert "Mode own" in bot.log.splitlines()[0]


async def test_a_registered_resident_needs_only_its_passport_and_exits_3_when_it_dies(otra_bot, shared):
    async with serve_city(port=0, speed=5) as server:
        registering = otra_bot("register", "--server", f"127.0.0.1:{server.port}", "--name", "Ada Quill")
        assert await registering.exit_code() == 0
        passport = registering.log.split()[-1]
        bot = otra_bot("--passport", f" {passport.lower()}", "--state-dir", shared, "-v")
        await bot.says(": ok")
        server.set_needs(passport, thirst=0, hunger=0, social=0, health=0.001)
        assert await bot.exit_code() == 3
    assert "has died" in bot.log


async def test_the_relay_alone_serves_the_action_file_and_a_guarded_socket(resident, stock, city):
    city.me = {"thirst": 8, "inventory": WATER}
    relay = resident("relay", "--listen", 0, city=city)
    await relay.says("Connected")
    url = next(word for word in relay.log.split() if word.startswith("ws://") and not word.endswith("/ws."))

    for action in ({"type": "speak", "params": {"text": 7}}, {"type": "eat", "params": {"item_id": "a"}}):
        stock.files.action.write_text(json.dumps(action))
        await until(lambda: not stock.files.action.exists())
    assert await until(lambda: city.actions) == [action]
    assert "invalid_action" in stock.files.events.read_text()

    with pytest.raises(InvalidStatus, match="403"):
        await connect(f"{url}?token={TOKEN}", origin="http://127.0.0.1", proxy=None)
    for first in ({"type": "auth", "token": "guess"}, {"type": "depart"}):
        async with connect(url, proxy=None) as stranger:
            await stranger.send(json.dumps(first))
            await stranger.wait_closed()
            assert stranger.close_code == 4001
    async with connect(f"{url}?token={TOKEN}", proxy=None) as friend:
        await friend.send('{"type": "stop", "request_id": "s"}')
        await until(lambda: len(city.actions) == 2)
        await city.send_event("forage")
        kinds = [json.loads(await asyncio.wait_for(friend.recv(), 20))["type"] for _ in range(3)]
    assert kinds == ["welcome", "action_result", "event"]

    second, bot = resident("relay", city=city), resident("--relay-url", url, env={"OTRA_TOKEN": TOKEN})
    await until(lambda: len(city.actions) > 2, 40)
    assert city.actions[2]["type"] == "consume"
    assert await second.exit_code() == 2
    assert f"process {relay.process.pid}" in second.output
    assert len(city.attempts) == 1
    assert TOKEN not in relay.output + bot.output
    assert PASSPORT in relay.log
