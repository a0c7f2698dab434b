"""`yahtz resume`, which chooses a stored game or a seat at a table, and goes on with it."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import open_app
from yahtz.errors import YahtzError, skipping_bad_file
from yahtz.language import _
from yahtz.play.app import App, Options
from yahtz.play.start import correct_finished_game, options_to_go_on, resume_game
from yahtz.play.takeover import take_over
from yahtz.record import Record
from yahtz.reveal.start import resume_reveal
from yahtz.store import history
from yahtz.store.record_format import read_record_file
from yahtz.store.saved_game import SavedGame
from yahtz.table.seats import (
    SavedSeat,
    latest_seat,
    only_seat,
    seats_for_record,
    seats_of,
    seats_to_return_to,
)
from yahtz.user import User


@click.command()
@option.game
@option.player_option("In a hosted game, say who you are, if friends share this account.")
@option.tutor
@option.hints
@option.look
@option.scores
@option.answers
@option.bot
@click.pass_obj
def resume(user: User, /, game: str | None, **given: Any) -> None:
    """Go on with an unfinished game.

    You get the latest one, unless you give another game's file or handle. A handle is a short
    name, which the 'games' command shows.

    Give the handle of a finished --real-dice game to reopen it and correct its entries.
    """
    with open_app(user, Options(**given)) as app:
        found = _find_unfinished(app, game)
        if isinstance(found, SavedSeat):
            from yahtz.table.start import return_to_table

            if app.options.tutor:
                raise click.UsageError("That game is at a table, which has no --tutor.")
            return_to_table(app, found)
        elif found.record.ended:
            correct_finished_game(app, found)
        else:
            header = found.record.header
            go_on = resume_reveal if header.rules.has_levels and not app.is_bot else resume_game
            go_on(app._replace(options=options_to_go_on(app, header)), found)


def _find_unfinished(app: App, file_or_handle: str | None) -> SavedGame | SavedSeat:
    """Return the game or seat that the user named, or else the latest. A game is now locked.

    A named score sheet is returned even if it is finished. --player picks among the seats of
    friends who share one account.
    """
    all_seats = seats_to_return_to(app.saver)
    seats = seats_of(app.options.players, all_seats)
    if file_or_handle is None:
        if all_seats and not seats:
            others = ", ".join(sorted({seat.names[0] for seat in all_seats}))
            notice = _("Your seats at tables are under other names: {names}.")
            app.screen.notice(notice.format(names=others))
        return _latest(app, seats)
    if named := [seat for seat in seats if seat.handle == file_or_handle.lower()]:
        return named[0]
    path = history.locate(app.user, file_or_handle)
    if own := seats_for_record(seats, path):
        return own[0]
    path = history.path_to_correct(app.user, path, app.screen.notice)
    return _open_game(app, path, file_or_handle)


def _latest(app: App, seats: list[SavedSeat]) -> SavedGame | SavedSeat:
    """Return the game last played if it is unfinished, or else the unfinished one begun last.

    A table that never began comes after every game.
    """
    seat = latest_seat(seats)
    for listing in history.last_played_first(app.user):
        if own := seats_for_record(seats, listing.path):
            seat = own[0]
            break
        if _is_unfinished_local_game(app, listing.path):
            return _open_game(app, listing.path, listing.handle)
    if seat:
        return only_seat([one for one in seats if one.code == seat.code], app.saver.locks)
    nothing = _("There is no unfinished game. See '{command}'.")
    raise YahtzError(nothing.format(command=app.user.command_hint("games")))


def _is_unfinished_local_game(app: App, path: str) -> bool:
    with skipping_bad_file(app.screen.notice):
        text = read_record_file(path)
        return text.can_be_resumed and not text.record().header.shared
    return False


def _open_game(app: App, path: str, file_or_handle: str) -> SavedGame:
    """Lock a game at one keyboard, taking it over if it is still running."""

    def check(record: Record) -> None:
        if record.ended and (app.is_bot or not record.header.allows_corrections):
            replay = app.user.command_hint(f"replay {file_or_handle}")
            raise YahtzError(_("That game is finished. '{replay}' shows it.").format(replay=replay))
        if record.header.shared:
            raise YahtzError(_("That game belongs to a shared table at which you have no seat."))

    check(record := read_record_file(path).record())
    names = ", ".join(seat.name for seat in record.header.seats)
    what = _("The {rules} game of {names}").format(rules=record.header.rules.name, names=names)
    if listing := history.listing_of(app.user, path):
        take_over(app, listing.name, what)
    saved = SavedGame.resume(app.saver, path)
    # The other yahtz may have finished it while the player was being asked.
    check(saved.record)
    return saved
