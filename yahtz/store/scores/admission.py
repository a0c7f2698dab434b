"""Who may enter the top ten, and a finished game's way into it."""

import datetime
from collections.abc import Sequence

from yahtz.language import _
from yahtz.store.records.live import SavedGame
from yahtz.store.records.record import Record
from yahtz.store.scores.entries import Entry, new_entry
from yahtz.store.scores.top_ten import TopTen


def why_excluded(record: Record, seat: int, top_ten: TopTen, own_seats: Sequence[int] = ()) -> str:
    """Empty if the person in this seat may enter. A hint bars all who could read it."""
    hinted = record.seats_that_took_hints
    if hinted.intersection(own_seats or hinted):
        return _("A game with a hint stays out of the top ten.")
    if record.header.dice.typed:
        return _("A game with real dice stays out of the top ten.")
    if record.header.practice and not top_ten.named:
        return _("A practice game stays out of the top ten.")
    if seat in record.seats_that_took_back:
        took_back = _("{name} took back a move, and stays out of the top ten.")
        return took_back.format(name=record.header.seats[seat].name)
    return ""


def enter_game(
    live: SavedGame, top_ten: TopTen, own_seats: Sequence[int] = ()
) -> tuple[list[Entry], list[str]]:
    """The game's entries, and the reasons why any are missing.

    At a shared table, each login enters its own seats and no others. The record ends only once
    the top ten has the scores, so that `resume` can try again.
    """
    record, today = live.record, datetime.date.today()
    seats, cards = record.header.seats, record.game.cards
    bars = {
        seat: why_excluded(record, seat, top_ten, own_seats)
        for seat in own_seats or range(len(seats))
    }
    receipt = f"{record.header.id}-{own_seats[0]}" if own_seats else record.header.id
    entries = [
        new_entry(seats[seat].name, cards[seat].total, today)
        for seat, bar in bars.items()
        if not (bar or seats[seat].computer)
    ]
    if top_ten.enter(entries, receipt) or not entries:
        live.end()
    elif top_ten.lacks_room:
        live.end_after(lambda: top_ten.enter(entries, receipt))
    reasons = list(dict.fromkeys(filter(None, bars.values())))
    if top_ten.entered_before and entries:
        reasons.append(_("This game was finished before, or had a hint, so it cannot enter."))
    return entries, reasons
