"""Finds the stored game or seat that `resume` means, and forgets one for `games --forget`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from yahtz.errors import YahtzError, skipped_file_notice
from yahtz.files.safe import is_locked
from yahtz.language import _
from yahtz.names import is_same_person, name_key
from yahtz.store import history
from yahtz.store.saved_game import AlreadyFinished, PlayedElsewhere, SavedGame
from yahtz.store.saver import Saver
from yahtz.table.seats import SavedSeat, saved_seats
from yahtz.table.store import TableStore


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
    if own := _seats_for_record(seats, path):
        return own[0]
    saved = SavedGame.resume(saver, path, even_if_ended=True)
    if saved.record.ended and not (may_correct and saved.record.header.allows_corrections):
        raise AlreadyFinished(saver.user, path)
    if saved.record.header.shared:
        raise YahtzError(_("That game belongs to a shared table at which you have no seat."))
    return saved


def seats_of(names: Sequence[str], seats: list[SavedSeat]) -> list[SavedSeat]:
    """Return the seats that hold all these names. "Ann" finds "Ann (2)" if no seat is Ann's."""
    wanted = set(map(name_key, names))
    exact = [seat for seat in seats if wanted <= set(map(name_key, seat.names))]
    return exact or [s for s in seats if all(is_same_person(s.names[0], name) for name in names)]


def latest_seat(seats: list[SavedSeat]) -> SavedSeat | None:
    """Return the seat whose game was played last, or else the newest whose game has not begun."""
    return max(seats, key=lambda seat: (_last_played(seat), _modified(seat.path)), default=None)


def forget(saver: Saver, handle: str) -> None:
    """Delete a game from the history, with any seat at its table, or a seat that has no game."""
    user, seats = saver.user, saved_seats(saver.user, saver.notify)
    listing = next((one for one in history.recent(user) if one.handle == handle), None)
    own = [seat for seat in seats if seat.handle == handle]
    own += _seats_for_record(seats, listing.path) if listing else []
    if any(is_locked(seat.lock_path) for seat in own) or (listing and is_locked(listing.path)):
        raise PlayedElsewhere(user, handle)
    for seat in own:
        store = TableStore(saver, seat)
        if seat.host:
            # This tells the joiners to stop waiting, or gives them a game that was finished.
            record = store.saved and store.saved.record
            store.leave_endings(record if record and record.game.over else None)
        store.forget_seat()
    if listing:
        os.unlink(listing.own_path)


def _seats_for_record(seats: list[SavedSeat], path: str) -> list[SavedSeat]:
    return [seat for seat in seats if os.path.realpath(seat.record) == os.path.realpath(path)]


def _latest(saver: Saver, seats: list[SavedSeat]) -> SavedGame | SavedSeat:
    """Return the game last played. A table that never began comes after every game."""
    seat, passed_over = latest_seat(seats), None
    for path in _local_games(saver, since=_last_played(seat) if seat else 0):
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
        return _only_seat([one for one in seats if one.code == seat.code])
    nothing = _("There is no unfinished game. See '{command}'.")
    raise passed_over or YahtzError(nothing.format(command=saver.user.command_hint("games")))


def _only_seat(seats: list[SavedSeat]) -> SavedSeat:
    """Return the one of a table's seats that is not in use. Raise YahtzError if that is unclear."""
    candidates = [seat for seat in seats if not is_locked(seat.lock_path)] or seats
    if len(candidates) > 1:
        names = ", ".join(sorted(seat.names[0] for seat in candidates))
        which = _("This account has several seats at that table: {names}. Add --player NAME.")
        raise YahtzError(which.format(names=names))
    return candidates[0]


def _local_games(saver: Saver, since: float) -> Iterator[str]:
    """Yield the path of each unfinished game at one keyboard played since then, latest first."""
    for path, text in history.recent_texts(saver.user, saver.notify):
        if _modified(path) < since:
            return
        try:
            if text.can_be_resumed and not text.header().shared:
                yield path
        except YahtzError as error:
            saver.notify(skipped_file_notice(error))


def _last_played(seat: SavedSeat) -> float:
    return _modified(seat.record) if seat.has_begun else 0


def _modified(path: str) -> float:
    """Return when a file was last changed, or 0 if it has just been removed."""
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0
