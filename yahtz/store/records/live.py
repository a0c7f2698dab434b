"""A game in play, saved move by move."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from yahtz.errors import YahtzError
from yahtz.files.attempts import Attempts
from yahtz.files.places import data_directory
from yahtz.files.safe import Notify, make_parent
from yahtz.game import SideAction, Step
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.store.records import history as listings
from yahtz.store.records.file import RecordFile
from yahtz.store.records.format import end_line, move_line, record_text
from yahtz.store.records.record import Record
from yahtz.store.scores.receipt import Receipt


class Saver(Attempts):
    """Starts and resumes the games of one run."""

    def __init__(self, notify: Notify, at_terminal: bool) -> None:
        super().__init__(notify)
        self.at_terminal = at_terminal

    def start(self, record: Record, named_path: str | None = None) -> "SavedGame":
        live = SavedGame(self, record)
        live.create(named_path)
        return live

    def resume(self, path: str, even_if_ended: bool = False) -> "SavedGame":
        file = RecordFile.claim(path)
        try:
            record = file.read()
            if record.ended and not even_if_ended:
                message = _("The game in {path} is finished. '{replay}' shows it.")
                raise YahtzError(message.format(path=path, replay=spelled("replay")))
        except YahtzError:
            file.close()
            raise
        live = SavedGame(self, record)
        live.attach(file)
        return live


class SavedGame:
    def __init__(self, saver: Saver, record: Record) -> None:
        self.saver = saver
        self.record = record
        self.listing: listings.Listing | None = None
        # Whether the file holds every move so far.
        self.saved = False
        self._file: RecordFile | None = None
        self._places: list[str] = []
        self._is_closed = self._awaits_end = False

    @property
    def is_kept(self) -> bool:
        """Whether it belongs in the history. A script that practises alone leaves nothing there."""
        header = self.record.header
        return self.saver.at_terminal or not header.practice or header.shared

    @property
    def is_lost(self) -> bool:
        """After one more try. It is false for a game that was never meant to be saved."""
        self.saver.retry()
        return not self.saved and bool(self._places or self._file)

    def create(self, named_path: str | None) -> None:
        """The history stands in for a named file that cannot be written, except at a table."""
        self._places = [named_path] if named_path else []
        if self.is_kept and not self.record.header.shared:
            self._places.append(listings.new_listing().own_path)
        for path in self._places:
            if self.saver.attempt(path, partial(self._create_at, path)):
                return

    def attach(self, file: RecordFile) -> None:
        self._file, self.saved = file, True
        for path in self._places:
            self.saver.forget(path)
        if self.is_kept and not self.record.ended:
            with suppress(OSError, YahtzError):
                self.listing = listings.listing_for(file.path)
                listings.note_last_game(self.listing)

    def save(self, step: Step) -> None:
        """Takes each step that the record has gained."""
        self._write(lambda: move_line(step.move))
        # A script does not wait between moves, so its record is synced once, on closing.
        if self._file and self.saver.at_terminal and self.record.needs_choice(step.after):
            self._file.sync()
        if step.move is SideAction.HINT and self.listing:
            Receipt(self.record.header.id).close()

    def end(self) -> None:
        self.record.ended = True
        self._write(lambda: end_line(self.record.results()))
        if self.listing and self.saved:
            with suppress(OSError):
                listings.take_in(self.listing, self.record)
                listings.forget_last_game(self.listing)

    def end_after(self, enter: Callable[[], bool]) -> None:
        """For a game that the top ten had no room for. `enter` tries again."""

        def retry() -> bool:
            if enter():
                self._awaits_end = False
                self.end()
            return self.record.ended

        self._awaits_end = True
        self.saver.defer(self.record.header.id, retry)

    def close(self) -> None:
        """What the disk still refuses stays with the saver, in case there is room by the exit."""
        self.saver.retry()
        self._is_closed = True
        self._release_if_done()

    def _create_at(self, path: str) -> None:
        if path.startswith(data_directory()):
            make_parent(path)
        self.attach(RecordFile.create(path, record_text(self.record)))
        self._release_if_done()

    def _write(self, line: Callable[[], str]) -> None:
        """A game with no file is spared making its lines, and loading JSON for them."""
        if file := self._file:
            self.saved = False
            file.add(line())
            self.saver.attempt(file.path, self._catch_up)
        self.saver.retry()

    def _catch_up(self) -> None:
        assert self._file
        self._file.flush()
        self.saved = True
        self._release_if_done()

    def _release_if_done(self) -> None:
        if self._file and self._is_closed and self.saved and not self._awaits_end:
            self._file.close()
            self._file = None
