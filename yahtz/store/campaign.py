"""The picture game's progress, which carries from game to game and from run to run."""

from io import FileIO
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.document import read_or_set_aside, write_document
from yahtz.files.fields import Fields, field, optional
from yahtz.files.lock import lock
from yahtz.files.places import data_path
from yahtz.files.safe import make_parent
from yahtz.language import _
from yahtz.reveal.progress import Standing, changes
from yahtz.store.records.file import LOCK_PATIENCE
from yahtz.store.records.lines import read_standing
from yahtz.store.records.live import Saver
from yahtz.store.records.record import Record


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


class Campaign:
    """Progress that lasts only for this run, until `open_store` is called."""

    def __init__(self, saver: Saver) -> None:
        self.progress = Progress()
        self.stored = False
        self._saver = saver
        self._lock: FileIO | None = None

    def open_store(self) -> None:
        """One copy at a time holds the progress, so that none can undo another's."""
        path = data_path("reveal.lock")
        with self._saver.guard(path):
            make_parent(path)
            self._lock = FileIO(path, "a")
        if self._lock and not lock(self._lock.fileno(), LOCK_PATIENCE):
            self.close()
            message = _("Another yahtz reveal is running. End it first; it keeps your progress.")
            raise YahtzError(message)
        self.progress, self.stored = stored_progress(self._saver), True

    def update(self, progress: Progress) -> None:
        if self.stored and progress != self.progress:
            with self._saver.guard(_path()):
                fields = {**progress_fields(progress), "game": progress.game}
                write_document(_path(), "progress", fields, durable=self._saver.at_terminal)
        self.progress = progress

    def close(self) -> None:
        """Whatever happens from here on is not stored."""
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
