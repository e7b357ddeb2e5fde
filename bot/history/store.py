"""The history in SQLite: one file for every resident of a home, which several processes may write."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from bot import home
from bot.history.entries import Entry, Group
from bot.plain_words import duration

VERSION = 1
MOST_BYTES = {
    Group.NEEDS: 2_800_000,
    Group.TALK: 9_000_000,
    Group.EVENTS: 2_500_000,
    Group.ROUTINE: 200_000,
    Group.LIKES: 20_000,
}
"""For each resident. The oldest entries make room."""
MOST_PEOPLE = 2000
FORGOTTEN_AFTER = 365 * 86400
SHORTEST_OUTAGE = 10.0

# With smaller pages the longest entries would spill into a page each, and treble the file.
_SETTINGS = """PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
PRAGMA wal_autocheckpoint = 128; PRAGMA journal_size_limit = 1000000;"""
_SIZE = "32 + length(CAST({0}.text || {0}.person || {0}.name AS BLOB))"
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS residents (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL,
    passport TEXT, name TEXT, heard_at REAL, running_at REAL, wallet REAL, job TEXT);
CREATE TABLE IF NOT EXISTS entries (resident INTEGER, grp INTEGER, microseconds INTEGER,
    kind TEXT, text TEXT, person TEXT, name TEXT, amount NUMERIC,
    PRIMARY KEY (resident, grp, microseconds)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS people (resident INTEGER, person TEXT, talked_at REAL,
    PRIMARY KEY (resident, person)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sizes (resident INTEGER, grp INTEGER, bytes INTEGER,
    PRIMARY KEY (resident, grp)) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON entries BEGIN
    INSERT INTO sizes VALUES (new.resident, new.grp, {_SIZE.format("new")})
    ON CONFLICT (resident, grp) DO UPDATE SET bytes = bytes + excluded.bytes; END;
CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON entries BEGIN
    UPDATE sizes SET bytes = bytes - ({_SIZE.format("old")})
    WHERE resident = old.resident AND grp = old.grp; END;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class FromLaterRelease(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("it is from a later release; upgrade otra-bot to use it")


class Resident(NamedTuple):
    id: str
    passport: str
    name: str
    heard_at: float
    """Its last frame."""
    running_at: float
    """When its bot was last known to run."""
    wallet: float
    job: str


class Update(NamedTuple):
    resident: Resident
    """With no id, it is whoever last had the passport, and only the entries count."""
    entries: list[Entry]
    start: tuple[float, float] | None = None
    """In a run's first update: when the run began, and when its first frame came."""


def history_path() -> Path:
    return home.data_dir() / "history.sqlite3"


