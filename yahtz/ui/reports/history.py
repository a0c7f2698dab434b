"""The reports on stored games and scores: `yahtz games`, `replay` and `scores`."""

import json

from yahtz.files.safe import is_locked
from yahtz.language import _
from yahtz.names import LONGEST_NAME, printable
from yahtz.rules.base import Rules
from yahtz.store.records import history
from yahtz.store.records.format import Summary
from yahtz.store.records.history import Listing
from yahtz.store.records.record import Record
from yahtz.store.scores.top_ten import current_top_ten
from yahtz.ui.draw.top_ten import show_top_ten
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.reveal.narrator import RevealNarrator
from yahtz.ui.terminal.screen import ACCENT, WARNING, Screen
from yahtz.ui.terminal.text import shorten, width, wrap_words
from yahtz.user import User

MOST_SHOWN = 20


def print_games(screen: Screen, user: User, show_all: bool, as_json: bool) -> None:
    """List the user's games, the last played first."""
    listings = history.recent(user)
    shown = listings if show_all or as_json else listings[:MOST_SHOWN]
    games = list(history.summaries(shown, screen.notice))
    if as_json:
        screen.say(json.dumps([_as_json(user, *game) for game in games]))
        return
    if not games:
        screen.explain(
            _("No games yet. To play one: {command}").format(command=user.command_hint(""))
        )
        return
    for listing, summary in games:
        _show_game(screen, listing, summary)
    if len(shown) < len(listings):
        more = _("These are the latest {shown} of {count}; --all lists all.")
        screen.explain(more.format(shown=len(shown), count=len(listings)))
    how = _("{yahtz} resume HANDLE goes on with a game; {yahtz} replay HANDLE shows it.")
    screen.explain(how.format(yahtz=user.program_name))


def _show_game(screen: Screen, listing: Listing, summary: Summary) -> None:
    """Show one game's handle, date, rules, state and scores, on as few lines as fit."""
    header, state = summary.header, _state_words(listing, summary)
    when = f"{header.started:%Y-%m-%d %H:%M}"
    # A name may be shortened to fit a line, but its score is never cut.
    longest = LONGEST_NAME if screen.brief else screen.columns - 12
    scores = zip(header.seats, summary.results, strict=True)
    parts = [f"{shorten(seat.name, longest)} {result.score}," for seat, result in scores]
    parts[-1] = parts[-1].removesuffix(",")
    parts += [f"({_('practice')})"] * header.practice + [f"({_('real dice')})"] * header.dice.typed
    players = " ".join(parts)
    if screen.brief:
        screen.say(f"{listing.handle}: {when}, {header.rules.name}, {state}, {players}.")
        return
    lead = f"{screen.paint(listing.handle, ACCENT)}  {when}  {header.rules.name:8}"
    shown_state = screen.paint(f"{state:10}", "" if summary.finished else WARNING)
    if width(players) <= screen.columns - 50:
        screen.say(f"{lead}  {shown_state}  {players}")
        return
    is_wide = screen.columns >= 50
    screen.draw([f"{lead}  {shown_state}"] if is_wide else [lead, f"  {shown_state}"])
    screen.draw(f"  {line}" for line in wrap_words(parts, screen.columns - 3))


def _state_words(listing: Listing, summary: Summary) -> str:
    """Return the word for a game's state, such as "finished" or "in play"."""
    if summary.finished:
        return _("finished")
    if summary.out_of_dice:
        return _("no dice")
    return _("in play") if is_locked(listing.path) else _("unfinished")


def _as_json(user: User, listing: Listing, summary: Summary) -> dict[str, object]:
    header = summary.header
    return {
        "handle": listing.handle,
        "file": None if user.is_guest else listing.path,
        "started": header.started.isoformat(),
        "rules": header.rules.name,
        "finished": summary.finished,
        "practice": header.practice,
        "real_dice": header.dice.typed,
        "shared": header.shared,
        "players": [
            {"name": seat.name, "score": result.score}
            for seat, result in zip(header.seats, summary.results, strict=True)
        ],
    }


def replay(screen: Screen, record: Record) -> None:
    """Show every move of a recorded game again, without waiting."""
    header = record.header
    heading = _("A game of {rules}, begun on {date}.")
    screen.explain(heading.format(rules=header.rules.name, date=header.started.date()), ACCENT)
    narrator = (
        RevealNarrator(screen, Record(header)) if header.rules.has_levels else Narrator(screen)
    )
    for step in record.log:
        if step.before.has_choice and not step.before.computer:
            narrator.say_choice(step)
        narrator.show_step(step)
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
