"""A lock on an open file. The system drops it when the file closes or the process dies."""

import errno
import os
import sys
import time
from io import FileIO


def lock(file: FileIO, patience: float) -> bool:
    """Waits at most `patience` seconds, since a stopped process may hold on for ever.

    A file open only for reading gets a shared lock, as NFS allows it no other. While a file is
    locked, read it through this same object, as SMB refuses any other.
    """
    deadline = time.monotonic() + patience
    while True:
        try:
            _lock_or_raise(file.fileno(), file.writable())
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                # This file system has no locks, which is no reason to stop playing.
                return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.005)
        else:
            return True


def _lock_or_raise(descriptor: int, exclusive: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        # Locks there keep readers out, so take a byte far past any contents.
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, 1 << 30, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)
    else:
        import fcntl

        fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
