import itertools

import pytest

from tests.live.fakes import PASSPORT, FakeCity, StockRelay
from tests.live.rig import TOKEN, Command


@pytest.fixture
async def city():
    city = await FakeCity().start()
    yield city
    await city.stop()


@pytest.fixture
def shared(tmp_path):
    """Stands for /tmp."""
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def stock(shared):
    return StockRelay(shared)


@pytest.fixture
def brisk(monkeypatch):
    """The same logic with shorter waits. Slow tests hold the real figures."""
    monkeypatch.setattr("relay_client.transport.link.CHECK_SECONDS", 0.15)
    for module in ("relay_client.transport.link", "bot.connection.map_fetcher"):
        monkeypatch.setattr(f"{module}.delays", lambda: itertools.repeat(0.03))
    for module in ("bot.connection.attached", "relay_client.transport.actionfile"):
        monkeypatch.setattr(f"{module}.STALE_SECONDS", 0.5)
    monkeypatch.setattr("bot.connection.attached.POLL_SECONDS", 0.05)
    monkeypatch.setattr("bot.connection.own_relay._LOCK_CHECK_SECONDS", 0.05)
    monkeypatch.setattr("bot.connection.map_fetcher._RETRY_SECONDS", 0)


@pytest.fixture
def otra_bot(tmp_path):
    commands = []

    def start(*arguments, **options):
        commands.append(Command(tmp_path / f"command-{len(commands)}", *arguments, **options))
        return commands[-1]

    yield start
    for command in commands:
        command.process.kill()
        command.process.wait()


@pytest.fixture
def resident(otra_bot, shared):
    """Starts the real command for our passport; with a city, it has that server and a token."""

    def start(*arguments, city=None, env=(), **options):
        connection = {"OTRA_SERVER": city.url, "OTRA_TOKEN": TOKEN} if city else {}
        ours = ("--passport", PASSPORT, "--state-dir", shared)
        return otra_bot(*arguments, *ours, env={**connection, **dict(env)}, **options)

    return start
