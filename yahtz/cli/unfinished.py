"""Chooses the stored game, or the seat at a table, that `resume` means."""

from collections.abc import Sequence

from yahtz.errors import YahtzError, skipped_file_notice
from yahtz.language import _
from yahtz.store import history
from yahtz.store.saved_game import AlreadyFinished, PlayedElsewhere, SavedGame
from yahtz.store.saver import Saver
from yahtz.table.seats import (
    SavedSeat,
    latest_seat,
    only_seat,
    saved_seats,
    seats_for_record,
    seats_of,
)


def find_unfinished(
    saver: Saver, file_or_handle: str | None, names: Sequence[str], may_correct: bool = False
) -> SavedGame | SavedSeat:
    """Return the game or seat that the user named, or else the latest. A game is now locked.

    `names` picks among the seats of friends who share one account. With `may_correct`, a named
    game with real dice is returned even if it is finished.
    """
    all_seats = saved_seats(saver.user, saver.notify)
    seats = seats_of(names, all_seats)
    if file_or_handle is None:
        if all_seats and not seats:
            others = ", ".join(sorted({seat.names[0] for seat in all_seats}))
            notice = _("Your seats at tables are under other names: {names}.")
            saver.notify(notice.format(names=others))
        return _latest(saver, seats)
    if named := [seat for seat in seats if seat.handle == file_or_handle.lower()]:
        return named[0]
    path = history.locate(saver.user, file_or_handle)
    if own := seats_for_record(seats, path):
        return own[0]
    saved = SavedGame.resume(saver, path, even_if_ended=True)
    if saved.record.ended and not (may_correct and saved.record.header.allows_corrections):
        raise AlreadyFinished(saver.user, path)
    if saved.record.header.shared:
        raise YahtzError(_("That game belongs to a shared table at which you have no seat."))
    return saved


def _latest(saver: Saver, seats: list[SavedSeat]) -> SavedGame | SavedSeat:
    """Return the game last played. A table that never began comes after every game."""
    seat, passed_over = latest_seat(seats), None
    for path in history.unfinished_games(
        saver.user, saver.notify, since=seat.last_played if seat else 0
    ):
        try:
            saved = SavedGame.resume(saver, path)
        except PlayedElsewhere as error:
            passed_over = passed_over or error
        except YahtzError as error:
            saver.notify(skipped_file_notice(error))
        else:
            if passed_over:
                notice = _("A later game is being played elsewhere, so this is the one before.")
                saver.notify(notice)
            return saved
    if seat:
        return only_seat([one for one in seats if one.code == seat.code])
    nothing = _("There is no unfinished game. See '{command}'.")
    raise passed_over or YahtzError(nothing.format(command=saver.user.command_hint("games")))
