import asyncio
import os
import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from bot.history import store
from bot.history.entries import Group
from bot.history.store import history_path
from practice_city.served import serve
from tests.dashboard.rig import said, until
from tests.history.rig import Run, events, report
from tests.support import OTRA_BOT


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


async def test_a_flood_of_talk_pushes_out_old_talk_and_nothing_else(monkeypatch):
    monkeypatch.setitem(store.MOST_BYTES, Group.TALK, 20_000)
    run = Run(0)
    life = run.life()
    life.frame()
    life.event("arrested", officer_name="Kay")
    for batch in range(20):
        life.frame(*(said("Ada", f"{batch} {line} {'blah ' * 40}") for line in range(200)))
        await run.history.save()
    await run.history.close()
    assert history_path().stat().st_size < 200_000
    assert events(kind="arrest") == ["Was arrested by Kay."]
    assert 50 < len(events(kind="speech")) < 100 and "19 199" in events()[-1]


async def test_the_longest_lines_take_little_more_room_than_they_are_counted_for(monkeypatch):
    monkeypatch.setitem(store.MOST_BYTES, Group.TALK, 400_000)
    run = Run(0)
    run.life().frame(*[said("語" * 50, "語" * 400)] * 350)
    await run.history.close()
    assert 400_000 < history_path().stat().st_size < 700_000


async def test_what_a_full_disk_refuses_is_written_when_there_is_room(capsys):
    run = Run(0)
    life = run.life()
    life.frame(said("Ada", "Before."))
    await run.history.save()
    with full_disk():
        life.frame(said("Ada", "During."))
        await run.history.save()
        problem, readable = run.history.problem, events(kind="speech")
    assert "cannot be saved" in problem and len(readable) == 1
    await run.history.close()
    assert len(events(kind="speech")) == 2 and not run.history.problem
    with full_disk():
        readable = events(kind="speech")
    assert len(readable) == 2


async def test_frames_go_on_while_another_process_holds_the_file():
    run = Run(0)
    life = run.life()
    life.frame()
    await run.history.save()
    with closing(sqlite3.connect(history_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        saving = asyncio.create_task(run.history.save())
        await asyncio.sleep(0.05)
        life.frame(said("Ada", "Meanwhile."))
        assert not saving.done()
    await run.history.close()
    assert len(events(kind="speech")) == 1


async def test_a_damaged_file_is_set_aside_and_a_later_releases_left_alone():
    history_path().parent.mkdir()
    history_path().write_bytes(b"rubbish" * 1000)
    assert report().exit_code == 1
    run = Run(0)
    run.life().frame()
    await run.history.save()
    await run.history.close()
    assert events() and len(list(history_path().parent.glob("*.damaged-*"))) == 1

    with closing(sqlite3.connect(history_path())) as database:
        database.execute("PRAGMA user_version = 99")
    before, run = history_path().read_bytes(), Run(0)
    run.life().frame()
    await run.history.close()
    assert history_path().read_bytes() == before
    assert "later release" in run.history.problem and "later release" in report().output


async def test_a_resident_unheard_from_for_a_year_is_forgotten():
    for run, name in ((Run(store.FORGOTTEN_AFTER + 60), "Old"), (Run(0), "New")):
        run.life(f"OC-{name}", name).frame()
        await run.history.close()
    assert report("--passport", "OC-Old").exit_code == 2


@pytest.mark.slow
async def test_a_killed_bot_leaves_its_history(tmp_path, monkeypatch):
    async with serve() as city:
        passport, token = city.register("Ada Tester")
        arguments = ["--passport", passport, "--server", city.url, "--state-dir", str(tmp_path)]
        bot = await asyncio.create_subprocess_exec(
            *OTRA_BOT, *arguments, env=os.environ | {"OTRA_TOKEN": token}
        )
        try:
            await until(lambda: "Ada is alive" in report().output, 60)
            city.set_needs(passport, thirst=0)
            await until(lambda: events(kind="alert"))
        finally:
            bot.kill()
            await bot.wait()
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    assert "thirst at zero" in events(kind="alert")[0]
    assert events(kind="outage") == ["Has been offline for 10 min; the bot ended without warning."]
