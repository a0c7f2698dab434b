"""Who may enter the top ten, and how a finished game's scores get there."""

import datetime
from collections.abc import Sequence

from yahtz.language import _
from yahtz.names import is_same_person
from yahtz.store.entries import Entry, new_entry
from yahtz.store.receipt import Receipt
from yahtz.store.saved_game import SavedGame
from yahtz.store.top_ten import TopTen


class GameScores:
    """Enters one game's scores in the top ten, and tries again if the disk is full.

    At a shared table, each login enters its `own_seats` and no others. The record gets its last
    line only once the top ten has the scores, so that `resume` can try again after a crash.
    """

    def __init__(
        self, saved: SavedGame, top_ten: TopTen, own_seats: Sequence[int] = (), is_bot: bool = False
    ) -> None:
        self.saved = saved
        self.top_ten = top_ten
        # After `enter`: the game's rows, and the sentences that say why any seat has none.
        self.entries: list[Entry] = []
        self.exclusions: list[str] = []
        self._own_seats = own_seats
        self._excludes_bot = is_bot and not top_ten.is_named
        # At a table, logins that share an account each have a receipt of their own.
        name = saved.record.header.id + (f"-{own_seats[0]}" if own_seats else "")
        self._receipt = Receipt(saved.saver.user, name)
        if self._excludes_bot:
            # Otherwise a person could resume the bot's game for its last move.
            self.exclude_copies()

    @property
    def could_have_entered(self) -> bool:
        """False if the game was outside the top ten from its start, whatever anyone did in it."""
        header = self.saved.record.header
        has_fixed_dice = header.practice and not self.top_ten.is_named
        return bool(header.people) and not (header.dice.typed or has_fixed_dice)

    def why_excluded(self, seat: int) -> str:
        """Return why the person in this seat stays out of the top ten, or "" if they may enter."""
        record = self.saved.record
        if record.header.tutor:
            return _("A tutored game stays out of the top ten.")
        hinted = record.seats_that_took_hints
        # A hint excludes everyone who could read it, which is everyone at the same keyboard.
        if hinted.intersection(self._own_seats or hinted):
            return _("A game with a hint stays out of the top ten.")
        if record.header.dice.typed:
            return _("A game with real dice stays out of the top ten.")
        if record.header.practice and not self.top_ten.is_named:
            return _("A practice game stays out of the top ten.")
        if self._excludes_bot:
            return _("A bot stays out of the top ten.")
        name, guest = record.header.seats[seat].name, self.saved.saver.user.guest_name
        if seat in record.seats_that_took_back:
            return _("{name} took back a move, and stays out of the top ten.").format(name=name)
        if record.game.seats[seat].had_stand_in:
            reason = _("A computer played for {name}, who stays out of the top ten.")
            return reason.format(name=name)
        if guest and not (record.header.seats[seat].computer or is_same_person(name, guest)):
            return _("You enter the top ten only under your own name, {name}.").format(name=guest)
        return ""

    def exclude_copies(self) -> None:
        """Keep every copy of this game's record out of the top ten, as a hint or a bot requires."""
        if self.saved.listing:
            self._receipt.mark_entered()

    def enter(self) -> None:
        """Enter the finished game's scores, and then end its record, unless that is done."""
        if self.saved.record.ended:
            return
        game, today = self.saved.record.game, datetime.date.today()
        seats = self._own_seats or range(len(game.seats))
        reasons = {seat: self.why_excluded(seat) for seat in seats}
        self.entries = [
            new_entry(game.seats[seat].name, game.cards[seat].total, today)
            for seat in seats
            if not (reasons[seat] or game.seats[seat].computer)
        ]
        self.saved.saver.save(self._receipt.path, self._write)
        self.exclusions = list(dict.fromkeys(filter(None, reasons.values())))
        if self.top_ten.entered_before and self.entries:
            repeat = _("This game was finished before, or had a hint or a bot, so it cannot enter.")
            self.exclusions.append(repeat)

    def _write(self) -> bool:
        if self.top_ten.enter(self.entries, self._receipt) or not self.entries:
            self.saved.record.ended = True
        self.saved.save()
        # Only a lack of room is likely to pass while the game is still running.
        return self.saved.record.ended or not self.top_ten.lacks_room