class Store:
    """Raises sqlite3.Error and OSError."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._is_bounded = database, True
        self.unwritten: Sequence[Update] = ()
        """What the disk has refused so far, which is read as if it were stored."""
        try:
            self._version = database.execute("PRAGMA user_version").fetchone()[0]
            if self._version > VERSION:
                raise FromLaterRelease
        except sqlite3.Error:
            database.close()
            raise

    @classmethod
    def for_writing(cls, path: Path | None) -> Self:
        """With no path it is kept in memory, and whole."""
        if path:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        store = cls(sqlite3.connect(path or ":memory:", timeout=2))
        try:
            store._database.executescript(_SETTINGS)
            if store._version == 0:
                store._database.executescript(_SCHEMA)
                store._version = VERSION
            store._is_bounded = path is not None
            if path:
                store._forget_residents(time.time() - FORGOTTEN_AFTER)
        except sqlite3.Error:
            store.close()
            raise
        return store

    @classmethod
    def for_reading(cls, path: Path) -> Self:
        address = path.absolute().as_uri()
        try:
            return cls(sqlite3.connect(f"{address}?mode=ro", uri=True, timeout=5))
        except sqlite3.OperationalError:
            # Even a reader makes a file beside the database, which a full or read-only disk refuses.
            return cls(sqlite3.connect(f"{address}?immutable=1", uri=True))

    def close(self) -> None:
        self._database.close()

    def residents(self) -> list[Resident]:
        """The last heard from comes first."""
        query = f"SELECT {', '.join(Resident._fields)} FROM residents"
        known = {row[0]: Resident(*row) for row in self._database.execute(query)} if self._version else {}
        known |= {update.resident.id: update.resident for update in self.unwritten if update.resident.id}
        return sorted(known.values(), key=lambda resident: -resident.heard_at)

    def entries(
        self,
        resident_id: str,
        group: Group,
        since: float = -1e12,
        until: float = 1e12,
        most: int | None = None,
        holding: str = "",
    ) -> list[Entry]:
        """The newest `most` with every word of `holding`, oldest first."""
        rows = self._database.execute(
            "SELECT microseconds / 1e6, kind, text, person, name, amount FROM entries "
            "WHERE resident = (SELECT number FROM residents WHERE id = ?) AND grp = ? "
            "AND microseconds BETWEEN ? AND ? ORDER BY microseconds DESC",
            (resident_id, group, round(since * 1e6), round(until * 1e6)),
        )
        waiting = [
            entry
            for update in self.unwritten
            if update.resident.id == resident_id
            for entry in update.entries
            if entry.group is group and since <= entry.time <= until
        ]
        with closing(rows):
            entries: Iterable[Entry] = chain(reversed(waiting), map(Entry._make, rows))
            if words := holding.casefold().split():
                entries = (
                    it for it in entries if all(word in f"{it.name} {it.text}".casefold() for word in words)
                )
            return list(islice(entries, most))[::-1]

    def write(self, updates: Iterable[Update]) -> None:
        """All or nothing."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            for resident, entries, start in updates:
                opening = self._opening(resident, *start) if start else []
                if (number := self._number(resident)) is not None:
                    for entry in (*opening, *entries):
                        self._add(number, entry)
                    for group in {entry.group for entry in entries if self._is_bounded}:
                        self._make_room(number, group)

    def _one(self, query: str, *values: object) -> Any:
        rows = self._database.execute(query, values).fetchall()
        return rows[0] if rows else None

    def _number(self, resident: Resident) -> int | None:
        if resident.id:
            changes = ", ".join(f"{field} = excluded.{field}" for field in Resident._fields[1:])
            self._database.execute(
                "INSERT INTO residents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) "
                f"ON CONFLICT (id) DO UPDATE SET {changes}",
                resident,
            )
            row = self._one("SELECT number FROM residents WHERE id = ?", resident.id)
        else:
            query = "SELECT number FROM residents WHERE passport = ? ORDER BY heard_at DESC"
            row = self._one(query, resident.passport)
        return row[0] if row else None

    def _opening(self, resident: Resident, started_at: float, first_frame_at: float) -> list[Entry]:
        before = self._one("SELECT heard_at, running_at FROM residents WHERE id = ?", resident.id)
        if before is None:
            return [Entry(first_frame_at, "arrived", "Came under the bot's care.")]
        away, stopped = first_frame_at - before[0], max(0.0, started_at - before[1])
        if away < SHORTEST_OUTAGE:
            return []
        share = "" if away - stopped < 60 else f" for {duration(stopped)} of that"
        text = f"Came back after {duration(away)} offline; the bot was not running{share}."
        return [Entry(first_frame_at, "outage", text, amount=away)]

    def _add(self, number: int, entry: Entry) -> None:
        if entry.group is Group.TALK and entry.person:
            self._meet(number, entry)
        microseconds = round(entry.time * 1e6)
        insert = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        while not self._database.execute(insert, (number, entry.group, microseconds, *entry[1:])).rowcount:
            microseconds += 1

    def _meet(self, number: int, line: Entry) -> None:
        talked = "UPDATE people SET talked_at = ? WHERE resident = ? AND person = ?"
        if self._database.execute(talked, (line.time, number, line.person)).rowcount:
            return
        self._database.execute("INSERT INTO people VALUES (?, ?, ?)", (number, line.person, line.time))
        self._database.execute(
            "DELETE FROM people WHERE resident = :number AND person IN (SELECT person FROM people "
            "WHERE resident = :number ORDER BY talked_at DESC LIMIT -1 OFFSET :most)",
            {"number": number, "most": MOST_PEOPLE},
        )
        self._add(number, line._replace(kind="met", text=f"Met {line.name or 'somebody'}."))
        self._make_room(number, Group.EVENTS)

    def _make_room(self, number: int, group: Group) -> None:
        own = f"resident = {number} AND grp = {group.value}"
        while self._one(f"SELECT 1 FROM sizes WHERE {own} AND bytes > ?", MOST_BYTES[group]):
            oldest = f"SELECT microseconds FROM entries WHERE {own} ORDER BY microseconds LIMIT 20"
            removal = f"DELETE FROM entries WHERE {own} AND microseconds IN ({oldest})"
            if not self._database.execute(removal).rowcount:
                return

    def _forget_residents(self, unheard_since: float) -> None:
        with self._database:
            old = "SELECT number FROM residents WHERE heard_at < ?"
            for table in ("entries", "people", "sizes"):
                self._database.execute(f"DELETE FROM {table} WHERE resident IN ({old})", (unheard_since,))
            self._database.execute(f"DELETE FROM residents WHERE number IN ({old})", (unheard_since,))
