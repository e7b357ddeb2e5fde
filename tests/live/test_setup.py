"""What a user types, and what `register` and `doctor` make of it."""

import asyncio
import json
import os
import socket
import threading

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from bot import credentials
from bot.cli import command
from bot.connection.config import resolve
from bot.connection.modes import describe
from bot.credentials import Credential
from bot.errors import UsageProblem
from bot.registration import await_start
from policies.needs import hours_to_live
from practice_city.served import serve
from relay_client import parse_state
from relay_client.transport.address import Server, parse_passport
from relay_client.transport.files import BridgeFiles
from relay_client.transport.token import expiry_of, passport_of
from tests.live.fakes import PASSPORT, frame, make_token, running, until
from tests.live.rig import TOKEN

HERE, THERE = Server.parse("127.0.0.1:1"), Server.parse("127.0.0.1:2")


async def invoke(name, *arguments, **env):
    return await asyncio.to_thread(CliRunner().invoke, command, [name, *map(str, arguments)], env=env)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:3456", "http://localhost:3456"),
        (" WS://LocalHost:3456/ws/ ", "http://localhost:3456"),
        ("wss://city.example:443/otra/ws?token=x", "https://city.example/otra"),
        ("https://city.example/", "https://city.example"),
        ("[::1]:3456/ws", "http://[::1]:3456"),
    ],
)
def test_every_spelling_of_a_server_is_understood(typed, url):
    assert Server.parse(typed).url == url


@pytest.mark.parametrize("typed", ["ftp://x", "http://", "x:port", "x:99999", "a b", "http://me:secret@x"])
def test_a_bad_server_is_refused_without_being_quoted(typed, tmp_path):
    with pytest.raises(UsageProblem, match="--server") as problem:
        resolve(PASSPORT, typed, None, tmp_path)
    assert "secret" not in problem.value.message


@pytest.mark.parametrize("typed", ["zz-00a1", " ZZ - 00A1\r\n", "zz 00 a1", "ZZ\u201300A1"])
def test_a_passport_is_read_however_it_is_typed(typed):
    assert parse_passport(typed) == "ZZ-00A1"


@pytest.mark.parametrize(
    "typed", ["../OC-1", "/tmp/otra-state-OC-1.json", "OC-1/x", "OC\\1", "OC-*", "OC\0-1", ".."]
)
def test_a_passport_that_is_a_path_is_refused(typed):
    with pytest.raises(ValueError, match="never a path"):
        parse_passport(typed)


@given(st.text() | st.text("htpws:/.@[]?%1 x"))
def test_typed_text_is_understood_or_refused_and_never_a_crash(text):
    assert expiry_of(text) is passport_of(text) is None
    for parse in (parse_passport, Server.parse):
        try:
            understood = parse(text)
        except ValueError:
            continue
        assert parse(str(understood)) == understood


@pytest.mark.parametrize(
    "content",
    [f"\ufeff{TOKEN}\r\n".encode(), TOKEN.encode("utf-16"), f'# mine\nexport OTRA_TOKEN="{TOKEN}"'.encode()],
    ids=["bom", "utf-16", "env file"],
)
def test_a_token_file_is_read_however_it_was_saved_and_again_when_it_changes(tmp_path, content):
    (path := tmp_path / "token").write_bytes(content)
    config = resolve(None, None, path, tmp_path)
    path.write_text("")
    assert (config.passport, config.token()) == (PASSPORT, TOKEN)
    path.write_text("newer")
    assert config.token() == "newer"


def test_another_residents_token_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("OTRA_TOKEN", make_token("OC-7"))
    with pytest.raises(UsageProblem, match="belongs to OC-7"):
        resolve(PASSPORT, None, None, tmp_path)


def test_one_passport_in_two_cities_keeps_both_tokens_and_sends_neither_elsewhere(tmp_path):
    credentials.store(Credential(PASSPORT, HERE, "here"))
    running_already = resolve(PASSPORT, None, None, tmp_path)
    credentials.store(Credential(PASSPORT, THERE, "there"))
    credentials.store(Credential(PASSPORT, HERE, "renewed"))
    assert running_already.token() == "renewed"
    assert resolve(PASSPORT, "ws://localhost:2/ws", None, tmp_path).token() == "there"
    assert resolve(PASSPORT, "127.0.0.1:3", None, tmp_path).token() is None
    with pytest.raises(UsageProblem, match="several cities"):
        resolve(PASSPORT, None, None, tmp_path)


def test_a_namesakes_stored_token_is_not_used_beside_a_relay_or_a_given_token(tmp_path, monkeypatch):
    credentials.store(Credential(PASSPORT, HERE, make_token(residentId="practice")))
    state = BridgeFiles.of(PASSPORT, tmp_path).state
    state.write_text(json.dumps(frame(id="real")))
    config = resolve(PASSPORT, None, None, tmp_path)
    assert (config.server, config.token()) == (None, None)
    assert f"{HERE} is another resident's" in describe("attach", config)
    credentials.store(Credential(PASSPORT, THERE, make_token(residentId="real")))
    assert resolve(PASSPORT, None, None, tmp_path).server == THERE
    os.utime(state, (0, 0))
    with pytest.raises(UsageProblem, match="several cities"):
        resolve(PASSPORT, None, None, tmp_path)
    monkeypatch.setenv("OTRA_TOKEN", make_token(residentId="third"))
    assert resolve(PASSPORT, None, None, tmp_path).server is None


