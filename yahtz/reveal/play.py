"""Menu commands 1 and 2: playing a game, and what is shown at its end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from yahtz.errors import YahtzError
from yahtz.game import Game, Move
from yahtz.language import _
from yahtz.levels import TOP_LEVEL, Change, Standing
from yahtz.play.game_keys import GameKeys
from yahtz.play.keys import Key, escape_key, one_of
from yahtz.play.loop import Outcome
from yahtz.play.narrator import slip_advice
from yahtz.play.opening import ask_name
from yahtz.play.start import run_local_game, save_or_warn, show_scores, tutor_for
from yahtz.record import Record
from yahtz.reveal.narrator import RevealNarrator
from yahtz.reveal.person import RevealPerson
from yahtz.reveal.progress import Progress
from yahtz.reveal.state import RevealState
from yahtz.store.admission import GameScores
from yahtz.store.history import last_played_first, summaries
from yahtz.terminal.console import InputEnded
from yahtz.terminal.keys import DOWN, PAGE_DOWN

GAMES_SEARCHED_FOR_NAME = 100


class RevealKeys(GameKeys):
    """The keys of a picture game, in which S shows the picture and ESC goes to the menu."""

    def __init__(self, state: RevealState, narrator: RevealNarrator, scores: GameScores) -> None:
        super().__init__(state.app, narrator, scores)
        self._state = state

    def keys(self, game: Game, keys_to_make: Callable[[Move], str]) -> Iterator[Key]:
        if not game.to_roll:
            yield Key("S", _("shows the picture"), one_of("s", DOWN, PAGE_DOWN), self._show_picture)
        yield from super().keys(game, keys_to_make)

    def leave_key(self) -> Key:
        return escape_key(_("goes to the menu, and keeps the game"), Outcome.HALTED)

    def _show_picture(self, answer: str) -> None:
        self._state.show_current_picture()
        if self.single_keys and not self.app.screen.brief:
            self.narrator.redraw(self.record.game)


def start_new_game(state: RevealState) -> None:
    """Start a game and play it, asking first if that drops one in progress."""
    if not state.may_drop_game():
        return
    with _input_needed():
        state.name = state.name or ask_name(state.console, 1, _last_name(state))
    state.start_game()
    return_to_game(state)


def _last_name(state: RevealState) -> str:
    """Return the name in the latest picture game, to offer at a terminal, or ""."""
    if not state.console.at_terminal:
        return ""
    listings = islice(last_played_first(state.app.user), GAMES_SEARCHED_FOR_NAME)
    latest = summaries(listings, notify=lambda message: None)
    headers = (summary.header for _listing, summary in latest)
    return next((header.seats[0].name for header in headers if header.rules.has_levels), "")


def return_to_game(state: RevealState) -> None:
    """Play the game in progress until it ends, or the player goes to the menu."""
    if not (saved := state.game):
        state.beep()
        state.screen.explain(_("No game is in progress. Command 1 starts one."))
        return

    def show_cleared_picture(change: Change) -> None:
        state.beep()
        state.console.pause()
        state.show_picture(change.before.level, change.reached)

    record, scores = saved.record, GameScores(saved, state.top_ten)
    has_real_dice, advice = record.header.dice.typed, slip_advice(state.console)
    if state.console.reads_keys and not has_real_dice:
        advice = _("(A slip? Press - to take it back.)")
    tutor = tutor_for(state.app, record.header)
    narrator = RevealNarrator(
        state.screen, record, show_cleared_picture, state.library, advice, tutor
    )
    keys = RevealKeys(state, narrator, scores).keys
    person = RevealPerson(state.app, narrator, keys, record)
    with _input_needed():
        outcome = run_local_game(state.app, scores, narrator, person.choose, state.save)
    if outcome is Outcome.HALTED:
        save_or_warn(state.app, saved)
        return
    show_scores(state.app, scores)
    state.set_game(None)
    _show_ending(state, record, narrator)


@contextmanager
def _input_needed() -> Iterator[None]:
    """Make the end of input an error here. In the menus it only ends the run."""
    try:
        yield
    except InputEnded as error:
        raise YahtzError(str(error)) from None


def _show_ending(state: RevealState, record: Record, narrator: RevealNarrator) -> None:
    """Show what the total earned and the picture, and offer a winner a fresh start."""
    state.screen.gap()
    cleared, end = narrator.show_final_change(record.game), Progress().after(record)
    if not cleared:
        state.console.pause()
    # At either end of the scale, the picture just cleared is the current one.
    if not (cleared and end.standing.percent):
        state.show_picture(*((TOP_LEVEL, 100) if end.won else end.standing))
    question = _("You keep all the pictures. Start afresh at level 1 (y/N)?")
    if end.won and state.confirm(question):
        state.progress_store.update(state.progress._replace(standing=Standing()))
