"""Which stored game `resume` means: one played here alone, or a seat at a shared table."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from yahtz.errors import YahtzError, skipped_file_notice
from yahtz.language import _
from yahtz.names import name_key
from yahtz.store.records import history
from yahtz.store.records.file import PlayedElsewhere, SavedGame
from yahtz.store.records.format import read_record_file
from yahtz.store.saver import Saver
from yahtz.store.tickets import Stored, stored_tickets

# A game that is now claimed, or this account's tickets for one table.
Found = SavedGame | list[Stored]


def find_unfinished(saver: Saver, file_or_handle: str | None, names: Sequence[str]) -> Found:
    """The game that the player named, or else the latest. `names` picks among tickets."""
    stored, wanted = list(stored_tickets(saver.user, saver.notify)), set(map(name_key, names))
    tickets = [one for one in stored if wanted <= set(map(name_key, one.ticket.names))]
    if stored and not tickets and file_or_handle is None:
        others = ", ".join(sorted({one.ticket.names[0] for one in stored}))
        saver.notify(_("Your seats at tables are under other names: {names}.").format(names=others))
    if file_or_handle is None:
        return _latest(saver, tickets)
    path = history.locate(saver.user, file_or_handle)
    real = os.path.realpath(path)
    if own := [one for one in tickets if os.path.realpath(one.ticket.record_path) == real]:
        return own
    live = SavedGame.resume(saver, path)
    if live.record.header.shared:
        live.release()
        raise YahtzError(_("That game belongs to a shared table at which you have no seat."))
    return live


def _latest(saver: Saver, tickets: list[Stored]) -> Found:
    seat = max(tickets, key=_last_played, default=None)
    passed_over = None
    for path in _played_alone(saver, since=_last_played(seat) if seat else -1):
        try:
            live = SavedGame.resume(saver, path)
        except PlayedElsewhere as error:
            passed_over = passed_over or error
        except YahtzError as error:
            saver.notify(skipped_file_notice(error))
        else:
            if passed_over:
                saver.notify(
                    _("A later game is being played elsewhere, so this is the one before.")
                )
            return live
    if seat:
        return [one for one in tickets if one.ticket.code == seat.ticket.code]
    nothing = _("There is no unfinished game. See '{command}'.").format(
        command=saver.user.command_hint("games")
    )
    raise passed_over or YahtzError(nothing)


def _played_alone(saver: Saver, since: float) -> Iterator[str]:
    for path, text in history.recent_texts(saver.user, saver.notify):
        with suppress(FileNotFoundError):
            if os.path.getmtime(path) < since:
                return
        try:
            if text.can_be_resumed and not text.header().shared:
                yield path
        except YahtzError as error:
            saver.notify(skipped_file_notice(error))


def _last_played(stored: Stored) -> float:
    """A table that only owes someone its last moves comes after every unfinished game."""
    path = stored.ticket.record_path
    try:
        return 0 if read_record_file(path).ended else max(os.path.getmtime(path), stored.written)
    except (YahtzError, OSError):
        return stored.written
