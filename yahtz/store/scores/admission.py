"""Who may enter the top ten, and a finished game's way into it."""

import datetime

from yahtz.language import _
from yahtz.store.records.live import LiveGame
from yahtz.store.records.record import Record
from yahtz.store.scores.entries import Entry, new_entry
from yahtz.store.scores.top_ten import TopTen


def why_barred(record: Record, top_ten: TopTen) -> str:
    """Empty if the game's people may enter."""
    if record.hinted:
        return _("A game with a hint stays out of the top ten.")
    if record.header.practice and not top_ten.named:
        return _("A practice game stays out of the top ten.")
    return ""


def enter_game(live: LiveGame, top_ten: TopTen) -> tuple[list[Entry], str]:
    """The game's entries, and why it has none if so.

    The record ends only once the top ten has the scores, so that `resume` can try again.
    """
    record, today = live.record, datetime.date.today()
    why_not = why_barred(record, top_ten)
    entries = [
        new_entry(seat.name, card.total, today)
        for seat, card in zip(record.header.seats, record.game.cards, strict=True)
        if not (why_not or seat.computer)
    ]
    if top_ten.enter(entries, record.header.id) or not entries:
        live.end()
    if top_ten.entered_before and not why_not:
        why_not = _("This game was finished before, or had a hint, so it cannot enter.")
    return entries, why_not
