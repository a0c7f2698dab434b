"""All that one login keeps of a shared table: its seat, its record and its scores."""

import os
from collections.abc import Sequence
from contextlib import suppress

from yahtz.errors import YahtzError, cause
from yahtz.files.json_files import write_document
from yahtz.files.safe import make_parent
from yahtz.language import _
from yahtz.record import Record
from yahtz.store.admission import GameScores
from yahtz.store.history import new_listing
from yahtz.store.record_format import read_record_file
from yahtz.store.saved_game import SavedGame
from yahtz.store.saver import Saver
from yahtz.store.top_ten import TopTen
from yahtz.table import endings
from yahtz.table.endings import Ending
from yahtz.table.folder import tables_folder
from yahtz.table.seats import KIND, HostSettings, SavedSeat, read_seat
from yahtz.table.sockets import has_sign, put_up_sign, take_down_sign


class TableStore:
    """The one way by which the table's protocol reaches files. It locks the seat."""

    def __init__(self, saver: Saver, seat: SavedSeat, is_bot: bool = False) -> None:
        self.saver = saver
        self.seat = seat
        self.is_bot = is_bot
        # Whether the seat has a file, or is waiting for the disk to take one.
        self.has_seat = False
        self.saved: SavedGame | None = None
        self._scores: GameScores | None = None
        self._unsaved_endings: dict[str, Ending] = {}
        saver.locks.take(seat.lock_name)
        # The process that held the lock may have changed the seat since it was read.
        if stored := read_seat(saver.user, seat.path):
            self.seat, self.has_seat = stored, True
        if self.has_seat and self.seat.has_begun and _is_shared_record(self.seat.record):
            self.saved = SavedGame.resume(saver, self.seat.record)

    @property
    def handle(self) -> str:
        """The name under which `yahtz games` lists this game or seat."""
        return self.saved.listing.handle if self.saved and self.saved.listing else self.seat.handle

    def save_seat(self, seat: SavedSeat) -> None:
        self.seat, self.has_seat = seat, True
        self.saver.save(seat.path, self._write_seat)

    def take_seat(self, seat: SavedSeat) -> None:
        """Save a seat that others will wait for. Raise YahtzError if there could be no way back."""
        self.seat, self.has_seat = seat, True
        try:
            self._write_seat()
        except OSError as error:
            self.forget_seat()
            refusal = _("Your seat cannot be saved ({cause}), so you cannot play at a table.")
            raise YahtzError(refusal.format(cause=cause(error))) from None

    def is_table_open(self) -> bool:
        """As a host, return whether others can see that the table goes on."""
        return has_sign(self.seat.code, os.geteuid())

    def save_record(self, record: Record, seat: SavedSeat) -> None:
        """Make this the seat's record, in place of any unfinished one, and save both."""
        self._scores = None
        if self.saved:
            self.save_seat(seat)
            self.saved.replace_record(record)
            return
        # Another player at this table may have given --record the same name.
        if os.path.isfile(seat.record) and os.path.getsize(seat.record):
            taken = _("{path} already exists, so this game's record goes to the history.")
            self.saver.notify(taken.format(path=seat.record))
            seat = seat._replace(record=new_listing(self.saver.user).own_path)
        if seat != self.seat:
            self.save_seat(seat)
        self.saved = SavedGame.start(self.saver, record, seat.record)
        self.save_seat(seat._replace(had_record=not self.saved.has_unsaved_data))

    def scores(self, own_seats: Sequence[int]) -> GameScores:
        """Return this login's way into its top ten, for the present record."""
        assert self.saved
        if not self._scores:
            saver, rules = self.saver, self.saved.record.header.rules
            top_ten = TopTen(saver.user, rules, self.seat.scores, saver.notify)
            self._scores = GameScores(self.saved, top_ten, own_seats, self.is_bot)
        return self._scores

    def save_moves(self) -> bool:
        """Save the record, and return whether the disk has all of it."""
        self.saver.flush()
        return bool(self.saved and self.saved.save())

    def end_game(self, own_seats: Sequence[int]) -> bool:
        """Enter the scores and leave the endings, and return whether all that is on disk."""
        self._tell_joiners()
        self.scores(own_seats).enter()
        return self.settle_finished_game()

    def settle_finished_game(self) -> bool:
        """Once a finished game is on disk, owe nobody a return to it. Return whether it is."""
        is_saved = self.saver.flush() and bool(self.saved and self.saved.record.ended)
        if is_saved and self.has_seat and not self.seat.is_between_games:
            self._remove_sign_or_ending()
            self.save_seat(self.seat._replace(is_between_games=True))
        return self.seat.is_between_games

    def give_up_seat(self) -> None:
        """Forget the seat, without leaving any joiner to wait for it."""
        self._tell_joiners()
        self.forget_seat()

    def leave_endings(self, keys: Sequence[str], record: Record | None) -> None:
        """Leave each key's holder the finished record, or with None word that the table closed."""
        for seat, key in enumerate(keys, start=len(self.seat.names)):
            if key and not endings.find_ending(key, os.geteuid()):
                self._unsaved_endings[key] = Ending(record, seat)
        self.saver.save(tables_folder(), self._write_endings)

    def find_ending(self) -> Ending | None:
        """Return the ending that the host left for this seat. A host finds any of its own."""
        host = self.seat.host
        keys, owner = (host.keys, os.geteuid()) if host else ([self.seat.key], self.seat.owner)
        return next(filter(None, (endings.find_ending(key, owner) for key in keys)), None)

    def remove_ending(self, key: str) -> None:
        """As a host, clear away the ending of a joiner who has the finished game."""
        self._unsaved_endings.pop(key, None)
        endings.remove_ending(key, os.geteuid())
        endings.sweep_endings()

    def forget_seat(self) -> None:
        self.has_seat = False
        self.saver.cancel(self.seat.path)
        self._remove_sign_or_ending()
        with suppress(OSError):
            os.unlink(self.seat.path)

    def forget_game(self) -> None:
        """Delete the seat, and the game's entry in the history."""
        self.forget_seat()
        if self.saved and self.saved.listing:
            self.saved.listing.forget()

    def prepare_rematch(self, host: HostSettings | None = None) -> None:
        """Let go of the finished game, and make a seat for the next. It is not saved yet."""
        if self.saved:
            self.saved.release()
        self.saved = self._scores = None
        record, key = new_listing(self.saver.user).own_path, "" if host else new_key()
        self.seat = self.seat._replace(record=record, had_record=False, host=host, key=key)

    def _remove_sign_or_ending(self) -> None:
        if self.seat.host:
            take_down_sign(self.seat.code)
        else:
            endings.remove_ending(self.seat.key, self.seat.owner)

    def _write_endings(self) -> None:
        for key in list(self._unsaved_endings):
            endings.leave_ending(key, self._unsaved_endings[key])
            del self._unsaved_endings[key]

    def _write_seat(self) -> None:
        # The folder is private, because the seats hold keys.
        make_parent(self.seat.path, private=True)
        write_document(self.seat.path, KIND, self.seat.to_json(self.saver.user))
        if self.seat.host and not self.seat.is_between_games:
            put_up_sign(self.seat.code)

    def _tell_joiners(self) -> None:
        """As a host, leave every joiner the finished game, or else word that the table closed."""
        if self.seat.is_between_games:
            return
        record, keys = self.saved and self.saved.record, self.seat.host and self.seat.host.keys
        self.leave_endings(keys or (), record if record and record.game.over else None)


def _is_shared_record(path: str) -> bool:
    """Return whether a file holds a table's game. A name from --record may have been used again."""
    return read_record_file(path).header().shared


def new_key() -> str:
    """Return a secret that proves who owns a seat."""
    return os.urandom(16).hex()
