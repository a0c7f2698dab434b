"""The file of a game in play, which is locked and gains a line with every move."""

import errno
import os
import stat
from contextlib import suppress
from io import FileIO
from typing import NamedTuple

from yahtz.errors import YahtzError, trying_to
from yahtz.files import safe
from yahtz.language import _
from yahtz.record import LARGEST_RECORD, Record
from yahtz.store import history
from yahtz.store.record_format import RecordText, lines_after_header, read_record_file, record_text
from yahtz.store.saver import Saver


class PlayedElsewhere(YahtzError):
    """A record is locked by a yahtz that cannot be taken over, such as another account's."""

    def __init__(self, path: str) -> None:
        message = _("{path} is being played elsewhere. End that yahtz first; no move is lost.")
        super().__init__(message.format(path=path))


class RecordFile:
    """A locked record file, whose first `size` bytes are whole lines."""

    def __init__(self, path: str, file: FileIO, size: int) -> None:
        self.path = path
        self._file = file
        self._size = size
        self._directory_is_synced = False

    @classmethod
    def create(cls, path: str, text: str) -> "RecordFile":
        """Create the file. Raise OSError if the disk refuses, or YahtzError if it is taken."""
        safe.check_name_is_free(path)
        existed = os.path.lexists(path)
        # Another game may take the name before this one has the lock, so nothing is truncated.
        file = FileIO(os.open(path, os.O_WRONLY | os.O_CREAT, safe.NEW_FILE_MODE), "w")
        created = cls(path, file, size=0)
        try:
            if not safe.lock(file, safe.LOCK_TIMEOUT):
                raise PlayedElsewhere(path)
            safe.check_name_is_free(path)
            created.append(text)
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
        return created

    @classmethod
    def open(cls, path: str) -> "RecordFile":
        """Open and lock an existing file, even one that is read-only."""
        with trying_to(f"read {path}"):
            file = safe.open_regular(path, "r+" if safe.can_write(path) else "r")
        if not safe.lock(file, safe.LOCK_TIMEOUT):
            file.close()
            raise PlayedElsewhere(path)
        return cls(path, file, os.fstat(file.fileno()).st_size)

    def read(self) -> RecordText:
        return read_record_file(self.path, self._file)

    def append(self, text: str) -> None:
        """Add whole lines. If that fails part way, the next call writes over what was left."""
        self._check_writable()
        data = text.encode()
        if self._size + len(data) >= LARGEST_RECORD:
            full = _("This game's record has reached its limit of 4 MiB, so the game stops here.")
            raise YahtzError(full)
        if self._file.seekable():
            self._file.seek(self._size)
        safe.write_all(self._file, data)
        self._size += len(data)

    def replace(self, text: str) -> None:
        """Replace all of the file, so that a crash leaves either the old text or the new."""
        self._check_writable()
        opened = os.fstat(self._file.fileno())
        if not stat.S_ISREG(opened.st_mode):
            # A device such as /dev/null must not be renamed over.
            return
        if not os.path.samestat(opened, os.stat(self.path)):
            raise OSError(errno.EEXIST, "Another file has taken its name")
        path = os.path.realpath(self.path)
        # Windows cannot rename over a file that is open.
        self._file.close()
        try:
            safe.replace_whole(path, text.encode())
        finally:
            reopened = RecordFile.open(path)
            self._file, self._size = reopened._file, reopened._size

    def sync(self) -> None:
        """Make what has been written survive a power cut."""
        with suppress(OSError):
            safe.sync(self._file.fileno())
        if not self._directory_is_synced:
            safe.sync_directory(self.path)
            self._directory_is_synced = True

    def close(self) -> None:
        self.sync()
        with suppress(OSError):
            self._file.close()

    def _check_writable(self) -> None:
        if not self._file.writable():
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


class Revision(NamedTuple):
    """How far a record has come: its count of corrections, and its lines after the header."""

    corrections: int
    lines: int