def test_a_city_begun_afresh_loses_none_of_the_earlier_residents_tokens():
    tokens, warnings = [make_token(residentId=name) for name in "abc"], []
    paths = [credentials.store(Credential(PASSPORT, HERE, token), warnings.append) for token in tokens]
    assert {json.loads(path.read_text())["token"] for path in paths[0].parent.iterdir()} == set(tokens)
    assert len(warnings) == 2


def test_register_waits_for_a_city_that_is_still_starting():
    with socket.socket() as late:
        late.bind(("127.0.0.1", 0))
        threading.Timer(0.3, late.listen).start()
        await_start(Server.parse(f"127.0.0.1:{late.getsockname()[1]}"))
        assert late.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)


def test_credentials_from_a_newer_version_are_refused_and_left_alone(tmp_path):
    path = credentials.store(credential := Credential(PASSPORT, HERE, TOKEN))
    path.write_text('{"version": 2}')
    for attempt in (lambda: resolve(PASSPORT, None, None, tmp_path), lambda: credentials.store(credential)):
        with pytest.raises(UsageProblem, match="newer"):
            attempt()
    assert path.read_text() == '{"version": 2}'


@pytest.mark.parametrize("typed", ["Nova-0000001", "NOVA-0000001", " nova 0000001"])
def test_the_servers_spelling_is_found_from_a_token_or_a_relay(typed, tmp_path):
    (tmp_path / "otra-state-Nova-0000001.json").touch()
    assert resolve(typed, None, None, tmp_path).passport == "Nova-0000001"
    credentials.store(Credential("NOVA-0000001", HERE, make_token("Nova-0000001")))
    assert resolve(typed, None, None, tmp_path / "empty").files.state.name == "otra-state-Nova-0000001.json"


def test_a_relay_whose_user_typed_another_case_is_not_overlooked(tmp_path):
    credentials.store(Credential("Nova-1", HERE, make_token("Nova-1")))
    (tmp_path / "otra-state-NOVA-1.json").touch()
    config = resolve("nova-1", None, None, tmp_path)
    assert (config.passport, config.files.state.name) == ("Nova-1", "otra-state-NOVA-1.json")


async def test_doctor_fails_a_number_that_a_reset_city_gave_to_a_stranger(shared):
    async with serve(passport_prefix="Nova") as old:
        await invoke("register", "--server", old.url, "--name", "Ada Quill")
        assert (await invoke("doctor", "--passport", "nova-0000001", "--state-dir", shared)).exit_code == 0
    async with serve(old.port, passport_prefix="Nova") as new:
        new.register("A Stranger")
        result = await invoke("doctor", "--passport", "nova-0000001", "--state-dir", shared)
    assert (result.exit_code, "another resident" in result.output) == (3, True)


def test_a_neglected_newcomer_lasts_about_twelve_hours():
    assert hours_to_live(parse_state(frame(hunger=30, thirst=45)).me) == pytest.approx(12, abs=0.5)


async def test_register_stores_a_private_token_and_passes_a_private_citys_check(city):
    city.registration_token, arguments = "open sesame", ("--server", city.url, "--name", " Ada  Quill ")
    refused = await invoke("register", *arguments)
    assert (refused.exit_code, "--registration-token" in refused.output) == (4, True)
    done = await invoke("register", *arguments, "--registration-token", "open sesame")
    [credential] = credentials.stored()
    assert credential.path.stat().st_mode & 0o777 == 0o600
    assert credential.token not in done.output
    assert [(body["full_name"], body["type"]) for body in city.registered] == [("Ada Quill", "AGENT")]


@pytest.mark.parametrize(
    ("status", "words"), [(410, "closed for good"), (502, "second"), (200, "Otra server")]
)
async def test_register_explains_a_failure_and_never_retries(city, status, words):
    city.http_status = status
    result = await invoke("register", "--server", city.url, "--name", "Ada Quill")
    assert (result.exit_code, len(city.requests)) == (2, 1)
    assert words in result.output


async def test_register_asks_for_no_passport_that_it_could_not_store(city, home):
    (home / "config").touch()
    result = await invoke("register", "--server", city.url, "--name", "Ada Quill")
    assert "OTRA_BOT_HOME" in result.output
    assert not city.requests


async def verdicts(city, shared, *arguments, token=TOKEN):
    result = await invoke(
        "doctor", "--json", "--server", city.url, "--state-dir", shared, *arguments, OTRA_TOKEN=token
    )
    assert token not in result.output
    bad = [row for row in json.loads(result.output)["checks"] if row["verdict"] != "ok"]
    return result.exit_code, {row["check"]: row["cure"] for row in bad}


async def test_doctor_passes_a_sound_set_up_without_opening_the_socket(city, shared):
    assert await verdicts(city, shared) == (0, {})
    assert not city.attempts


async def test_doctor_finds_each_fault_and_says_how_to_mend_it(city, shared, stock):
    city.standing = "DECEASED"
    stock.files.state.symlink_to("elsewhere")
    code, cures = await verdicts(city, shared, "--policy", "nonesuch", token=make_token(days=-1))
    assert (code, set(cures)) == (4, {"expiry", "resident", "files", "policy"})
    assert all(cures.values())
    city.http_status = 503
    assert "server" in (await verdicts(city, shared))[1]


async def test_doctor_tries_the_token_when_asked_but_never_evicts_a_relay_here(city, shared, stock):
    city.tokens = []
    assert (await verdicts(city, shared, "--connect"))[0] == 4
    stock.writes = False
    async with running(stock.run()):
        await until(stock.files.lock.exists)
        assert set((await verdicts(city, shared, "--connect"))[1]) == {"token", "relay"}
    assert len(city.attempts) == 1
