"""Faults in the state, events and action files."""

import errno
import json
import os
import shutil
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relay_client.transport.actionfile import ActionReader, ActionWriter
from relay_client.transport.eventsfile import MAX_FILE_BYTES, EventsTail, append_event
from relay_client.transport.lock import Lock
from relay_client.transport.statefile import StateReader, Watcher
from tests.live.fakes import event, frame, running, until

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can make another user's file")


class Seen(list):
    def __init__(self):
        super().__init__()
        self.notices = []

    def notify(self, kind, text):
        self.notices.append(f"{kind}: {text}")

    @property
    def ticks(self):
        return [state.tick for state in self]

    @property
    def names(self):
        return [message.event for message in self]


@pytest.fixture
def seen():
    return Seen()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared" / "file.json"


def watching(path, seen):
    return running(Watcher(StateReader(path, seen.append, seen.notify), seen.notify).run(lambda: None))


def lines(*events):
    return "".join(json.dumps(line) + "\n" for line in events)


def append(path, text):
    with path.open("a") as file:
        file.write(text)


def backdate(path):
    os.utime(path, (time.time() - 3600,) * 2)


@pytest.mark.parametrize("through_link", [False, True])
async def test_watchdog_alone_brings_every_rewrite_even_of_the_same_content(
    path, seen, monkeypatch, through_link
):
    monkeypatch.setattr("relay_client.transport.statefile.POLL_SECONDS", 1000)
    path.write_text(json.dumps(frame(1)))
    (link := path.parent.with_name("link")).symlink_to(path.parent)
    async with watching(link / path.name if through_link else path, seen):
        for count in range(1, 5):
            await until(lambda count=count: len(seen) == count)
            later = time.time() + count / 100
            path.with_name("new").write_text(json.dumps(frame(1)))
            os.utime(path.with_name("new"), (later, later))
            path.with_name("new").replace(path)
        await until(lambda: len(seen) == 5)
        path.write_text(json.dumps(frame(22)))
        await until(lambda: seen.ticks[-1] == 22)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_text(""),
        lambda path: path.write_text('{"self": {"id"'),
        lambda path: path.write_text("[" * 900_000),
        lambda path: os.truncate(path, 2**30),
        lambda path: path.unlink(),
        lambda path: (shutil.rmtree(path.parent), path.parent.mkdir()),
    ],
    ids=["empty", "torn", "nested", "1 GB", "deleted", "directory recreated"],
)
async def test_reading_resumes_after_the_state_file_is_harmed(path, seen, harm):
    path.write_text(json.dumps(frame(1)))
    reader = StateReader(path, seen.append, seen.notify)
    async with running(Watcher(reader, seen.notify).run(lambda: None)):
        await until(lambda: seen)
        harm(path)
        reader.read()
        path.write_text(json.dumps(frame(22)))
        await until(lambda: len(seen) > 1)
    assert seen.ticks == [1, 22]


async def test_with_no_inotify_the_poll_carries_on(path, seen, monkeypatch):
    def none_left(self):
        raise OSError(errno.EMFILE, "inotify instance limit reached")

    monkeypatch.setattr("watchdog.observers.api.BaseObserver.start", none_left)
    async with watching(path, seen):
        await until(lambda: seen.notices)
        path.write_text(json.dumps(frame(1)))
        await until(lambda: seen)
    assert "Polling" in seen.notices[0]


def test_a_stale_file_is_reported_and_not_acted_on_unless_it_keeps_changing(path, seen):
    reader = StateReader(path, seen.append, seen.notify)
    for tick in (1, 22, 333):
        path.write_text(json.dumps(frame(tick)))
        backdate(path)
        reader.poll()
    assert seen.ticks == [333]
    assert "stale" in seen.notices[0]


def test_a_frame_that_stays_bad_is_reported_by_field_but_a_torn_read_is_not(path, seen):
    reader = StateReader(path, seen.append, seen.notify)
    for content in ("", json.dumps(frame(1)), json.dumps(frame(2, thirst=None))):
        assert not seen.notices
        path.write_text(content)
        reader.poll()
    reader.poll()
    assert "self.thirst" in seen.notices[0]


def planted_symlink(path, content):
    path.with_name("elsewhere").write_text(content)
    path.symlink_to(path.with_name("elsewhere"))


def planted_by_another(path, content):
    path.write_text(content)
    os.chown(path, 12345, 12345)


