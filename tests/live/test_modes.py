"""Choosing a mode, and changing it as relays come and go."""

import asyncio
import json
import stat
import time

import pytest
from websockets.asyncio.server import serve

from bot.connection.config import ConnectionConfig
from bot.connection.map_fetcher import MapFetcher
from bot.errors import ResidentGone, UsageProblem
from bot.runtime.loop import LiveLoop
from bot.runtime.standalone_relay import run_relay
from policies.inputs import Signal
from relay_client import ActionResult, Event, State
from relay_client.citymap import CityMap
from relay_client.messages import Welcome
from relay_client.transport.address import Server
from relay_client.transport.lock import Lock
from relay_client.transport.tasks import first_of
from tests.live.fakes import PASSPORT, event, running, until
from tests.live.rig import TOKEN, Echo, living


async def test_its_own_relay_holds_the_lock_and_writes_private_files(city, shared, stock):
    async with living(city, shared) as bot:
        await until(lambda: bot.got(ActionResult))
        assert Lock(stock.files.lock).held_by_another()
    assert isinstance(next(m for m in bot.inputs if isinstance(m, Welcome | State)), Welcome)
    assert json.loads(stock.files.events.read_text().splitlines()[0])["data"]["status"] == "ok"
    assert {stat.S_IMODE(path.stat().st_mode) for path in shared.iterdir()} == {0o600}
    assert not Lock(stock.files.lock).held_by_another()


@pytest.mark.parametrize("locks", [True, False])
async def test_beside_another_relay_it_opens_no_socket_but_fetches_map_and_name(city, shared, stock, locks):
    async with running(stock.run(locks=locks)):
        await until(stock.files.state.exists)
        async with living(city, shared) as bot:
            await until(lambda: stock.actions and bot.got(CityMap) and bot.got(Welcome))
    assert bot.got(Welcome)[0].resident.passport.preferred_name == "Ada"
    assert bot.modes == ["attach"]
    assert not city.attempts


async def test_with_nothing_it_says_how_to_start_and_attaches_when_a_relay_comes(shared, stock):
    async with living(state_dir=shared) as bot, running(stock.run()):
        await until(lambda: stock.actions)
    assert bot.modes == ["waiting", "attach"]
    assert all(word in " ".join(bot.told("hint")) for word in ("register", "attach", "demo"))


@pytest.mark.slow
async def test_it_stands_in_for_a_stopped_relay_and_yields_when_that_returns(city, shared, stock, brisk):
    async with running(stock.run()) as first_run:
        await until(stock.files.state.exists)
        async with living(city, shared) as bot:
            await until(lambda: stock.actions)
            stock.writes = False
            await until(lambda: bot.told("disconnected"))
            await asyncio.sleep(0.3)
            assert not city.attempts, "the lock is still held"
            first_run.cancel()
            await until(lambda: city.actions)
            stock.writes, stock.actions = True, []
            async with running(stock.run()):
                await until(lambda: city.socket.closed and stock.actions)
    assert bot.modes == ["attach", "own", "attach"]


@pytest.mark.slow
async def test_a_false_sign_of_the_relays_return_costs_no_long_wait(city, shared, stock, brisk):
    async with running(stock.run()) as first_run:
        await until(stock.files.state.exists)
        async with living(city, shared) as bot:
            await until(lambda: stock.actions)
            first_run.cancel()
            await until(lambda: city.actions)
            for _ in range(40):
                stock.files.state.write_text("{")
                await asyncio.sleep(0.01)
            assert not city.socket.closed
            stock.writes = False
            async with running(stock.run()):
                await until(lambda: city.socket.closed)
            await until(lambda: len(city.attempts) == 2)
    assert bot.modes == ["attach", "own"]


@pytest.fixture
def impatient(brisk, monkeypatch):
    monkeypatch.setattr("bot.connection.attached.STAND_IN_SECONDS", 1.5)
    monkeypatch.setattr("bot.connection.attached.STAND_IN_SECONDS_IN_DANGER", 0.6)


async def write_empty_files(stock):
    while True:
        stock.files.state.write_text("")
        await asyncio.sleep(0.05)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["frozen", "disk full", "takes no actions"])
