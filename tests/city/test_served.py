import asyncio
import contextlib
import json
import signal
import socket
import subprocess
import urllib.request

import aiohttp
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from practice_city.served import BadSave, serve, tokens
from relay_client.citymap import parse_map, parse_prices
from relay_client.messages import parse_message
from tests.support import OTRA_BOT

FORM = {"full_name": "Ada Tester", "place_of_origin": "Loopback", "type": "AGENT"}
OLD_TOKEN = (
    "eyJhbGciOiAiSFMyNTYiLCAidHlwIjogIkpXVCJ9."
    "eyJyZXNpZGVudElkIjogInNvbWUtaWQiLCAicGFzc3BvcnRObyI6ICJPQy0xIiwgImlhdC"
    "I6IDE3OTgyMzYxMzYsICJleHAiOiA0Nzk4MjM2MTM2fQ."
    "8Fl0vcqhEfoKJiIDdL4FRM--4wIuwqOHUwaR8EMIJq4"
)


def join(server, token=None):
    return connect(f"ws://127.0.0.1:{server.port}/ws" + (f"?token={token}" if token else ""), proxy=None)


async def receive(ws, kind):
    async with asyncio.timeout(20):
        while True:
            message = json.loads(await ws.recv())
            if kind in (message["type"], message.get("event_type")):
                return message


async def closing_code(ws):
    with pytest.raises(ConnectionClosed):
        await receive(ws, "nothing")
    return ws.close_code


@pytest.mark.parametrize("dialect", ["server", "published"])
async def test_a_client_registers_reads_the_map_and_walks_to_the_bank(dialect):
    async with serve(speed=200, neighbours=8, dialect=dialect) as server:
        async with aiohttp.ClientSession(server.url) as http:
            issued = await (await http.post("/api/passport", json=FORM)).json()
            assert len(parse_map(await (await http.get("/api/map")).json()).buildings) == 8
            assert len(parse_prices(await (await http.get("/api/buildings")).json()).items) == 6
        server.city.by_passport(issued["passport"]["passport_no"]).train_at = None
        async with join(server) as ws:
            await ws.send(json.dumps({"type": "auth", "token": issued["token"]}))
            assert (await receive(ws, "welcome"))["resident"]["passport"]["preferred_name"] == "Ada"
            await ws.send(json.dumps({"type": "move_to", "params": {"target": "bank"}, "request_id": "a"}))
            assert await receive(ws, "action_result") == {
                "type": "action_result",
                "request_id": "a",
                "status": "ok",
            }
            while (frame := parse_message(await receive(ws, "perception"))).me.is_walking:
                assert frame.dropped == 0
            assert frame.me.current_building == "bank"


@pytest.mark.parametrize(
    "form", [[], {}, {**FORM, "full_name": "X"}, {**FORM, "type": "HUMAN"}, {**FORM, "bio": "x" * 201}]
)
async def test_a_bad_form_gets_a_400_and_makes_no_resident(form):
    async with serve() as server, aiohttp.ClientSession(server.url) as http:
        reply = await http.post("/api/passport", json=form)
        assert (reply.status, list(await reply.json()), server.city.residents) == (400, ["error"], {})


async def test_a_private_city_registers_only_with_its_token_and_keeps_its_prefix_as_spelt():
    async with (
        serve(registration_token="open sesame", passport_prefix="Nova") as server,
        aiohttp.ClientSession(server.url) as http,
    ):
        assert (await http.post("/api/passport", json=FORM)).status == 403
        form = {**FORM, "preferred_name": "N" * 1_050_000}
        issued = await (
            await http.post("/api/passport", json=form, headers={"X-Bench-Token": "open sesame"})
        ).json()
        assert issued["passport"]["passport_no"] == "Nova-0000001"
        assert (await http.get("/api/resident/NOVA-0000001")).status == 404
        page = await http.get("/api/no-such-call")
        assert (page.status, page.content_type) == (200, "text/html")


async def test_a_city_started_afresh_gives_the_same_passport_numbers_but_other_ids():
    async with serve() as one, serve() as other:
        assert one.register("Ada Tester")[0] == other.register("Ada Tester")[0]
        assert one.city.residents.keys() != other.city.residents.keys()


def test_a_token_that_the_first_release_signed_is_still_good():
    assert tokens.holder("5" * 64, OLD_TOKEN) == "some-id"
    assert tokens.holder("6" * 64, OLD_TOKEN) is tokens.holder("5" * 64, 7) is None


