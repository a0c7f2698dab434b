"""The reports on stored games and scores: `yahtz games`, `replay` and `scores`."""

import datetime
import json
from typing import NamedTuple

from yahtz.dice import SystemDice
from yahtz.draw.top_ten import show_top_ten
from yahtz.errors import YahtzError
from yahtz.files.safe import is_locked
from yahtz.game import Seat, SideAction
from yahtz.language import _
from yahtz.names import LONGEST_NAME, printable
from yahtz.play.app import App
from yahtz.play.narrator import Narrator
from yahtz.record import Record, make_seats, new_header
from yahtz.reveal.narrator import RevealNarrator
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store import history
from yahtz.store.history import Listing
from yahtz.store.record_format import Summary
from yahtz.store.top_ten import current_top_ten
from yahtz.table.seats import SavedSeat, saved_seats, seats_for_record
from yahtz.table.store import TableStore
from yahtz.terminal.screen import ACCENT, WARNING, Screen
from yahtz.terminal.text import shorten, width, wrap, wrap_words
from yahtz.user import User

MOST_SHOWN = 20


class ListedGame(NamedTuple):
    """One row of `yahtz games`. A table that never began has no record, and so no path."""

    handle: str
    path: str | None
    summary: Summary


def print_games(screen: Screen, user: User, show_all: bool, as_json: bool) -> None:
    """List the user's games, the last begun first, and then any tables that never began."""
    listings = history.recent(user)
    shown = listings if show_all or as_json else listings[:MOST_SHOWN]
    games = _stored_games(shown, screen)
    seats = saved_seats(user, screen.notice)
    games += [_table_not_begun(one) for one in seats if not (one.has_begun or one.is_between_games)]
    if as_json:
        screen.say(json.dumps([_as_json(user, game) for game in games]))
        return
    if not games:
        nothing = _("No games yet. To play one: {command}")
        screen.explain(nothing.format(command=user.command_hint("")))
        return
    for game in games:
        _show_game(screen, game)
    if len(shown) < len(listings):
        more = _("These are the latest {shown} of {count}; --all lists all.")
        screen.explain(more.format(shown=len(shown), count=len(listings)))
    how = _(
        "{yahtz} resume HANDLE goes on with a game, replay HANDLE shows it, and "
        "games --forget HANDLE deletes it."
    )
    screen.explain(how.format(yahtz=user.program_name))


def forget_game(app: App, handle: str, as_json: bool) -> None:
    """Delete a game or a seat. At a terminal, show it and ask first."""
    screen, user = app.screen, app.user
    listings = list(filter(None, [history.listing_with_handle(user, handle)]))
    all_seats = saved_seats(user, screen.notice)
    seats = [seat for seat in all_seats if seat.handle == handle]
    if not (listings or seats):
        raise YahtzError(f"There is no game '{handle}'. See '{user.command_hint('games')}'.")
    games = _stored_games(listings, screen)
    is_finished = any(game.summary.finished for game in games)
    if app.console.at_terminal and not as_json:
        for game in (*games, *map(_table_not_begun, seats)):
            _show_game(screen, game)
        if not app.console.confirm(_("Forget this game for good (y/N)?")):
            return
    seats += seats_for_record(all_seats, listings[0].path) if listings else []
    locks = [*(seat.lock_name for seat in seats), *(listing.name for listing in listings)]
    if any(map(app.saver.locks.is_held_elsewhere, locks)):
        running = _("That game is running. To take it over, and then halt it: {command}")
        raise YahtzError(running.format(command=user.command_hint(f"resume {handle}")))
    for seat in seats:
        TableStore(app.saver, seat).give_up_seat()
    for listing in listings:
        listing.forget()
    screen.say(json.dumps({"forgotten": handle}) if as_json else _("The game is forgotten."))
    if is_finished and not as_json:
        screen.explain(_("Any score that it put in the top ten stays there."))


def _stored_games(listings: list[Listing], screen: Screen) -> list[ListedGame]:
    found = history.summaries(listings, screen.notice)
    return [ListedGame(listing.handle, listing.path, summary) for listing, summary in found]


def _table_not_begun(seat: SavedSeat) -> ListedGame:
    """Return a saved seat in the form of a game in which nobody has scored yet."""
    dice = seat.host.dice if seat.host else SystemDice()
    header = new_header(RULE_SETS[seat.rules], make_seats(seat.names, ()), dice, dice.fixed, None)
    taken = datetime.datetime.fromtimestamp(seat.taken).astimezone()
    record = Record(header._replace(shared=True, started=taken))
    return ListedGame(seat.handle, None, Summary(record.header, record.results(), finished=False))


