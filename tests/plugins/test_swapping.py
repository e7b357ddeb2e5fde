import asyncio
import json
import os
import subprocess

import pytest

from practice_city.served import serve
from tests.plugins.support import plugin
from tests.support import OTRA_BOT, wait_until


def test_saving_the_file_closes_the_plan_and_keeps_the_memory(drive, tmp_path):
    path = plugin(tmp_path / "p.py", "try:\n    yield Pause(600)\nfinally:\n    now.notes['closed'] = True")
    driver = drive(path)
    assert driver.frame().doing.behaviour == "dance"
    plugin(path, name="sing")
    assert driver.until_told("policy") == "Reloaded p."
    assert driver.frame().doing.behaviour == "sing"
    assert driver.supervisor.mind.now.notes == {"closed": True}


def test_a_module_is_reloaded_too(drive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = plugin(tmp_path / "reloaded_module.py")
    driver = drive("reloaded_module:policy")
    plugin(path, name="waltz")
    driver.until_told("policy")
    assert driver.frame().doing.behaviour == "waltz"


def test_saving_the_settings_file_applies_it(drive, tmp_path):
    (file := tmp_path / "s.toml").write_text("reserve_quid = 1")
    driver = drive(settings_file=file)
    file.write_text("reserve_quid = 22")
    driver.until_told("policy")
    assert driver.supervisor.mind.policy.settings.reserve_quid == 22


def test_a_bad_save_leaves_the_old_policy_running_and_is_reported_once(drive, tmp_path):
    driver = drive(path := plugin(tmp_path / "p.py"))
    plugin(path, "yield (")
    assert "p.py, line 8: SyntaxError" in driver.until_told("plugin")
    assert driver.frame().doing.behaviour == "dance"
    plugin(path, name="sing")
    driver.until_told("policy")
    assert len(driver.told("plugin")) == 1


def test_a_plugin_that_was_set_aside_returns_when_it_is_mended(drive, tmp_path):
    driver = drive(path := plugin(tmp_path / "p.py", "yield 1 / 0"))
    driver.until_told("plugin")
    plugin(path)
    assert driver.until_told("policy") == "p takes over from survivor."
    assert driver.frame().doing.behaviour == "dance"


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
