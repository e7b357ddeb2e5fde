import asyncio
import json
import os
import subprocess

import pytest

from practice_city.served import serve
from tests.plugins.rig import plugin
from tests.support import OTRA_BOT, wait_until


def test_saving_the_file_closes_the_plan_and_keeps_the_memory(fly, tmp_path):
    path = plugin(tmp_path / "p.py", "try:\n    yield Pause(600)\nfinally:\n    now.notes['closed'] = True")
    flight = fly(path)
    assert flight.frame().doing.behaviour == "dance"
    plugin(path, name="sing")
    assert flight.until_told("policy") == "Reloaded p."
    assert flight.frame().doing.behaviour == "sing"
    assert flight.supervisor.mind.now.notes == {"closed": True}


def test_a_module_is_reloaded_too(fly, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = plugin(tmp_path / "reloaded_module.py")
    flight = fly("reloaded_module:policy")
    plugin(path, name="waltz")
    flight.until_told("policy")
    assert flight.frame().doing.behaviour == "waltz"


def test_saving_the_settings_file_applies_it(fly, tmp_path):
    (file := tmp_path / "s.toml").write_text("reserve_quid = 1")
    flight = fly(settings_file=file)
    file.write_text("reserve_quid = 22")
    flight.until_told("policy")
    assert flight.supervisor.mind.policy.settings.reserve_quid == 22


def test_a_bad_save_leaves_the_old_policy_running_and_is_reported_once(fly, tmp_path):
    flight = fly(path := plugin(tmp_path / "p.py"))
    plugin(path, "yield (")
    assert "p.py, line 8: SyntaxError" in flight.until_told("plugin")
    assert flight.frame().doing.behaviour == "dance"
    plugin(path, name="sing")
    flight.until_told("policy")
    assert len(flight.told("plugin")) == 1


def test_a_plugin_that_was_set_aside_returns_when_it_is_mended(fly, tmp_path):
    flight = fly(path := plugin(tmp_path / "p.py", "yield 1 / 0"))
    flight.until_told("plugin")
    plugin(path)
    assert flight.until_told("policy") == "p takes over from survivor."
    assert flight.frame().doing.behaviour == "dance"


@pytest.mark.slow
async def test_a_live_resident_survives_every_kind_of_edit_on_one_connection(tmp_path):
    path, log = plugin(tmp_path / "p.py"), tmp_path / "log"

    def said(kind):
        rows = [
            json.loads(line) for line in log.read_text().splitlines(keepends=True) if line.endswith("}\n")
        ]
        return [" ".join(map(str, row.values())) for row in rows if row.get("kind") == kind]

    def expect(kind, text):
        wait_until(lambda: any(text in line for line in said(kind)), 40)

    def edit(passport):
        expect("doing", "dance")
        plugin(path, name="sing")
        expect("doing", "sing")
        for body, text in [
            ("yield (", "SyntaxError"),
            ("yield 1 / 0", "ZeroDiv"),
            ("while 1: 0\nyield", "still"),
        ]:
            plugin(path, body)
            expect("plugin", text)
        used = subprocess.run([*OTRA_BOT, "use", "forager", "--passport", passport], capture_output=True)
        assert (used.returncode, b"forager takes over from survivor" in used.stdout) == (0, True)
        expect("policy", "forager takes over")

    async with serve(port=0, seed=1) as city:
        passport, token = city.register("Ada Tester")
        flags = ["--server", city.url, "--state-dir", tmp_path, "--policy", path, "--log-format", "json"]
        with log.open("w") as output:
            environment = os.environ | {"OTRA_TOKEN": token}
            bot = subprocess.Popen(
                [*OTRA_BOT, *flags, "--record", tmp_path / "r.jsonl"],
                stdout=output,
                stderr=output,
                env=environment,
            )
        try:
            await asyncio.to_thread(edit, passport)
            assert bot.poll() is None
        finally:
            bot.kill()
            bot.wait()
    assert (len(said("connected")), said("disconnected")) == (1, [])
    assert token not in (tmp_path / "r.jsonl").read_text()
