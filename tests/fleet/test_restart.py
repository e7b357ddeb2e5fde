"""A first run with a mistake is refused. A set-up that has run before starts with what still works."""

import json
import resource
import socket

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot import credentials
from bot.connection.config import resolve
from bot.errors import UsageProblem, missing_extra
from bot.fleet.fleetfile import read_fleet
from bot.fleet.members import MemberOptions
from bot.runtime.supervisor_options import SupervisorOptions
from bot.startup import Startup
from practice_city.served import serve
from relay_client.transport.address import Server
from tests.fleet.test_commands import play
from tests.live.fakes import PASSPORT, frame, make_token, until

PLUGIN = "from policies import survivor\npolicy = survivor\n"


def start(owner, part, problem=None):
    startup = Startup(owner)
    with startup.optional("It does without.", part):
        if problem:
            raise problem
    return startup.finish()


def test_only_a_part_that_has_started_before_is_excused():
    broken = UsageProblem("It is broken.")
    assert start("ada", "owl.py") == []
    for _ in range(2):
        assert start("ada", "owl.py", broken) == ["It is broken. It does without."]
    for owner, part in (("ada", "typo.py"), ("bram", "owl.py")):
        with pytest.raises(UsageProblem, match="broken"):
            start(owner, part, broken)


def test_a_missing_extra_stops_only_a_first_run():
    with pytest.raises(UsageProblem, match="pipx inject otra-bot apprise`"):
        start("ada", "channel", missing_extra("--alert", "alerts"))
    start("ada", "anything")
    assert "pipx" in start("ada", "channel", missing_extra("--alert", "alerts"))[0]


def test_a_resident_with_a_memory_from_an_early_release_has_run_before(home):
    assert not Startup.of_resident("Nova-1").is_restart
    (home / "data/memory").mkdir(parents=True)
    (home / "data/memory/NOVA-1-0123456789abcdef.sqlite3").touch()
    Startup.of_resident("Nova-1").excuse(UsageProblem("It is broken."), "It does without.", "owl.py")


def test_the_same_number_in_a_second_city_does_not_stop_a_restart(tmp_path):
    for url in ("localhost:2", "localhost:1"):
        credentials.store(credentials.Credential(PASSPORT, Server.parse(url), make_token()))
        startup = Startup.of_resident(PASSPORT)
        assert resolve(PASSPORT, None, None, tmp_path, startup=startup).server == Server.parse("localhost:2")
        warnings = startup.finish()
    assert "several cities" in warnings[0]


@pytest.mark.parametrize("name", ["fleet.toml", "owl.py", "ada.toml", "token", "settings.toml"])
def test_a_fleet_file_is_read_when_it_or_what_it_names_has_gone_bad(tmp_path, name):
    files = {"owl.py": PLUGIN, "ada.toml": "tone = 'dry'", "token": make_token(), "settings.toml": ""}
    files["fleet.toml"] = """[[member]]
        policy = 'owl.py'
        persona = 'ada.toml'
        settings_file = 'settings.toml'
        [[member]]
        token_file = 'token'"""
    for each, text in files.items():
        (tmp_path / each).write_text(text)

    def read(startup):
        specs = read_fleet(tmp_path / "fleet.toml", MemberOptions(SupervisorOptions(startup=startup))).specs
        return len(specs), startup.finish()

    assert read(Startup("fleet")) == (2, [])
    (tmp_path / name).write_bytes(bytes(50))
    count, [warning] = read(Startup("fleet"))
    assert (count, name in warning) == (1 if name == "token" else 2, True)
    with pytest.raises(UsageProblem, match=name):
        read(Startup("another fleet"))


@pytest.mark.slow
async def test_a_restart_with_everything_broken_lives_and_says_so(otra_bot, server, tmp_path, home):
    passport, token = server.register("Ada Tester")
    stored = credentials.store(credentials.Credential(passport, Server.parse(server.url), token))
    plugin, persona, record = tmp_path / "owl.py", tmp_path / "ada.toml", tmp_path / "life.jsonl.gz"
    plugin.write_text(PLUGIN)
    persona.write_text("tone = 'dry'")
    alerts, app = [], web.Application()

    async def receive(request):
        alerts.append(await request.text())
        return web.Response()

    app.router.add_post("/", receive)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with TestServer(app) as hook:
        flags = ["--passport", passport, "--state-dir", tmp_path, "--policy", plugin, "--persona", persona]
        flags += ["--record", record, "--dashboard", port, "--alert-webhook", hook.make_url("/")]
        await play(otra_bot, server, 1, *flags)
        plugin.write_text("def (")
        for path, size in ((persona, 0), (stored, 0), (record, 4096)):
            path.write_bytes(bytes(size))
        with socket.create_server(("127.0.0.1", port)):
            bot = otra_bot(*flags)
            await bot.says("Connected")
            await until(lambda: any("has started with a problem" in alert for alert in alerts))
    for word in ("owl.py", "ada.toml", stored.name, "life.jsonl.gz", f"port {port}"):
        assert any(word in line for line in bot.log.splitlines() if "WARNING" in line), word
    assert [path.read_bytes() for path in tmp_path.glob("life*damaged*")] == [bytes(4096)]
    plugin.write_text(PLUGIN.replace("survivor", "citizen"))
    await bot.says("takes over from survivor")
    mistaken = otra_bot(*flags[:4], "--persona", tmp_path / "typo.toml")
    assert (await mistaken.exit_code(), "no persona" in mistaken.output) == (2, True)


@pytest.mark.slow
async def test_a_companion_is_registered_when_the_city_comes_back(otra_bot, tmp_path):
    async with serve(speed=30, save=tmp_path / "city.json") as server:
        _, token = server.register("Ada Tester")
        flags, env = ("--server", server.url, "--state-dir", tmp_path), {"OTRA_TOKEN": token}
        await play(otra_bot, server, 1, *flags, env=env)
    bot = otra_bot(*flags, "--companion", env=env)
    await bot.says("keeps trying")
    async with serve(server.port, speed=30, save=tmp_path / "city.json") as server:
        await until(lambda: sum(bool(each.link) for each in server.city.living()) == 2, 30)
        assert len(server.city.residents) == 2


@pytest.mark.slow
async def test_a_bot_that_waits_finds_a_relay_with_another_spelling(otra_bot, tmp_path):
    bot = otra_bot("--passport", "nova-0000001", "--state-dir", tmp_path)
    await bot.says("waits for")
    (tmp_path / "otra-state-Nova-0000001.json").write_text(json.dumps(frame()))
    await bot.says("Nova-0000001 Mode attach")


@pytest.mark.slow
async def test_a_fleet_is_refused_under_too_low_a_file_limit_and_runs_just_within_it(otra_bot, server):
    limited = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, 48))}
    refused = otra_bot("fleet", "--server", server.url, "--count", 9, **limited)
    assert (await refused.exit_code(), len(server.city.residents)) == (2, 0)
    assert "ulimit -n" in refused.output
    assert "open files" not in await play(
        otra_bot, server, 8, "fleet", "--server", server.url, "--count", 8, **limited
    )