def _show_game(screen: Screen, game: ListedGame) -> None:
    """Show one game's handle, date, rules, state and scores, on as few lines as fit."""
    summary, header, state = game.summary, game.summary.header, _state_words(game)
    when = f"{header.started.astimezone():%Y-%m-%d %H:%M}"
    # A name may be shortened to fit a line, but its score is never cut.
    longest = LONGEST_NAME if screen.brief else screen.columns - 12
    parts = []
    for seat, result in zip(header.seats, summary.results, strict=True):
        label = Seat(shorten(seat.name, longest), had_stand_in=result.stand_in).label
        parts += wrap(f"{label} {result.score},", longest + 9)
    parts[-1] = parts[-1].removesuffix(",")
    kinds = {
        _("shared"): header.shared,
        _("practice"): header.practice,
        _("real dice"): header.dice.typed,
    }
    parts += [f"({kind})" for kind, applies in kinds.items() if applies]
    players = " ".join(parts)
    if screen.brief:
        screen.say(f"{game.handle}: {when}, {header.rules.name}, {state}, {players}.")
        return
    lead = f"{screen.paint(game.handle, ACCENT)}  {when}  {header.rules.name:8}"
    shown_state = screen.paint(f"{state:10}", "" if summary.finished else WARNING)
    if width(players) <= screen.columns - 50:
        screen.say(f"{lead}  {shown_state}  {players}")
        return
    is_wide = screen.columns >= 50
    screen.draw([f"{lead}  {shown_state}"] if is_wide else [lead, f"  {shown_state}"])
    screen.draw(f"  {line}" for line in wrap_words(parts, screen.columns - 3))


def _state_words(game: ListedGame) -> str:
    """Return the word for a game's state, such as "finished" or "in play"."""
    if game.path is None:
        return _("not begun")
    if game.summary.finished:
        return _("finished")
    if game.summary.out_of_dice:
        return _("no dice")
    return _("in play") if is_locked(game.path) else _("unfinished")


def _as_json(user: User, game: ListedGame) -> dict[str, object]:
    summary, header = game.summary, game.summary.header
    return {
        "handle": game.handle,
        "file": None if user.is_guest else game.path,
        "started": header.started.isoformat(timespec="seconds"),
        "rules": header.rules.name,
        "begun": game.path is not None,
        "finished": summary.finished,
        "practice": header.practice,
        "real_dice": header.dice.typed,
        "shared": header.shared,
        "players": [
            {"name": seat.name, "score": result.score}
            | ({"stand_in": True} if result.stand_in else {})
            for seat, result in zip(header.seats, summary.results, strict=True)
        ],
    }


def replay(screen: Screen, record: Record) -> None:
    """Show every move of a recorded game again, without waiting."""
    header = record.header
    heading = _("A game of {rules}, begun on {date}.")
    date = header.started.astimezone().date()
    screen.explain(heading.format(rules=header.rules.name, date=date), ACCENT)
    shown = Record(header)
    narrator = Narrator(screen, own_seats=())
    if header.rules.has_levels:
        narrator = RevealNarrator(screen, shown, own_seats=())
    # In a tutored game the first hint stands for the tutor, and nobody asked for it.
    hints = (step for step in record.log if step.move is SideAction.HINT)
    tutors_hint = next(hints, None) if header.tutor else None
    for step in record.log:
        if step is not tutors_hint:
            narrator.show_step(shown.add(step.move))
    if record.game.over:
        narrator.show_result(record.game)
        if isinstance(narrator, RevealNarrator):
            narrator.show_final_change(record.game)
    else:
        screen.explain(_("The record ends here, with the game unfinished."), WARNING)


def print_scores(
    screen: Screen, user: User, rules: Rules, named_path: str | None, as_json: bool
) -> None:
    """Show a rule set's top ten, and at a terminal where its file is."""
    path, ranking = current_top_ten(user, rules, named_path, screen.notice)
    if as_json:
        rows = [
            {"rank": rank, "name": name, "score": score, "date": date.isoformat()}
            for rank, (name, score, date) in enumerate(ranking, start=1)
        ]
        screen.say(json.dumps(rows))
        return
    show_top_ten(screen, ranking, dates=screen.columns > 40)
    if screen.is_terminal and not user.is_guest:
        screen.say(_("Kept in {path}").format(path=printable(path)))
