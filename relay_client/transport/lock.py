"""An exclusive flock, as the stock relay takes it. The kernel frees it however its holder ends."""

import contextlib
import fcntl
import os
from pathlib import Path

from relay_client.text import harmless
from relay_client.transport.files import look, open_trusted, read_trusted


class Lock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """False when somebody else has it. Calling it again restores a lock whose file was deleted."""
        if self._descriptor is not None:
            status = look(self.path)
            if status and os.path.samestat(status, os.fstat(self._descriptor)):
                return True
            self.release()
        try:
            descriptor, _ = open_trusted(self.path, os.O_RDWR | os.O_CREAT)
        except PermissionError:
            descriptor, _ = open_trusted(self.path)  # Left by root's relay; reading is enough to lock it.
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            if isinstance(error, BlockingIOError):
                return False
            raise
        self._descriptor = descriptor
        with contextlib.suppress(OSError):
            os.ftruncate(descriptor, 0)
            os.write(descriptor, b"%d\n" % os.getpid())
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def held_by_another(self) -> bool:
        """A file that cannot be trusted holds nothing."""
        if self._descriptor is not None:
            return False
        try:
            descriptor, _ = open_trusted(self.path)
        except OSError:
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        finally:
            os.close(descriptor)
        return False

    def holder(self) -> str:
        try:
            pid = harmless(read_trusted(self.path)[0][:20].decode(errors="replace").strip())
        except OSError:
            pid = ""
        return f"process {pid}" if pid.isdigit() else "an unnamed process"
