"""The real program, in a served practice city."""

import asyncio
import json
import os

import pytest

from bot.dashboard.status import read_status
from practice_city.served import serve
from tests.dashboard.rig import inbox, otra_bot, until
from tests.dashboard.test_server import fetch
from tests.support import OTRA_BOT


@pytest.mark.slow
async def test_an_owner_sees_and_hears_of_a_resident_down_to_its_death(tmp_path):
    async with serve(speed=5) as city, inbox() as (hook, packets):
        passport, token = city.register("Ada Tester")
        arguments = ["--passport", passport, "--server", city.url, "--state-dir", str(tmp_path)]
        arguments += ["--policy", "idle", "--no-lifeguard", "--dashboard", "0", "--alert-webhook", hook]
        bot = await asyncio.create_subprocess_exec(
            *OTRA_BOT, *arguments, env=os.environ | {"OTRA_TOKEN": token}
        )
        try:
            (row,) = await until(lambda: [row for row in read_status()[0] if row.needs], 60)
            assert (row.name, row.condition) == ("Ada", "ok")
            _, scene = await fetch(f"{row.dashboard}api/scene?resident={passport}")
            assert scene["policy"] == "idle" and token not in json.dumps(scene)

            city.set_needs(passport, thirst=0)
            await until(lambda: packets and read_status()[0][0].needs_attention)
            assert (await otra_bot("status")).returncode == 1
            assert packets[0]["cta"][0]["action"] == f"{row.dashboard}#{passport}"

            city.set_needs(passport, health=0)
            assert await asyncio.wait_for(bot.wait(), 60) == 3
        finally:
            if bot.returncode is None:
                bot.kill()
    assert (packets[0]["intent"], packets[-1]["intent"]) == ("resident.health_low", "resident.death")
    assert read_status() == ([], [])
