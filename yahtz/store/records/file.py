"""A record's file while its game is live: locked, and only ever added to."""

import errno
import os
from contextlib import suppress
from io import FileIO

from yahtz.errors import YahtzError, cause
from yahtz.files.safe import check_name_is_free, lock, open_regular, sync_directory, write_all
from yahtz.language import _
from yahtz.reach import guest
from yahtz.store.records.record import LARGEST_RECORD, Record

# A game that was just killed may not have let go yet.
LOCK_TIMEOUT = 0.5


class PlayedElsewhere(YahtzError):
    def __init__(self, path: str) -> None:
        message = _("{path} is being played elsewhere. End that yahtz first; no move is lost.")
        if guest():
            message = _("That game is open in another connection. Close it, or try again later.")
        super().__init__(message.format(path=path))


class RecordFile:
    def __init__(self, path: str, file: FileIO) -> None:
        self.path = path
        self._file = file
        self._encoding = "utf-8"
        self._unwritten = b""
        self._whole_length: int | None = None
        self._size = 0
        self._name_is_synced = False

    @classmethod
    def create(cls, path: str, text: str) -> "RecordFile":
        """Raises OSError if the disk refuses, and YahtzError if the name is taken."""
        check_name_is_free(path)
        existed = os.path.lexists(path)
        file = FileIO(path, "a")
        try:
            if not lock(file, LOCK_TIMEOUT):
                raise PlayedElsewhere(path)
            check_name_is_free(path)
            write_all(file, text.encode())
        except YahtzError:
            file.close()
            raise
        except OSError:
            # The name stays free for another try.
            with file, suppress(OSError):
                file.truncate(0)
            if not existed:
                os.unlink(path)
            raise
        created = cls(path, file)
        created._size = len(text)
        return created

    @classmethod
    def claim(cls, path: str) -> "RecordFile":
        """Locks a record, before it is read. A read-only one is locked too."""
        try:
            file = open_regular(path, "r+" if os.access(path, os.W_OK) else "r")
        except OSError as error:
            raise YahtzError(f"Cannot read {path} ({cause(error)}).") from None
        if not lock(file, LOCK_TIMEOUT):
            file.close()
            raise PlayedElsewhere(path)
        return cls(path, file)

    def read(self) -> Record:
        """A last line that was cut off is dropped from the file, once there is a move to add."""
        from yahtz.store.records.format import read_text

        stored = read_text(self.path, self._file)
        self._encoding = stored.encoding
        self._size = self._whole_length = len(stored.text.encode(stored.encoding))
        self._unwritten = b"" if stored.text.endswith("\n") else "\n".encode(stored.encoding)
        return stored.record()

    def add(self, line: str) -> None:
        data = line.encode(self._encoding)
        if self._size + len(data) >= LARGEST_RECORD - 1:
            full = _("This game's record has reached its limit of 4 MiB, so the game stops here.")
            raise YahtzError(full)
        self._size += len(data)
        self._unwritten += data

    def flush(self) -> None:
        """What a full disk refuses is kept for the next time."""
        if not self._file.writable():
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if self._whole_length is not None:
            self._file.seek(self._file.truncate(self._whole_length))
            self._whole_length = None
        while self._unwritten:
            self._unwritten = self._unwritten[self._file.write(self._unwritten) :]

    def sync(self) -> None:
        with suppress(OSError):
            os.fsync(self._file.fileno())
        if not self._name_is_synced:
            sync_directory(self.path)
            self._name_is_synced = True

    def close(self) -> None:
        self.sync()
        with suppress(OSError):
            self._file.close()


def is_live(path: str) -> bool:
    with suppress(OSError), open_regular(path) as file:
        return not lock(file, 0)
    return False
