"""The picture game's progress, which carries from game to game and from run to run."""

import glob
import os
from contextlib import suppress
from io import FileIO
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, field, optional, read_or_set_aside, write_document
from yahtz.files.places import data_directory, data_path
from yahtz.files.safe import lock, make_parent, open_regular
from yahtz.language import _
from yahtz.reveal.progress import Standing, changes
from yahtz.store.records.file import LOCK_TIMEOUT
from yahtz.store.records.format import read_standing, read_text
from yahtz.store.records.history import Listing
from yahtz.store.records.live import Saver
from yahtz.store.records.record import Record

MARK = ".ahead"


class Progress(NamedTuple):
    standing: Standing = Standing()
    won: bool = False
    # None is the built-in library.
    library: str | None = None
    # The game in play, by its file's name in the history.
    game: str | None = None

    def following(self, record: Record) -> "Progress":
        """The record is written first, so after a crash it is the one to believe."""
        start = Standing(record.header.level, record.header.percent)
        made = changes(start, record.steps)
        won = self.won or any(change.wins for change in made)
        return self._replace(standing=made[-1].after if made else start, won=won)


class ProgressStore:
    """Progress that lasts only for this run, until `open_store` is called."""

    def __init__(self, saver: Saver) -> None:
        self.progress = Progress()
        self.stored = False
        self._saver = saver
        self._lock: FileIO | None = None
        self._marks: list[str] = []

    def open_store(self) -> None:
        """One copy at a time holds the progress, so that none can undo another's."""
        path = data_path("reveal.lock")

        def open_lock() -> None:
            make_parent(path)
            self._lock = open_regular(path, "a")

        self._saver.attempt(path, open_lock)
        self._saver.forget(path)
        if self._lock and not lock(self._lock, LOCK_TIMEOUT):
            self.close()
            message = _("Another yahtz reveal is running. End it first; it keeps your progress.")
            raise YahtzError(message)
        self.progress, self.stored = stored_progress(self._saver), True
        self._catch_up()

    def update(self, progress: Progress) -> None:
        has_changed, self.progress = progress != self.progress, progress
        if self.stored and has_changed and not self._saver.attempt(_path(), self._write):
            self._mark_game()

    def _write(self) -> None:
        fields = {**progress_fields(self.progress), "game": self.progress.game}
        write_document(_path(), "progress", fields, durable=self._saver.at_terminal)
        while self._marks:
            with suppress(OSError):
                os.unlink(self._marks.pop())

    def _mark_game(self) -> None:
        """Notes that the progress lags behind this game. An empty file fits even on a full disk."""
        if self.progress.game and (mark := data_path(self.progress.game + MARK)) not in self._marks:
            with suppress(OSError):
                open_regular(mark, "w").close()
                self._marks.append(mark)

    def _catch_up(self) -> None:
        """Takes in the games whose records were saved when the progress could not be."""
        marks = glob.glob(os.path.join(glob.escape(data_directory()), "*" + MARK))
        self._marks = sorted(marks, key=os.path.getmtime)
        games = [os.path.basename(mark).removesuffix(MARK) for mark in self._marks]
        progress = self.progress
        for game in filter(None, [progress.game, *games]):
            with suppress(YahtzError):
                record = read_text(Listing(game).lasting_path).record()
                progress = progress.following(record)._replace(game=None if record.ended else game)
        self.update(progress)

    def close(self) -> None:
        """Whatever happens from here on is not stored."""
        self._saver.retry()
        self._saver.forget(_path())
        self.stored = False
        if self._lock:
            self._lock.close()


def stored_progress(saver: Saver) -> Progress:
    return read_or_set_aside(_path(), "progress", read_progress, saver.notify) or Progress()


def progress_fields(progress: Progress) -> Fields:
    return {**progress.standing._asdict(), "won": progress.won, "library": progress.library}


def read_progress(fields: Fields) -> Progress:
    return Progress(
        Standing(*read_standing(fields)),
        field(fields, "won", bool),
        optional(fields, "library", str),
        optional(fields, "game", str),
    )


def _path() -> str:
    return data_path("reveal.json")
