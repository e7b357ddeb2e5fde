"""The bridge's files, in a directory that anybody on the machine may write to.

Only a regular file that is ours or root's is read, and only our own is written. No symlink is followed
and no FIFO waited on.
"""

import errno
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from relay_client.atomic import write_atomically
from relay_client.decoding import MAX_RAW_BYTES

STALE_SECONDS = 5.0
POLL_SECONDS = 0.25
Signature = tuple[int, int, int]


class UnsafeFile(OSError):
    def __init__(self, path: Path, what: str) -> None:
        cure = "Remove it, or choose a private --state-dir"
        super().__init__(errno.EPERM, f"{path} is {what}, so it is not used. {cure}")


@dataclass(frozen=True)
class BridgeFiles:
    state: Path
    events: Path
    action: Path
    lock: Path

    @classmethod
    def of(cls, passport: str, directory: Path) -> "BridgeFiles":
        return cls(
            state=directory / f"otra-state-{passport}.json",
            events=directory / f"otra-events-{passport}.jsonl",
            action=directory / f"otra-action-{passport}.json",
            lock=directory / f"otra-relay-{passport}.lock",
        )


def signature(status: os.stat_result) -> Signature:
    """Differs after a rewrite, even of the same content."""
    return status.st_ino, status.st_mtime_ns, status.st_size


def _vouch(path: Path, status: os.stat_result) -> os.stat_result:
    if stat.S_ISLNK(status.st_mode):
        raise UnsafeFile(path, "a symlink")
    if not stat.S_ISREG(status.st_mode):
        raise UnsafeFile(path, "a FIFO" if stat.S_ISFIFO(status.st_mode) else "not a regular file")
    if status.st_uid not in (os.geteuid(), 0):
        raise UnsafeFile(path, f"owned by another user (uid {status.st_uid})")
    return status


def look(path: Path) -> os.stat_result | None:
    """The status of a file that can be trusted, or None when there is none. Raises UnsafeFile."""
    try:
        return _vouch(path, os.lstat(path))
    except FileNotFoundError:
        return None


def open_trusted(path: Path, flags: int = os.O_RDONLY) -> tuple[int, os.stat_result]:
    try:
        descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)
    except OSError:
        look(path)  # Its complaint is clearer than the kernel's.
        raise
    try:
        status = _vouch(path, os.fstat(descriptor))
        if flags & (os.O_WRONLY | os.O_RDWR):
            if status.st_nlink > 1:
                raise UnsafeFile(path, "a hard link to another file")
            if status.st_mode & 0o077:
                os.fchmod(descriptor, 0o600)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor, status


def read_trusted(path: Path) -> tuple[bytes, os.stat_result]:
    """Reads one byte past the limit on a message at most, which is enough for `decode` to refuse it."""
    descriptor, status = open_trusted(path)
    try:
        return os.read(descriptor, min(status.st_size, MAX_RAW_BYTES + 1)), status
    finally:
        os.close(descriptor)


def publish(path: Path, content: bytes, *, replace: bool) -> Signature:
    """The file appears whole, with mode 0600. Without `replace`, one that is there is a FileExistsError."""
    return signature(write_atomically(path, content, replace=replace, sync=False))


def trouble_with(path: Path, error: OSError) -> str:
    if isinstance(error, UnsafeFile):
        return f"{error.strerror}."
    return f"Cannot use {path}: {error.strerror}."