class SavedGame:
    """A record and its file. Each `save` writes the moves that are new."""

    def __init__(self, saver: Saver, record: Record) -> None:
        self.saver = saver
        self.record = record
        # The game's entry in the history, once it has one.
        self.listing: history.Listing | None = None
        self._file: RecordFile | None = None
        # Until there is a file, the paths at which to try to create it, best first.
        self._paths_to_try: list[str] = []
        # None while the file must be written afresh.
        self._on_disk: Revision | None = None
        # Whether the game is being played, and not merely corrected after its end.
        self._is_in_play = not record.ended
        saver.cleanup.callback(self._close)

    @classmethod
    def start(cls, saver: Saver, record: Record, named_path: str | None = None) -> "SavedGame":
        """Begin to save a new game, in `named_path` if that can be written, else in the history."""
        saved = cls(saver, record)
        saved._paths_to_try = [named_path] if named_path else []
        if saved._belongs_in_history and not record.header.shared:
            saved._paths_to_try.append(history.new_listing(saver.user).own_path)
        saved.save()
        return saved

    @classmethod
    def resume(cls, saver: Saver, path: str) -> "SavedGame":
        """Lock and read a stored game, to go on with it or to correct it."""
        file = RecordFile.open(path)
        try:
            text = file.read()
            record = text.record()
        except YahtzError:
            file.close()
            raise
        safe.remove_dead_drafts(os.path.dirname(os.path.realpath(path)))
        saved = cls(saver, record)
        saved._use_file(file)
        if text.data != record_text(record).encode():
            # It is of an older version, or was cut off, or an editor has saved it.
            saved._on_disk = None
        return saved

    @property
    def has_unsaved_data(self) -> bool:
        """True if the file lacks any line. A game that is not meant to be saved lacks none."""
        if not self._file:
            return bool(self._paths_to_try)
        return self._on_disk != self._revision

    def replace_record(self, record: Record) -> None:
        """Save another record in place of this one."""
        self.record, self._on_disk = record, None
        self.save()

    def save(self) -> bool:
        """Write what the file lacks, and return whether it now holds the whole record."""
        if self.has_unsaved_data:
            self.saver.save(self._file.path if self._file else self._paths_to_try[0], self._write)
        return not self.has_unsaved_data

    def release(self) -> None:
        """Unlock the file now, or at the exit if the disk still refuses some of the game."""
        if self.save() and self.saver.flush():
            self._close()

    def _write(self) -> bool:
        if not self._file:
            return self._create_file()
        record = self.record
        if self._on_disk and self._on_disk.corrections == record.corrections:
            self._file.append(lines_after_header(record, self._on_disk.lines))
        else:
            self._file.replace(record_text(record))
        self._on_disk = self._revision
        # Other logins rely on a finished game, so that is synced even for a script.
        is_shared_end = record.header.shared and record.game.over
        is_at_question = self.saver.at_terminal and record.needs_choice(record.game)
        if is_shared_end or is_at_question:
            self._file.sync()
        if is_at_question or record.ended:
            self._note_as_last_game()
        if self.listing and (record.ended or record.header.allows_corrections):
            # Until the other file has it too, the whole record counts as unsaved.
            self._on_disk = None
            history.copy_record(self.listing, self._file.path, record)
            self._on_disk = self._revision
        return True

    def _close(self) -> None:
        if self._file:
            self._file.close()
            if self.listing:
                self.saver.locks.release(self.listing.name)
        self._file, self._paths_to_try = None, []

    @property
    def _revision(self) -> Revision:
        return Revision(self.record.corrections, len(self.record.log) + self.record.ended)

    @property
    def _belongs_in_history(self) -> bool:
        """False for a script's practice game at one keyboard, which leaves nothing behind."""
        header = self.record.header
        return self.saver.at_terminal or not header.practice or header.shared

    def _create_file(self) -> bool:
        """Write the record to the first path that the disk accepts. Return False if none does."""
        user = self.saver.user
        for path in self._paths_to_try:
            try:
                if path.startswith(user.directory):
                    safe.make_parent(path)
                self._use_file(RecordFile.create(path, record_text(self.record)))
                return True
            except OSError as error:
                self.saver.report_failure(path, error)
        return False

    def _use_file(self, file: RecordFile) -> None:
        """Adopt a file that holds the whole record, and list an unfinished game in the history."""
        self._file = file
        if self.record.header.shared:
            file.sync()
        self._on_disk = self._revision
        with suppress(OSError, YahtzError):
            self.listing = history.listing_of(self.saver.user, file.path)
            if self._belongs_in_history and not (self.listing or self.record.ended):
                listing = history.new_listing(self.saver.user)
                listing.link_to(file.path)
                self.listing = listing
        if self.listing:
            self.saver.locks.take(self.listing.name)
        self._note_as_last_game()

    def _note_as_last_game(self) -> None:
        if self.listing and self._is_in_play:
            with suppress(OSError):
                history.note_last_game(self.saver.user, self.listing)
