"""The server's faults, as a resident with its own relay meets them."""

import asyncio
import contextlib
import itertools
import json
import time

import pytest

from bot.connection.token_expiry import watch_token
from bot.errors import ResidentGone, TokenRefused, UsageProblem
from relay_client import Event, State
from relay_client.citymap import CityMap, PriceList
from relay_client.transport.address import Server
from relay_client.transport.backoff import delays
from relay_client.transport.link import Link
from tests.live.fakes import PASSPORT, FakeCity, frame, make_token, running, until
from tests.live.rig import TOKEN, living


def test_backoff_is_jittered_quick_at_first_and_capped_at_30_s():
    waits = list(itertools.islice(delays(), 200))
    starts = [0, *itertools.accumulate(waits)]
    assert sum(start <= 20 for start in starts) <= 10
    assert all(wait < 4 for wait, start in zip(waits, starts, strict=False) if start < 60)
    assert 24 <= min(waits[30:]) < max(waits) <= 30


@pytest.mark.parametrize("status", [401, 404, 429, 500, 520, 200])
async def test_an_error_page_is_retried_until_the_city_is_back(city, brisk, status):
    city.http_status = status
    async with living(city) as bot:
        await until(lambda: len(city.attempts) >= 3)
        city.http_status = None
        await until(lambda: city.actions and bot.got(CityMap) and bot.got(PriceList))
        assert len(bot.told("disconnected")) == len(bot.told("connected")) == 1


@pytest.mark.slow
async def test_it_plays_again_soon_after_a_restart_and_sends_nothing_stale(city):
    async with living(city) as bot:
        await until(lambda: city.actions)
        await city.stop()
        await until(lambda: bot.told("disconnected"))
        assert not bot.resident._connection.send({"type": "stop", "request_id": "0"})
        await asyncio.sleep(2)
        city.actions.clear()
        before, back = city.tick, time.monotonic()
        await city.start()
        await until(lambda: len(city.actions) > 2)
        assert time.monotonic() - back < 5
        assert all(int(action["request_id"]) > before for action in city.actions)


@pytest.mark.slow
async def test_real_time_limits_hold_for_a_slammed_a_silent_and_a_deaf_link():
    """Three cities at once, because each takes many seconds."""
    slamming, silent, deaf = cities = [await FakeCity().start() for _ in range(3)]
    slamming.close_with, silent.silent, deaf.deaf = 1011, True, True
    async with living(slamming), living(silent), living(deaf):
        await asyncio.sleep(20)
    for city in cities:
        await city.stop()
    assert 4 <= len(slamming.attempts) <= 10
    assert silent.attempts[1] - silent.attempts[0] < 15
    assert deaf.attempts[1] - deaf.attempts[0] < 15


@pytest.mark.slow
@pytest.mark.parametrize("pongs", [True, False])
async def test_a_silent_link_is_replaced(city, brisk, pongs):
    city.silent, city.deaf = True, not pongs
    async with living(city) as bot:
        await until(lambda: len(city.attempts) >= 2)
        assert "silent" in bot.told("disconnected")[0]


@pytest.mark.slow
async def test_a_link_with_other_messages_but_no_frames_is_replaced_and_stays_reported(city, brisk):
    async def chatter():
        while True:
            with contextlib.suppress(ConnectionError):
                await city.send({"type": "pain", "message": "Ouch."})
            await asyncio.sleep(0.05)

    async with living(city) as bot:
        await until(lambda: city.actions)
        city.silent = True
        async with running(chatter()):
            await until(lambda: len(city.attempts) >= 3)
        assert "no frames" in bot.told("disconnected")[0]
        assert len(bot.told("connected")) == 1
        city.silent = False
        await until(lambda: len(bot.told("connected")) == 2)


