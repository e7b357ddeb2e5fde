"""The one way to write a file that must appear whole or not at all."""

import contextlib
import errno
import os
from pathlib import Path


def write_atomically(
    path: Path, content: bytes, *, replace: bool = True, sync: bool = True
) -> os.stat_result:
    """Writes with mode 0600, following no symlink, and returns the new file's status.

    Without `replace`, a file that is there is a FileExistsError. Without `sync` it is quick, but a power cut
    may leave the file empty.
    """
    # One fixed name, so that being killed mid-write leaves no growing litter.
    draft = f"{path}.part"
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    try:
        descriptor = os.open(draft, flags, 0o600)
    except FileExistsError:
        os.unlink(draft)
        descriptor = os.open(draft, flags, 0o600)
    try:
        if os.write(descriptor, content) < len(content):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if sync:
            os.fsync(descriptor)
        (os.replace if replace else os.link)(draft, path)
        return os.fstat(descriptor)
    finally:
        os.close(descriptor)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
