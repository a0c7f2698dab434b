"""One top-score file, shared by every game that finishes.

The ranking is replaced by one write in place, under a lock. A rename would need a writable
directory and would change the owner, and a shared host can allow neither. 240 bytes lie in
one disk sector, so a kill leaves the old ranking or the new one.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO

from yahtz.files.places import account_directory
from yahtz.files.safe import (
    Notify,
    create_whole,
    lock,
    make_parent,
    open_regular,
    sync_directory,
    unused_bad_name,
    write_all,
)
from yahtz.language import _
from yahtz.store.scores.entries import SIZE, Entry, NotATopTen, pack, unpack
from yahtz.user import User

LOCK_TIMEOUT = 10.0


def read_entries(path: str) -> list[Entry]:
    """Return the ranking in a file, changing nothing. A missing file is an empty top ten."""
    try:
        with open_regular(path) as file:
            lock(file, 1.0)
            return unpack(file.read(SIZE + 1))
    except FileNotFoundError:
        return []


class ScoreFile:
    """A locked top-score file and its ranking. Contents in another layout are set aside."""

    def __init__(self, path: str, file: FileIO, user: User, notify: Notify) -> None:
        self._file = file
        self._stored = file.read(SIZE + 1)
        try:
            self.ranking = unpack(self._stored)
        except NotATopTen:
            kept = _keep_copy(path, file, user)
            self.write([])
            file.truncate(SIZE)
            message = _("{path} was not a top-score table. It is kept as {kept}.")
            notify(message.format(path=path, kept=kept))

    def write(self, ranking: list[Entry]) -> None:
        """Store a ranking. If that fails, put the old one back and raise OSError."""
        data = pack(ranking)
        try:
            self._overwrite(data)
        except OSError:
            # Whatever part could be written can be written back.
            with suppress(OSError):
                self._overwrite(self._stored)
            raise
        self.ranking, self._stored = ranking, data

    def _overwrite(self, data: bytes) -> None:
        self._file.seek(0)
        write_all(self._file, data)
        os.fsync(self._file.fileno())


@contextmanager
def locked_file(path: str, user: User, notify: Notify) -> Iterator[ScoreFile]:
    """Open and lock a top-score file, creating it if it is missing."""
    if not os.path.exists(path):
        if os.path.dirname(path) == account_directory():
            make_parent(path)
        create_whole(os.path.realpath(path), pack([]))
    with open_regular(path, "r+") as file:
        if not lock(file, LOCK_TIMEOUT):
            raise OSError(errno.EBUSY, "Locked by another program")
        yield ScoreFile(path, file, user, notify)


def _keep_copy(path: str, file: FileIO, user: User) -> str:
    """Copy a file beside itself, or else into the data directory, and return the new path."""
    try:
        return _copy_to_free_name(file, path)
    except OSError:
        own = user.path(os.path.basename(path))
        make_parent(own)
        return _copy_to_free_name(file, own)


def _copy_to_free_name(file: FileIO, stem: str) -> str:
    """Copy an open file to a name such as STEM.bad, and return that name."""
    name = unused_bad_name(stem)
    file.seek(0)
    with FileIO(name, "x") as copy:
        try:
            while block := file.read(1 << 20):
                write_all(copy, block)
            os.fsync(copy.fileno())
            sync_directory(name)
        except OSError:
            os.unlink(name)
            raise
    return name