async def test_a_crowd_with_huge_names_is_seen_and_the_state_file_stays_small(city, shared):
    crowd = [{"type": "resident", "id": str(n), "name": "N" * 1_000_000, "x": n, "y": 0} for n in range(12)]
    city.silent = True
    async with living(city, shared) as bot:
        await until(lambda: city.socket)
        await city.send({"type": "perception", "data": frame(7, {"visible": crowd})})
        await until(lambda: bot.ticks == [7])
    assert [len(each.name) for each in bot.got(State)[0].visible] == [1000] * 12
    assert (shared / f"otra-state-{PASSPORT}.json").stat().st_size < 20_000


@pytest.mark.slow
async def test_a_full_send_buffer_does_not_hang_the_link(city, brisk):
    city.deaf, notices = True, []
    url = Server.parse(city.url).socket_url
    link = Link(url, lambda: TOKEN, lambda raw: link.saw_frame(), lambda *notice: notices.append(notice))
    async with running(link.run()):
        await until(lambda: notices)
        while link.send({"type": "submit_feedback", "params": {"text": "x" * 500_000}}):
            await asyncio.sleep(0)
        await until(lambda: len(city.attempts) >= 2)
    assert "stopped reading" in notices[1][1]


@pytest.mark.slow
async def test_eviction_by_a_client_elsewhere_starts_no_fight(city, shared, brisk, monkeypatch):
    monkeypatch.setattr("bot.connection.modes.EVICTION_SECONDS", 1)
    async with living(city, shared) as bot:
        await until(lambda: city.actions)
        evicted = time.monotonic()
        await city.socket.close(code=4000)
        await until(lambda: len(city.attempts) == 2)
        assert city.attempts[1] - evicted >= 1
        assert bot.modes == ["own"]


async def test_eviction_by_a_relay_here_makes_it_attach(city, shared, stock):
    async with living(city, shared) as bot:
        await until(lambda: city.actions)
        await city.socket.close(code=4000)
        await until(lambda: bot.told("disconnected"))
        async with running(stock.run()):
            await until(lambda: stock.actions)
        assert bot.modes == ["own", "attach"]
        assert len(city.attempts) == 1


@pytest.mark.parametrize(
    ("fault", "value", "ending", "kind", "words"),
    [
        ("close_with", 4001, TokenRefused, "token_refused", "refused the token"),
        ("close_with", 4002, TokenRefused, "token_refused", "refused the token"),
        ("close_with", 4003, ResidentGone, "gone", "dead"),
        ("http_status", 410, UsageProblem, "city_closed", "closed for good"),
    ],
)
async def test_an_ending_is_plain_and_never_retried(city, brisk, fault, value, ending, kind, words):
    setattr(city, fault, value)
    async with living(city) as bot:
        with pytest.raises(ending, match=words):
            await bot.task
    assert len(city.attempts) == len(bot.told(kind)) == 1
    assert not bot.told("connected")


@pytest.mark.parametrize("top_level", [False, True])
async def test_death_reaches_the_mind_and_ends_the_run(city, top_level):
    async with living(city) as bot:
        await until(lambda: city.actions)
        await city.send({"type": "death", "resident_id": "another", "cause": "boredom"})
        await (
            city.send({"type": "death", "cause": "gout"})
            if top_level
            else city.send_event("death", cause="gout")
        )
        with pytest.raises(ResidentGone, match="gout"):
            await bot.task
    assert bot.got(Event)[-1].event == "death"


async def test_departure_ends_the_run(city):
    async with living(city) as bot:
        await until(lambda: city.actions)
        await city.socket.close(code=1000, message=b"Departed")
        with pytest.raises(ResidentGone, match="departed"):
            await bot.task


async def test_a_socket_outlives_its_token_and_the_next_uses_the_new_one(city, brisk):
    tokens = [make_token(days=-1)]
    async with living(city, token=lambda: tokens[-1]) as bot:
        await until(lambda: len(city.actions) > 3)
        assert "expired" in bot.told("token_expiring")[0]
        tokens.append(make_token())
        city.tokens = tokens[1:]
        await city.socket.close(code=1001)
        await until(lambda: len(bot.told("connected")) == 2)
    assert city.offered == tokens