async def test_it_stands_in_for_a_failing_relay_that_holds_the_lock_and_gives_way(
    city, shared, stock, impatient, fault
):
    async with running(stock.run()):
        await until(stock.files.state.exists)
        async with living(city, shared) as bot:
            await until(lambda: stock.actions)
            stock.writes, stock.takes_actions, failed_at = (
                fault == "takes no actions",
                False,
                time.monotonic(),
            )
            async with running(write_empty_files(stock) if fault == "disk full" else asyncio.sleep(0)):
                await until(lambda: len(city.actions) > 10)
            assert city.attempts[0] - failed_at > 1.4
            stock.actions = []
            await city.socket.close(code=4000)
            stock.writes = stock.takes_actions = True
            await until(lambda: len(stock.actions) > 20)
    assert bot.modes == ["attach", "own", "attach"]
    assert len(city.attempts) == len(bot.told("standing_in")) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("thirst", "mode", "attempts"), [(10, "auto", 2), (90, "auto", 1), (10, "attach", 0)]
)
async def test_only_danger_takes_the_socket_back_from_a_relay_that_reconnects_but_still_fails(
    city, shared, stock, impatient, thirst, mode, attempts
):
    stock.writes, city.me = False, {"thirst": thirst}
    stock.write(thirst=thirst)
    async with running(stock.run()):
        await until(stock.files.lock.exists)
        async with living(city, shared, mode=mode):
            if attempts:
                await until(lambda: city.actions)
                await city.socket.close(code=4000)
            await asyncio.sleep(2)
    assert len(city.attempts) == attempts


@pytest.mark.slow
async def test_it_stands_in_when_the_relay_url_takes_no_connection(city, shared, stock, impatient):
    async with serve(
        None, "127.0.0.1", 0, process_request=lambda client, _: client.respond(503, "")
    ) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with running(stock.run()), living(city, shared, relay_url=url) as bot:
            await until(lambda: city.actions)
    assert bot.modes == ["socket", "own"]


async def test_a_relay_that_writes_events_but_no_usable_frame_is_reported(shared, stock, brisk):
    async with living(state_dir=shared) as bot:
        stock.write()
        await until(lambda: bot.ticks)
        async with running(write_empty_files(stock)):
            await until(lambda: stock.append(event("forage")) or bot.told("disconnected"))
    assert bot.got(Event)


async def test_beside_a_relay_with_no_server_the_log_suggests_one(shared, stock):
    async with running(stock.run()):
        await until(stock.files.state.exists)
        async with living(state_dir=shared) as bot:
            await until(lambda: bot.ticks)
    assert "--server" in bot.told("hint")[0]


async def test_long_names_in_another_relays_files_are_cut(shared, stock):
    name = "N" * 1_000_000
    async with living(state_dir=shared) as bot:
        for line in (event("forage"), event("gift_received", from_name=name), event("collapse")):
            stock.append(line)
        stock.write(preferred_name=name)
        await until(lambda: bot.ticks)
    assert [each.data.get("from_name") for each in bot.got(Event)] == [None, name[:1000], None]
    assert bot.got(State)[0].me.preferred_name == name[:1000]


async def test_without_a_token_a_stopped_relay_is_reported_and_the_waiting_action_withdrawn(
    shared, stock, brisk
):
    async with living(state_dir=shared) as bot:
        stock.write()
        await until(stock.files.action.exists)
        await until(lambda: bot.told("disconnected"))
        assert not stock.files.action.exists()


async def test_a_relay_that_stops_taking_actions_is_reported_and_nothing_is_overwritten(shared, stock, brisk):
    stock.takes_actions = False
    stock.files.action.write_text('{"type": "stop"}')
    async with running(stock.run()), living(state_dir=shared) as bot:
        await until(lambda: bot.told("relay_stuck"))
        stock.takes_actions = True
        await until(lambda: len(stock.actions) > 1 and bot.told("relay_resumed"))
    assert stock.actions[0] == {"type": "stop"}


async def test_events_reach_the_mind_before_the_frame_that_follows_them(shared, stock):
    async with living(state_dir=shared) as bot:
        for count in range(1, 6):
            stock.append(event("forage", count))
            stock.write()
            await until(lambda count=count: len(bot.ticks) == count)
    assert [type(message) for message in bot.inputs] == [Event, State] * 5


