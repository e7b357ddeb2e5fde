import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from bot import io_thread
from bot.runtime.memory_store import MemoryStore
from bot.testing import building, state
from relay_client.citymap import parse_map
from tests.plugins.support import otra_bot
from tests.support import ROOT, wait_until

CITY, OTHER = "http://127.0.0.1:3456", "http://127.0.0.1:9999"


def teach(driver):
    driver.frame(visible=[building("shop")])
    driver.supervisor.close()


def remembers(driver, **me):
    driver.frame(**me)
    return "shop" in driver.supervisor.mind.now.atlas.places


def store_file():
    return MemoryStore("OC-1", "me", None, print).path


@pytest.mark.parametrize(
    ("first", "second", "carries_over"),
    [(CITY, "ws://localhost:3456/ws", True), (CITY, None, True), (None, CITY, True), (CITY, OTHER, False)],
)
def test_memory_belongs_to_one_city_however_the_resident_reaches_it(drive, first, second, carries_over):
    teach(drive(server=first))
    assert remembers(drive(server=second)) == carries_over


def test_what_it_learns_beside_a_relay_stays_with_that_city(drive):
    (first := drive(server=CITY)).frame()
    first.supervisor.close()
    teach(drive())
    assert not remembers(drive(server=OTHER))
    assert remembers(drive(server=CITY))


def test_another_resident_with_the_same_passport_starts_afresh_even_in_mid_run(drive):
    driver = drive()
    driver.frame(visible=[building("shop")])
    assert not remembers(driver, id="somebody else")
    io_thread.settle()
    assert remembers(driver)


def test_a_map_that_comes_before_the_first_frame_joins_the_stored_memory(drive):
    driver = drive()
    driver.frame()
    driver.supervisor.mind.now.notes["kept"] = 1
    driver.supervisor.close()
    hall = {"id": "h", "type": "hall", "tileX": 1, "tileY": 1, "widthTiles": 2, "heightTiles": 2}
    driver = drive()
    driver.send(
        parse_map({"width": 9, "height": 9, "buildings": [hall | {"doors": [{"tileX": 1, "tileY": 2}]}]})
    )
    driver.frame()
    assert (driver.supervisor.mind.now.notes, "h" in driver.supervisor.mind.now.atlas.places) == (
        {"kept": 1},
        True,
    )


def change(statement):
    with closing(sqlite3.connect(store_file())) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: store_file().write_bytes(b"not a database" * 100),
        lambda: store_file().write_bytes(store_file().read_bytes()[:5000]),
        lambda: change("UPDATE memory SET checkpoint = x'0011'"),
        lambda: change("DROP TABLE memory"),
    ],
)
def test_a_damaged_store_is_set_aside_whole_and_a_new_one_begun(drive, damage):
    teach(drive())
    damage()
    damaged, driver = store_file().read_bytes(), drive()
    assert not remembers(driver)
    assert "set aside" in driver.told("memory")[0]
    assert [path.read_bytes() for path in store_file().parent.glob("*.damaged-*")] == [damaged]
    teach(driver)
    assert remembers(drive())


def test_a_store_from_a_later_release_is_left_untouched(drive):
    teach(drive())
    change("PRAGMA user_version = 99")
    before, driver = store_file().read_bytes(), drive()
    teach(driver)
    assert "later release" in driver.told("memory")[0]
    assert store_file().read_bytes() == before


def test_a_disk_that_refuses_is_reported_and_saving_resumes(drive, home, monkeypatch):
    monkeypatch.setattr("bot.runtime.supervisor._FIRST_SAVE_AFTER", 0)
    (home / "data").write_text("in the way")
    driver = drive()
    assert "Cannot save memory" in driver.until_told("memory")
    (home / "data").unlink()
    wait_until(lambda: driver.frame() and store_file().exists())
    assert len(driver.told("memory")) == 1


def test_a_stalled_disk_holds_up_no_frame(drive, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.runtime.supervisor._FIRST_SAVE_AFTER", 0)
    driver, freed = drive(record_to=tmp_path / "r.jsonl"), threading.Event()
    stall = io_thread.later(freed.wait, 60)
    assert all(driver.frame().ranking for _ in range(20))
    assert not stall.done()
    freed.set()


def test_a_dry_run_stores_nothing(drive):
    teach(drive(remembers=False))
    assert not store_file().exists()


LIVES_UNTIL_KILLED = """
from tests.plugins.support import *
from bot.testing import building
import bot.runtime.supervisor, sys, pathlib
bot.runtime.supervisor._FIRST_SAVE_AFTER = 0
driver = Driver(record_to=pathlib.Path(sys.argv[1]))
while True:
    driver.frame(visible=[building("shop")])
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", ["r.jsonl", "r.jsonl.gz"])
def test_memory_and_recording_survive_kill_9_in_the_middle_of_writing(drive, tmp_path, name):
    file = tmp_path / name
    child = subprocess.Popen([sys.executable, "-c", LIVES_UNTIL_KILLED, file], cwd=ROOT)
    try:
        wait_until(lambda: store_file().exists() and store_file().stat().st_size, 60)
        size = file.stat().st_size
        wait_until(lambda: file.stat().st_size > size + 20_000, 60)
    finally:
        child.kill()
        child.wait()
    driver = drive()
    driver.send(state())
    assert ("shop" in driver.supervisor.mind.now.atlas.places, driver.told("memory")) == (True, [])
    assert otra_bot("replay", file, "--check").exit_code == 0


async def test_a_timer_saves_the_memory_and_a_frame_never_does(drive, monkeypatch):
    monkeypatch.setattr("bot.runtime.supervisor._FIRST_SAVE_AFTER", 0)
    monkeypatch.setattr("bot.runtime.supervisor._SAVE_TIMER_SECONDS", (0.01, 0.01))
    supervisor = drive().supervisor
    for second in range(3):
        supervisor.step(state(), second)
    io_thread.settle()
    assert not store_file().exists()
    await asyncio.to_thread(wait_until, store_file().exists)
