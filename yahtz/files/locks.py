"""Named locks, for the things that only one running yahtz may use, such as a game.

Each name stands for one byte of an empty file. The system drops a lock when its process ends, and
says which process holds one, so nothing is written and nothing is left to clean up.
"""

import os
import struct
import sys
from contextlib import suppress
from io import FileIO

from yahtz.files.safe import LOCK_TIMEOUT, lock, make_parent, open_regular, set_lock


class Locks:
    """The locks of one run. A process must have only one, as closing any drops all its locks."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._file: FileIO | None = None
        self._names: set[str] = set()

    def take(self, name: str, timeout: float = LOCK_TIMEOUT) -> bool:
        """Take a lock, and return False if another process still has it after `timeout` seconds."""
        # A disk with no room is no reason to stop playing.
        with suppress(OSError):
            if not self._file:
                make_parent(self._path)
                self._file = open_regular(self._path, "a+")
            if not (name in self._names or lock(self._file, timeout, _offset(name))):
                return False
            self._names.add(name)
        return True

    def release(self, name: str) -> None:
        """Give up a lock, if this run holds it."""
        if self._file and name in self._names:
            self._names.remove(name)
            with suppress(OSError):
                set_lock(self._file, _offset(name), is_locked=False)

    def is_held_elsewhere(self, name: str) -> bool:
        """Return whether another process holds a lock, without waiting for it."""
        if name in self._names:
            return False
        is_free = self.take(name, timeout=0)
        self.release(name)
        return not is_free

    def holder(self, name: str) -> int:
        """Return the id of the process that holds a lock, or 0 if it is not on this machine."""
        if sys.platform == "win32" or not self._file:
            return 0
        import fcntl

        # The fields of `struct flock` are in another order on macOS and the BSDs.
        if sys.platform in ("linux", "android"):
            layout, wanted, pid_field = "hhqqi4x", (fcntl.F_WRLCK, 0, _offset(name), 1, 0), 4
        else:
            layout, wanted, pid_field = "qqihh8x", (_offset(name), 1, 0, fcntl.F_WRLCK, 0), 2
        found = fcntl.fcntl(self._file, fcntl.F_GETLK, struct.pack(layout, *wanted))
        process = int(struct.unpack(layout, found)[pid_field])
        # SMB does not learn who holds a lock, and leaves the asker's own id in its answer.
        return process if process > 0 and process != os.getpid() else 0

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._names = None, set()


def _offset(name: str) -> int:
    """Return a name's byte: the name as a number, modulo a prime that fits a 32-bit offset."""
    return int.from_bytes(name.encode(errors="replace"), "big") % 2_147_483_629