async def test_a_death_in_the_events_file_ends_the_run_but_an_old_one_or_anothers_does_not(shared, stock):
    stock.append(event("death", cause="long ago"))
    async with living(state_dir=shared) as bot:
        stock.append({**event("death", cause="not ours"), "passport_no": "OC-1"})
        stock.append(event("death", cause="thirst"))
        with pytest.raises(ResidentGone, match="thirst"):
            await bot.task


@pytest.mark.slow
async def test_a_death_that_the_relay_missed_is_learned_from_the_server(city, shared, brisk):
    city.standing = "DECEASED"
    async with living(city, shared, mode="attach") as bot:
        with pytest.raises(ResidentGone, match="is dead"):
            await bot.task


async def test_a_result_that_comes_by_socket_and_by_file_is_heard_once(shared, stock):
    async def relay(socket):
        async for raw in socket:
            result = {"request_id": json.loads(raw)["request_id"], "status": "ok"}
            stock.append({"event": "action_result", "data": {**result, "reason": None, "data": None}})
            await socket.send(json.dumps({"type": "action_result", **result}))

    async with serve(relay, "127.0.0.1", 0) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with living(state_dir=shared, relay_url=url) as bot:
            for count in (1, 2, 3):
                stock.write()
                await until(lambda count=count: len(bot.got(ActionResult)) >= count)
    assert [result.request_id for result in bot.got(ActionResult)] == ["1001", "1002", "1003"]


async def test_mode_own_will_not_evict_a_relay_that_holds_the_lock(city, shared, stock):
    async with running(stock.run()), living(city, shared, mode="own") as bot:
        with pytest.raises(UsageProblem, match="Another relay"):
            await bot.task


async def test_a_dry_run_sends_nothing(city, shared):
    async with living(city, shared, dry_run=True) as bot:
        await until(lambda: len(bot.told("dry_run")) > 3)
    assert not city.actions


async def test_it_goes_direct_while_the_state_file_cannot_be_written(city, shared, stock, tmp_path):
    victim = tmp_path / "victim"
    victim.write_text("precious")
    for path in (stock.files.state, stock.files.events, stock.files.lock):
        path.symlink_to(victim)
    async with living(city, shared) as bot:
        await until(lambda: bot.got(ActionResult))
        assert "symlink" in bot.told("unwritable")[0]
        assert len(bot.told("fallback")) == 1
        stock.files.state.unlink()
        await until(stock.files.state.is_file)
    assert victim.read_text() == "precious"


async def test_a_deleted_lock_file_is_taken_again(city, shared, stock, brisk):
    async with living(city, shared):
        await until(lambda: city.actions)
        stock.files.lock.unlink()
        await until(Lock(stock.files.lock).held_by_another)


async def test_a_broken_observer_stops_nothing_and_signals_reach_the_mind(city):
    async with living(city, observers=[object()]) as bot:
        bot.resident.deliver(Signal("team.hello", {}))
        await until(lambda: len(city.actions) > 1)
    assert bot.got(Signal) == [Signal("team.hello", {})]
    assert "will last about 1" in bot.told("stopped")[0]


async def test_residents_that_share_a_map_fetcher_fetch_the_map_once(city):
    server = Server.parse(city.url)
    fetcher, supervisors = MapFetcher(server), [Echo() for _ in range(10)]
    residents = [
        LiveLoop(ConnectionConfig(PASSPORT, server, lambda: TOKEN), supervisor, map_fetcher=fetcher)
        for supervisor in supervisors
    ]
    async with running(first_of(*(resident.live() for resident in residents))):
        await until(lambda: all(supervisor.got(CityMap) and supervisor.ticks for supervisor in supervisors))
    assert city.requests.count("/api/map") == 1


@pytest.mark.slow
async def test_the_relay_alone_gives_way_to_another_and_returns_when_that_stops(city, shared, stock, brisk):
    config = ConnectionConfig(PASSPORT, Server.parse(city.url), lambda: TOKEN, shared)
    async with running(run_relay(config, None)):
        await until(lambda: stock.files.state.exists() and Lock(stock.files.lock).held_by_another())
        await city.socket.close(code=4000)
        await until(lambda: not Lock(stock.files.lock).held_by_another())
        async with running(stock.run()):
            await asyncio.sleep(1)
            assert len(city.attempts) == 1
        await until(lambda: len(city.attempts) == 2 and Lock(stock.files.lock).held_by_another())
