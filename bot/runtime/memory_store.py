"""What a resident knows, in SQLite: a file for each resident, and in it a row for each server.

Trouble is reported and never raised. A damaged file is set aside; one that is newer, or cannot be opened just
now, is left untouched for the whole run.
"""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bot import home, io_thread
from policies.engine import checkpoint as checkpoints
from policies.mind import read_checkpoint

VERSION = 1
_UNKNOWN = ""
_SCHEMA = """CREATE TABLE IF NOT EXISTS memory
    (server TEXT PRIMARY KEY, saved_at REAL NOT NULL, checkpoint BLOB NOT NULL)"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _Newer(Exception):
    pass


def server_key(server: str | None) -> str:
    """The same for every spelling of one address, and free of any token in it."""
    if not server:
        return _UNKNOWN
    address = urlsplit(server if "//" in server else f"//{server}")
    host = "localhost" if address.hostname in ("127.0.0.1", "::1") else address.hostname
    return f"{host}:{address.port or (443 if address.scheme in ('https', 'wss') else 80)}"


class MemoryStore:
    def __init__(
        self, passport: str, resident_id: str, server: str | None, report: Callable[[str], None]
    ) -> None:
        """`report` may be called from the disk's thread."""
        unique = hashlib.sha256(resident_id.encode()).hexdigest()[:16]
        self.path = home.data_dir() / "memory" / f"{passport}-{unique}.sqlite3"
        if not os.path.exists(self.path):  # The passport may have been spelled otherwise then.
            self.path = next(self.path.parent.glob(f"*-{unique}.sqlite3"), self.path)
        self._server, self._report = server_key(server), report
        self._is_off = self._is_failing = False
        self._writing: Future[None] | None = None

    def load(self) -> dict[str, Any] | None:
        """A checkpoint that a Mind can read."""
        try:
            return self._read() if self.path.exists() else None
        except _Newer:
            self._leave_alone("is from a later release. Upgrade otra-bot to use it")
        except (OSError, sqlite3.Error) as error:
            if _is_damage(error):
                self._set_aside(error)
            else:
                self._leave_alone(f"cannot be opened ({error})")
        except (ValueError, TypeError, KeyError, zlib.error) as error:
            self._set_aside(error)
        return None

    @property
    def is_busy(self) -> bool:
        return self._writing is not None and not self._writing.done()

    def save(self, checkpoint: dict[str, Any]) -> None:
        if not self._is_off:
            self._writing = io_thread.later(self._save, checkpoint)

    def _read(self) -> dict[str, Any] | None:
        with closing(sqlite3.connect(self.path, timeout=2)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise _Newer
            if version == 0:
                return None
            # Beside somebody else's relay the server is unknown, and the resident is the same one.
            row = database.execute(
                "SELECT server, checkpoint FROM memory WHERE :server IN (server, '') OR server = '' "
                "ORDER BY saved_at DESC",
                {"server": self._server},
            ).fetchone()
        if row is None:
            return None
        checkpoint: dict[str, Any] = json.loads(zlib.decompress(row[1]))
        if checkpoint["version"] > checkpoints.VERSION:
            raise _Newer
        read_checkpoint(checkpoint)
        self._server = self._server or row[0]
        return checkpoint

    def _save(self, checkpoint: dict[str, Any]) -> None:
        try:
            self._write(zlib.compress(json.dumps(checkpoint).encode(), 1))
        except (OSError, sqlite3.Error) as error:
            if _is_damage(error):
                self._set_aside(error)
            elif not self._is_failing:
                self._is_failing = True
                self._report(f"Cannot save memory in {self.path} ({error}). It lives on, and keeps trying.")
        else:
            self._is_failing = False

    def _write(self, packed: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(sqlite3.connect(self.path, timeout=2)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA user_version = {VERSION}")
            database.execute("DELETE FROM memory WHERE server IN (?, '')", (self._server,))
            database.execute("INSERT INTO memory VALUES (?, ?, ?)", (self._server, time.time(), packed))

    def _leave_alone(self, problem: str) -> None:
        self._is_off = True
        self._report(f"{self.path} {problem}. It is left untouched, and this run saves no memory.")

    def _set_aside(self, error: Exception) -> None:
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        try:
            self.path.rename(aside)
            journal = Path(f"{self.path}-journal")
            if journal.exists():
                journal.rename(f"{aside}-journal")
        except OSError as refusal:
            self._leave_alone(f"is damaged and cannot be moved ({refusal.strerror})")
        else:
            cause = str(error).partition("\n")[0]
            self._report(f"The stored memory is damaged ({cause}). It is set aside as {aside}.")


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