async def test_a_token_is_warned_of_once_in_its_last_three_days():
    tokens, kinds = [make_token(days=3.1)], []
    async with running(watch_token(lambda: tokens[-1], lambda kind, text: kinds.append(kind), every=0.001)):
        for days, expected in (
            (3.1, []),
            (2.9, ["token_expiring"]),
            (30, ["token_expiring", "token_renewed"]),
        ):
            tokens.append(make_token(days=days))
            await asyncio.sleep(0.02)
            await until(lambda expected=expected: kinds == expected)


@pytest.mark.parametrize(
    "bad",
    [
        json.dumps({"type": "perception", "data": frame(-1, note=["x"] * 300_000)}),
        '{"type":"perception","data":' + "[" * 200_000,
        '{"type":"perception","data":{"a":' + "[" * 600 + "]" * 600 + "}}",
        json.dumps({"type": "perception", "data": frame(-1, thirst=None)}),
        "<html>",
    ],
    ids=["huge", "unending", "deep", "no thirst", "not json"],
)
async def test_a_bad_message_is_refused_and_the_next_is_read_on_the_same_socket(city, shared, bad):
    async with living(city, shared, direct=True) as bot:
        await until(lambda: city.actions)
        await city.send(bad)
        after = city.tick
        await until(lambda: bot.ticks[-1] > after)
    assert bot.told("bad_frame")
    assert -1 not in bot.ticks
    assert len(city.attempts) == 1


async def test_a_message_too_big_to_hold_costs_only_a_reconnection(city, brisk, monkeypatch):
    monkeypatch.setattr("relay_client.transport.link.MAX_RAW_BYTES", 8_000_000)
    async with living(city) as bot:
        await until(lambda: city.actions)
        async with running(city.send("x" * 9_000_000)):
            await until(lambda: len(bot.told("connected")) == 2)


async def test_half_an_emoji_keeps_the_frame_and_the_state_file_is_valid_json(city, shared):
    city.me = {"preferred_name": "Bo\ud83d"}
    async with living(city, shared):
        await until(lambda: city.actions)
    written = json.loads((shared / f"otra-state-{PASSPORT}.json").read_text())
    assert written["self"]["preferred_name"] == "Bo\ufffd"


async def test_after_a_pause_it_acts_on_the_newest_frame_and_keeps_what_passed(city):
    city.silent = True
    async with living(city) as bot:
        await until(lambda: city.socket)
        for tick in range(1, 401):  # More than one read's worth, all sent before the bot can run.
            data = frame(tick, {"notifications": ["news"] if tick == 390 else []}, note="x" * 1000)
            city.socket._writer.transport.write(_text_frame({"type": "perception", "data": data}))
        await until(lambda: city.actions)
    assert [action["request_id"] for action in city.actions] == ["400"]
    assert next(m for m in bot.inputs if getattr(m, "tick", 0) == 400).notifications == ("news",)


def _text_frame(message):
    body = json.dumps(message).encode()
    return b"\x81\x7e" + len(body).to_bytes(2, "big") + body


async def test_it_plays_on_when_the_clocks_jump_and_the_tick_restarts(city, shared, monkeypatch):
    city.silent, wall = True, time.time
    async with living(city, shared) as bot:
        await until(lambda: city.socket)
        for count, (tick, world, jump) in enumerate([(900, 5e4, 0), (0, 4.9e4, 9e4), (1, 4.91e4, -9e4)], 1):
            monkeypatch.setattr(time, "time", lambda jump=jump: wall() + jump)
            await city.send({"type": "perception", "data": frame(tick, {"world_time": world})})
            await until(lambda count=count: len(city.actions) == count)
    assert bot.times == sorted(bot.times)