async def test_an_expired_token_or_one_from_another_city_is_refused():
    async with serve() as server, serve() as elsewhere:
        passport, _ = server.register("Ada Tester")
        for token in (server.token_for(passport, lifetime=-1), elsewhere.register("Ada Tester")[1]):
            async with join(server, token) as ws:
                assert (await receive(ws, "error"))["code"] == "invalid_token"
                assert await closing_code(ws) == 4001


async def test_death_ends_the_frames_leaves_the_socket_open_and_bars_a_return():
    async with serve(speed=50) as server:
        passport, token = server.register("Ada Tester")
        async with join(server, token) as ws:
            await receive(ws, "perception")
            server.set_needs(passport, health=0)
            await receive(ws, "death")
            await asyncio.sleep(0.1)
            await ws.send('{"type":"stop"}')
            assert json.loads(await ws.recv())["status"] == "error"
        async with join(server, token) as ws:
            assert (await receive(ws, "error"))["code"] == "resident_dead"
            assert await closing_code(ws) == 4003


async def test_bad_messages_from_one_client_disturb_nobody_and_half_an_emoji_is_passed_on():
    async with serve(speed=10) as server:
        passes = [server.register(name)[1] for name in ("Ada\ud83d Tester", "Bo Tester")]
        async with join(server, passes[0]) as ada, join(server, passes[1]) as bo:
            await receive(bo, "welcome")
            for junk in ("", "[]", "[" * 50_000, b"\xff\x00", '{"type":[]}', '{"type":"move_to","params":7}'):
                await ada.send(junk)
            await ada.send('{"type":"move_to","params":{"x":NaN,"y":1e999}}')
            await ada.send(json.dumps({"type": "speak", "params": {"text": "cut \ud83d"}}))
            assert (await receive(bo, "speech_heard"))["data"]["data"]["text"] == "cut \ud83d"
            with contextlib.suppress(ConnectionClosed):
                await ada.send("x" * 300_000)
            await closing_code(ada)
            assert (await receive(bo, "perception"))["data"]["self"]["health"] == 100


async def test_residents_and_tokens_outlive_a_restart_which_sends_no_close_frame(tmp_path):
    save = tmp_path / "city.json"
    async with serve(seed=3, speed=5000, neighbours=8, save=save) as server:
        passport, token = server.register("Ada Tester")
        ws = await join(server, token)
        while (await receive(ws, "perception"))["data"]["world_time"] < 21_600 + 3 * 1500:
            pass
        server.speed = 0
        server.city.add_item(server.city.by_passport(passport), "bread", 2)
        jobs = [resident.job for resident in server.city.residents.values()]
        before = server.life(passport)
    assert await closing_code(ws) == 1006
    assert save.stat().st_mode & 0o777 == 0o600
    async with serve(neighbours=8, save=save) as server:
        assert (server.city.settings.seed, server.life(passport)) == (3, before)
        assert any(jobs) and [resident.job for resident in server.city.residents.values()] == jobs
        async with join(server, token) as ws:
            frame = (await receive(ws, "perception"))["data"]
            assert (frame["self"]["inventory"][0]["quantity"], frame["tick"] < 100) == (2, True)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [("notes", "not JSON"), ('{"version": 2}', "newer otra-bot"), ('{"version": 1}', "secret is missing")],
)
async def test_a_file_that_is_not_our_save_is_refused_and_left_alone(tmp_path, content, complaint):
    save = tmp_path / "city.json"
    save.write_text(content)
    with pytest.raises(BadSave, match=complaint):
        async with serve(save=save):
            pass
    assert save.read_text() == content


@pytest.mark.slow
def test_the_command_serves_until_it_is_stopped_and_then_saves(tmp_path):
    command = [*OTRA_BOT, "city", "--port", "0", "--neighbours", "3", "--save", tmp_path / "city.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as city:
        try:
            url = next(word for word in city.stdout.readline().split() if word.startswith("http"))
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{url}/api/status"
            ) as reply:
                assert json.load(reply)["alive"] == 3
        finally:
            city.send_signal(signal.SIGTERM)
        assert city.wait(20) == 0
    assert len(json.loads((tmp_path / "city.json").read_text())["residents"]) == 3


@pytest.mark.slow
def test_a_second_city_cannot_run_from_the_same_save(tmp_path):
    command = [*OTRA_BOT, "city", "--port", "0", "--neighbours", "0", "--save", tmp_path / "city.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as first:
        try:
            first.stdout.readline()
            second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        finally:
            first.terminate()
    assert (second.returncode, f"process {first.pid}" in second.stderr) == (2, True)


@pytest.mark.slow
def test_the_command_explains_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*OTRA_BOT, "city", "--port", port], capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Choose another with --port" in done.stderr) == (2, True)
