"""A game in play, saved move by move. A disk that fails is reported once, and play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from yahtz.errors import YahtzError, cause
from yahtz.files.safe import Notify, make_parent
from yahtz.game import Aside, Step
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.store.records import history
from yahtz.store.records.file import RecordFile
from yahtz.store.records.lines import end_line, move_line, record_text
from yahtz.store.records.reader import read_text
from yahtz.store.records.record import Record
from yahtz.store.scores.receipt import Receipt


class Saver:
    """Starts and resumes the games of one run."""

    def __init__(self, notify: Notify, at_terminal: bool) -> None:
        self.notify = notify
        self._warned = False
        self.at_terminal = at_terminal

    def start(self, record: Record, named_path: str | None = None) -> "LiveGame":
        text, file = record_text(record), None
        if named_path:
            with self.guard(named_path):
                file = RecordFile.create(named_path, text)
        if not file and self._keeps(record):
            path = history.new_listing().own_path
            with self.guard(path):
                make_parent(path)
                file = RecordFile.create(path, text)
        return self._live(record, file)

    def resume(self, path: str, even_if_ended: bool = False) -> "LiveGame":
        file = RecordFile.claim(path)
        try:
            stored = read_text(path)
            record = stored.record()
            if record.ended and not even_if_ended:
                message = _("The game in {path} is finished. '{replay}' shows it.")
                raise YahtzError(message.format(path=path, replay=spelled("replay")))
        except YahtzError:
            file.close()
            raise
        file.continue_after(stored.text, stored.encoding)
        return self._live(record, file)

    @contextmanager
    def guard(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                message = _("Cannot save to {path} ({cause}). Play goes on.")
                self.notify(message.format(path=path, cause=cause(error)))
            self._warned = True

    def _keeps(self, record: Record) -> bool:
        """A script that practises alone leaves nothing behind."""
        return self.at_terminal or not record.header.practice or record.header.shared

    def _live(self, record: Record, file: RecordFile | None) -> "LiveGame":
        listing = None
        if file and self._keeps(record) and not record.ended:
            with suppress(OSError, YahtzError):
                listing = history.listing_for(file.path)
                history.note_last_game(listing)
        return LiveGame(self, record, file, listing)


class LiveGame:
    def __init__(
        self, saver: Saver, record: Record, file: RecordFile | None, listing: history.Listing | None
    ) -> None:
        self.record = record
        self.listing = listing
        # Whether the file holds every move so far.
        self.saved = file is not None
        self.saver = saver
        self._file = file

    def save(self, step: Step) -> None:
        """Takes each step that the record has gained."""
        self._write(move_line(step.move))
        # A script does not wait between moves, so its record is synced once, on closing.
        if self._file and self.saver.at_terminal and self.record.is_chosen(step.after):
            self._file.sync()
        if step.move is Aside.HINT and self.listing:
            Receipt(self.record.header.id).close()

    def end(self) -> None:
        self.record.ended = True
        self._write(end_line(self.record.results()))
        if self.listing and self.saved:
            with suppress(OSError):
                history.take_in(self.listing, self.record)
                history.forget_last_game(self.listing)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _write(self, line: str) -> None:
        self.saved = False
        if self._file:
            with self.saver.guard(self._file.path):
                self._file.add(line)
                self.saved = True
