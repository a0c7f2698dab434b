"""The picture game's progress, which carries from run to run, and its named saves."""

import glob
import hashlib
import os
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import Notify, YahtzError, skipping_bad_file
from yahtz.files.json_files import (
    Fields,
    Malformed,
    field,
    optional,
    read_document,
    read_or_set_aside,
    write_document,
)
from yahtz.files.safe import open_regular
from yahtz.levels import Change, Standing, changes
from yahtz.names import clean_name, compose_accents
from yahtz.record import Record
from yahtz.store.history import RECORD, named_listing
from yahtz.store.record_format import RecordText, read_record_file, read_standing, record_text
from yahtz.store.saver import Saver
from yahtz.user import User

PROGRESS_FILE = "reveal.json"
# An empty file with this ending names a game whose record is ahead of the stored progress.
AHEAD = ".ahead"


class Progress(NamedTuple):
    """How far a player has come in the picture game."""

    standing: Standing = Standing()
    won: bool = False
    # None is the built-in library.
    library: str | None = None
    # The game in play, by its file's name in the history.
    game: str | None = None

    def after(self, record: Record) -> "Progress":
        """Return this progress with the level and percentage that the record has reached."""
        start, made = Standing(record.header.level, record.header.percent), changes_in(record)
        won = self.won or any(change.wins for change in made)
        return self._replace(standing=made[-1].after if made else start, won=won)


def changes_in(record: Record) -> list[Change]:
    """Return a game's changes in standing so far: one for each box, and one for the total."""
    return changes(Standing(record.header.level, record.header.percent), record.steps)


class ProgressStore:
    """A player's progress and its file. Until `open` is called, it keeps nothing on disk."""

    def __init__(self, saver: Saver) -> None:
        self.progress = Progress()
        self.is_open = False
        self._saver = saver
        self._path = saver.user.path(PROGRESS_FILE)
        self._ahead_files: list[str] = []

    def open(self) -> None:
        """Load the stored progress. The caller must hold its lock, which is released at the end."""
        self.progress, self.is_open = stored_progress(self._saver), True
        self._catch_up_with_records()

    def update(self, progress: Progress) -> None:
        """Set the progress, and save it if the store is open."""
        earlier, self.progress = self.progress, progress
        if self.is_open and progress != earlier:
            self._saver.save(self._path, self._write)

    def close(self) -> None:
        """Stop keeping the progress on disk, and let another run have it."""
        self._saver.flush()
        self._saver.cancel(self._path)
        self._saver.locks.release(PROGRESS_FILE)
        self.is_open = False

    def _write(self) -> None:
        fields = {**_progress_fields(self.progress), "game": self.progress.game}
        try:
            write_document(self._path, "progress", fields, durable=self._saver.at_terminal)
        except OSError:
            self._mark_game_as_ahead()
            raise
        while self._ahead_files:
            with suppress(OSError):
                os.unlink(self._ahead_files.pop())

    def _mark_game_as_ahead(self) -> None:
        """Note that the stored progress lags behind the game. An empty file fits a full disk."""
        if not self.progress.game:
            return
        if (path := self._saver.user.path(self.progress.game + AHEAD)) not in self._ahead_files:
            with suppress(OSError):
                open_regular(path, "w").close()
                self._ahead_files.append(path)

    def _catch_up_with_records(self) -> None:
        """Apply the games whose records were saved when a crash or full disk lost the progress."""
        user, progress = self._saver.user, self.progress
        found = glob.glob(os.path.join(glob.escape(user.directory), "*" + RECORD + AHEAD))
        self._ahead_files = sorted(found)
        games = [os.path.basename(path).removesuffix(AHEAD) for path in self._ahead_files]
        for game in filter(None, [progress.game, *games]):
            listing = named_listing(user, game)
            with suppress(YahtzError):
                record = read_record_file(listing.path).record()
                progress = progress.after(record)._replace(game=None if record.ended else game)
        self.update(progress)


def stored_progress(saver: Saver) -> Progress:
    """Read the progress without locking it. A damaged file is set aside."""
    path = saver.user.path(PROGRESS_FILE)
    return read_or_set_aside(path, "progress", _read_progress, saver.notify) or Progress()


class Save(NamedTuple):
    """A named copy of the progress, with the record of any game that was in play."""

    name: str
    progress: Progress
    practice: bool
    record: Record | None


def save_path(user: User, name: str) -> str:
    """Return the file for a save. It is a hash of the name, so that a name is never a path."""
    # This is not `name_key`, which may change: a stored save must keep the file that it has.
    digest = hashlib.sha256(compose_accents(name.casefold()).encode()).hexdigest()
    return user.path("saves", digest[:16] + ".json")


def replaced_path(user: User) -> str:
    """Return the file of the one save that holds what the last load replaced."""
    return user.path("saves", "replaced.json")


def best_replaced_path(user: User) -> str:
    """Return the file of the one save that holds the best that any load has replaced."""
    return user.path("saves", "replaced-best.json")


def read_save(path: str, notify: Notify) -> Save | None:
    """Return the save in a file that is about to be written. A damaged one is set aside."""
    return read_or_set_aside(path, "save", _read_save, notify)


def write_save(path: str, save: Save) -> None:
    fields = {
        "name": save.name,
        **_progress_fields(save.progress),
        "practice": save.practice,
        "record": save.record and record_text(save.record),
    }
    write_document(path, "save", fields)


def all_saves(user: User, notify: Notify) -> list[Save]:
    """Return the saves in order of name, then what loads have replaced. Name any damaged one."""
    saves, last_places = [], {replaced_path(user): 1, best_replaced_path(user): 2}
    for path in glob.glob(os.path.join(glob.escape(user.path("saves")), "*.json")):
        with skipping_bad_file(notify):
            if save := read_document(path, "save", _read_save):
                saves.append((last_places.get(path, 0), save.name.casefold(), save))
    return [entry[-1] for entry in sorted(saves, key=lambda entry: entry[:2])]


def _progress_fields(progress: Progress) -> Fields:
    """Return the JSON fields that the progress file and a save have in common."""
    return {**progress.standing._asdict(), "won": progress.won, "library": progress.library}


def _read_progress(fields: Fields) -> Progress:
    return Progress(
        Standing(*read_standing(fields)),
        field(fields, "won", bool),
        optional(fields, "library", str),
        optional(fields, "game", str),
    )


def _read_save(fields: Fields) -> Save:
    text, record = optional(fields, "record", str), None
    if text is not None:
        try:
            record = RecordText("its record", text.encode(errors="replace")).record()
        except YahtzError as error:
            raise Malformed(str(error).removesuffix(".")) from None
        if not record.header.rules.has_levels or record.ended:
            raise Malformed("its record is not a game of reveal in play")
    name = clean_name(field(fields, "name", str)) or "?"
    return Save(name, _read_progress(fields), field(fields, "practice", bool), record)