@pytest.mark.parametrize(
    ("plant", "words"),
    [
        (planted_symlink, "symlink"),
        (lambda path, content: os.mkfifo(path), "FIFO"),
        (lambda path, content: path.mkdir(), "not a regular file"),
        pytest.param(planted_by_another, "another user", marks=needs_root),
    ],
)
def test_a_planted_file_is_neither_obeyed_nor_written(path, seen, plant, words):
    tail = EventsTail(path, seen.append, seen.notify)
    content = lines({**frame(1), **event("death"), "type": "depart"})
    plant(path, content)
    tail.poll()
    StateReader(path, seen.append, seen.notify).read()
    assert ActionReader(path, seen.notify).take() is None
    ActionWriter(path, seen.notify).send({"type": "stop"})
    for write in (lambda: append_event(path, {}), Lock(path).acquire):
        with pytest.raises(OSError, match=words):
            write()
    assert not seen
    assert [words in notice for notice in seen.notices] == [True] * 4
    assert not path.is_file() or path.read_text() == content


@needs_root
def test_roots_file_is_trusted_by_an_ordinary_user(path, seen, monkeypatch):
    path.write_text(json.dumps(frame(1)))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    StateReader(path, seen.append, seen.notify).read()
    assert seen.ticks == [1]


def test_events_already_there_are_skipped_even_in_a_file_of_1_gb(path, seen):
    path.touch()
    os.truncate(path, 2**30)
    append(path, "\n" + lines(event("old")) + '{"event": "old and half')
    tail = EventsTail(path, seen.append, seen.notify)
    append(path, ' written"}\n' + lines(event("new")))
    tail.poll()
    assert seen.names == ["new"]


@given(st.lists(st.integers(1, 90), max_size=12), st.binary(max_size=30))
def test_events_arrive_once_and_whole_however_their_writes_are_cut(path, cuts, junk):
    path.write_bytes(b"")
    tail = EventsTail(path, (seen := Seen()).append, seen.notify)
    rest = lines(event("a")).encode() + junk + b"\n" + lines(event("b"), event("c")).encode()
    for cut in [*cuts, len(rest)]:
        with path.open("ab") as file:
            file.write(rest[:cut])
        rest = rest[cut:]
        tail.poll()
    assert seen.names == ["a", "b", "c"]


def test_events_go_on_after_truncation_even_if_the_file_has_grown_back(path, seen):
    path.write_text(lines(event("old")))
    tail = EventsTail(path, seen.append, seen.notify)
    path.write_text(lines(event("a"), event("b")))
    tail.poll()
    assert seen.names == ["a", "b"]


def test_a_rotated_or_restored_events_file_brings_nothing_old(path, seen):
    path.write_text(lines(event("old", 9e6), event("older", 9e6)))
    tail = EventsTail(path, seen.append, seen.notify)
    path.rename(path.with_name("rotated"))
    path.write_text(lines(event("ancient", 1e6), event("old", 9e6), event("new", 9e6 + 1)))
    tail.poll()
    path.write_text(lines(event("from a backup", 9e6)))
    backdate(path)
    tail.poll()
    assert seen.names == ["new"]


def test_our_events_file_stays_bounded_private_and_whole(path):
    path.write_text('{"cut short')
    append_event(path, event("first"))
    assert json.loads(path.read_text().splitlines()[1])["event"] == "first"
    os.truncate(path, 2**30)
    for _ in range(30):
        append_event(path, event("big", text="x" * 100_000))
        assert path.stat().st_size <= MAX_FILE_BYTES
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_old_or_unreadable_action_is_discarded_and_a_half_written_one_awaited(path, seen, monkeypatch):
    reader = ActionReader(path, seen.notify)
    path.write_text('{"type": "depart"}')
    backdate(path)
    assert reader.take() is None and not path.exists()
    path.write_text('{"type": ')
    assert reader.take() is None
    append(path, '"stop"}')
    assert reader.take() == {"type": "stop"}
    monkeypatch.setattr("relay_client.transport.actionfile._WRITING_SECONDS", -1)
    path.write_text("nonsense")
    assert reader.take() is reader.take() is None and not path.exists()


def test_an_action_that_waited_too_long_for_its_turn_is_dropped(path, seen, monkeypatch):
    writer = ActionWriter(path, seen.notify)
    writer.send({"request_id": "first"})
    writer.send({"request_id": "late"})
    assert json.loads(path.read_text()) == {"request_id": "first"}
    path.unlink()
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now + 3)
    writer.send({"request_id": "fresh"})
    assert json.loads(path.read_text()) == {"request_id": "fresh"}
