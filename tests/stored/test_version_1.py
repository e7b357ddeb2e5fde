"""v1/ holds what a release stored. It must open whole for ever, so never edit it or make it again."""

import gzip
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from bot import credentials
from bot.fleet import roster
from bot.runtime.memory_store import MemoryStore
from bot.startup import Startup
from bot.testing import replay
from policies import survivor
from policies.mind import Mind
from practice_city.served import saves
from relay_client.transport.address import Server

CITY = Server.parse("127.0.0.1:34561")
PASSPORT, RESIDENT_ID = "OC-0000003", "79bd3ba7-3909-4c70-a388-9a8c93b139ee"


@pytest.fixture
def home(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1")
    monkeypatch.setenv("OTRA_BOT_HOME", str(copy))
    return copy


def lost(stored, kept, path=""):
    """Where a stored value is missing or changed. Keys may have been added."""
    if isinstance(stored, dict) and isinstance(kept, dict):
        return [place for key in stored for place in lost(stored[key], kept.get(key, ...), f"{path}.{key}")]
    if isinstance(stored, list) and isinstance(kept, list) and len(stored) == len(kept):
        return [place for pair in zip(stored, kept, strict=True) for place in lost(*pair, f"{path}[]")]
    return [] if stored == pytest.approx(kept) else [path]


def test_credentials_open(home):
    assert credentials.stored(PASSPORT, CITY) == [credentials.Credential(PASSPORT, CITY, "stand-in", "Ada")]


def test_a_fleets_roll_opens(home):
    with roster.open_roster(CITY, Startup()) as roll:
        assert (roll.slots, roll.registered) == ({"#1": (PASSPORT, None), "#2": ("OC-0000004", None)}, 2)


def test_memory_opens_whole(home):
    store = MemoryStore(PASSPORT, RESIDENT_ID, CITY.url, pytest.fail)
    with closing(sqlite3.connect(store.path)) as database:
        stored = json.loads(zlib.decompress(database.execute("SELECT checkpoint FROM memory").fetchone()[0]))
    mind = Mind(survivor, checkpoint=store.load())
    assert mind.now.memory.name == "Ada"
    assert lost(stored["memory"], mind.saved()["memory"]) == []


def test_a_recording_opens_whole(home):
    rows = map(json.loads, gzip.decompress((home / "life.jsonl.gz").read_bytes()).splitlines())
    inputs = sum("in" in row for row in rows)
    assert len(list(replay(home / "life.jsonl.gz"))) == inputs > 50


def test_a_saved_city_opens_whole(home):
    stored = json.loads((home / "city.json").read_text())
    assert lost(stored, json.loads(saves.snapshot(*saves.restore(home / "city.json")))) == []
