import json
import os
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner
from structlog.testing import capture_logs

from bot.commands.status import command
from bot.dashboard import watching
from bot.dashboard.status import read_status
from bot.health import HealthBoard
from bot.home import run_dir
from tests.dashboard.rig import Life, until


def status(*arguments):
    return CliRunner().invoke(command, arguments)


def leave_report(pid, age=0, version=1):
    roster = HealthBoard()
    Life([roster]).frame()
    rows = [roster.residents["OC-1"].summary()]
    report = {"version": version, "pid": pid, "written_at": time.time() - age, "dashboard": None}
    run_dir().mkdir(parents=True, exist_ok=True)
    path = run_dir() / f"status-{pid}-left.json"
    path.write_text(json.dumps(report | {"residents": rows}))
    return path


@pytest.fixture
def ended_pid():
    with subprocess.Popen(["true"]) as process:
        pass
    return process.pid


def test_with_nobody_running_it_says_so():
    assert status().exit_code == 0 and "No resident is running. `otra-bot report`" in status().output
    assert json.loads(status("--json").stdout) == {"ok": True, "residents": []}


async def test_a_well_resident_is_listed_until_its_process_stops():
    async with watching(None) as view:
        Life(view.observers).frame(thirst=77, wallet=12)
        await until(lambda: read_status()[0])
        (row,) = json.loads(status("--json").stdout)["residents"]
        assert (row["passport"], row["condition"], row["needs"]["thirst"], row["wallet"]) == (
            "OC-1",
            "ok",
            77,
            12,
        )
        assert status().exit_code == 0
    assert list(run_dir().iterdir()) == []


async def test_one_in_danger_comes_first_and_makes_it_exit_1():
    async with watching(None) as view:
        Life(view.observers).frame()
        Life(view.observers, "OC-2", "[/]\x1b[2JBo").frame(thirst=0, health=64)
        await until(lambda: read_status()[0])
        result = status()
    lines = result.output.splitlines()
    assert result.exit_code == 1
    assert "OC-2" in lines[1] and "danger" in lines[1] and "\x1b" not in result.output
    assert lines[2] == "  ! Health is 64 and falling, with thirst at zero."


async def test_in_a_famine_whoever_has_least_time_comes_first():
    async with watching(None) as view:
        for number, health in enumerate((60, 92, 6, 1)):
            Life(view.observers, f"OC-{number}", f"N{number}").frame(thirst=0, hunger=0, health=health)
        await until(lambda: read_status()[0])
        rows, table = json.loads(status("--json").stdout)["residents"], status().output
    assert [row["needs"]["health"] for row in rows] == [1, 6, 60, 92]
    assert " 5 min " in table.splitlines()[1]


def test_a_process_that_stopped_reporting_is_unheard_from():
    leave_report(os.getpid(), age=60)
    assert status().exit_code == 1
    assert "stopped reporting" in status().output


async def test_a_killed_process_is_unheard_from_until_its_resident_runs_again(ended_pid):
    path = leave_report(ended_pid)
    assert status().exit_code == 1
    assert "killed or crashed" in status().output
    async with watching(None) as view:
        Life(view.observers).frame()
        await until(lambda: not path.exists())
        assert status().exit_code == 0


def test_a_process_killed_days_ago_is_forgotten(ended_pid):
    leave_report(ended_pid, age=3 * 86400)
    assert status().exit_code == 0


async def test_a_newer_or_broken_file_is_named_and_left_untouched(ended_pid):
    newer = leave_report(ended_pid, version=2)
    (run_dir() / "status-1-cut.json").write_text('{"version": 1, "pi')
    async with watching(None) as view:
        Life(view.observers).frame()
        await until(lambda: read_status()[0])
        result = status()
    assert result.exit_code == 1
    assert "newer otra-bot" in result.stderr and "status-1-cut.json" in result.stderr
    assert "Robin" in result.stdout and newer.exists()


async def test_it_reports_once_a_broken_disk_has_mended(home):
    (home / "run").write_text("in the way")
    async with watching(None) as view:
        Life(view.observers).frame()
        with capture_logs() as logs:
            await until(lambda: any("cannot be kept informed" in line["event"] for line in logs))
        (home / "run").unlink()
        Life(view.observers, "OC-2").frame()
        assert len(await until(lambda: read_status()[0])) == 2


def test_without_a_dashboard_or_a_channel_nothing_heavy_is_imported():
    program = """
import asyncio, sys, bot.alerts.channels, bot.dashboard
async def main():
    async with bot.dashboard.watching(None), bot.alerts.channels.alerting(bot.alerts.AlertSettings()):
        print(*sorted({"aiohttp", "apprise", "async_upnp_client", "bot.dashboard.status"} & set(sys.modules)))
asyncio.run(main())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "bot.dashboard.status\n"
