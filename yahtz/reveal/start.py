"""One run of the picture game, from the title to Exit."""

from collections.abc import Callable
from contextlib import closing, suppress

from yahtz import __version__
from yahtz.dice import DiceSource, SystemDice
from yahtz.draw.top_ten import show_top_ten
from yahtz.language import N_, _
from yahtz.play.app import App
from yahtz.play.opening import introduce_game, show_title
from yahtz.reveal.libraries import load_library, see_previous_pictures
from yahtz.reveal.menu import ask_command, show_menu
from yahtz.reveal.play import return_to_game, start_new_game
from yahtz.reveal.progress import stored_progress
from yahtz.reveal.saves import load_or_save
from yahtz.reveal.setup import run_setup
from yahtz.reveal.state import RevealState
from yahtz.rules.reveal import REVEAL
from yahtz.store.history import named_listing
from yahtz.store.saved_game import SavedGame
from yahtz.store.settings import load_settings
from yahtz.terminal.console import InputEnded
from yahtz.terminal.screen import ACCENT, WARNING


def play_reveal(app: App, dice: DiceSource, start_at_once: bool = False) -> None:
    """Run the picture game from its menu, or with `start_at_once` from a new game."""
    with closing(RevealState(app, dice)) as state:
        if not (state.dice.fixed or state.dice.typed):
            state.load_progress()
        # A game whose ending a crash cut short still has a score to enter.
        if state.game and state.game.record.game.over:
            _run_menu(state, return_to_game)
        else:
            _run_menu(state, start_new_game if start_at_once else None)


def resume_reveal(app: App, saved: SavedGame) -> None:
    """Go on with a stored picture game. One that was dropped earlier moves no stored progress."""
    header = saved.record.header
    with closing(RevealState(app, header.dice if header.dice.typed else SystemDice())) as state:
        state.practice = header.practice
        in_play = "" if state.practice else stored_progress(app.saver).game
        if in_play and saved.listing == named_listing(app.user, in_play):
            saved.release()
            state.load_progress()
        else:
            state.set_game(saved)
        _run_menu(state, return_to_game)


def _run_menu(state: RevealState, first: Callable[[RevealState], None] | None) -> None:
    """Show the title, run any `first` command, and then take commands until Exit."""
    screen = state.screen
    settings = load_settings(state.app.saver)
    state.settings = settings or state.settings
    show_title(screen, _(REVEAL.subtitle))
    introduce_game(state.app, REVEAL, state.practice, state.dice, state.app.options.hints)
    if not state.progress_store.is_open:
        screen.explain(_("Your stored level and percentage are left as they are."), WARNING)
    # Input may end anywhere in the menus. In the middle of a game it is an error.
    with suppress(InputEnded):
        if first:
            first(state)
        elif not settings and state.console.at_terminal:
            run_setup(state)
        key = "?"
        while True:
            names = {key: _(name) for key, (name, _run) in COMMANDS.items()}
            show_menu(state, names, is_known=key in COMMANDS)
            if (key := ask_command(state, names)) in COMMANDS:
                _name, run = COMMANDS[key]
                if run(state):
                    return


def _see_high_scores(state: RevealState) -> None:
    show_top_ten(state.screen, state.top_ten.reload())


def _about(state: RevealState) -> None:
    state.screen.say(f"yahtz {__version__}", ACCENT)
    state.screen.explain(
        _(
            "Every box you fill moves the percentage, by less as the levels rise. At +100% the "
            "picture is clear and you go up a level; at -100% you go down one. Level 10 wins. "
            "Your progress is saved as you play."
        )
    )
    origin = _(
        "This is an independent remake, with new pictures, of a DOS game by JSD Productions (1994)."
    )
    photos = _("To play for your own photos, see: yahtz library build --help")
    state.screen.explain(origin if state.app.user.is_guest else f"{origin} {photos}")


# Each key's command: its name, and a function that returns True to end the run.
COMMANDS: dict[str, tuple[str, Callable[[RevealState], bool | None]]] = {
    "1": (N_("Play a new game"), start_new_game),
    "2": (N_("Return to the game"), return_to_game),
    "3": (N_("See current picture"), RevealState.show_current_picture),
    "4": (N_("See previous pictures"), see_previous_pictures),
    "5": (N_("See the high scores"), _see_high_scores),
    "6": (N_("Load another library"), load_library),
    "7": (N_("Load/Save game"), load_or_save),
    "8": (N_("About"), _about),
    "9": (N_("Setup"), run_setup),
    "0": (N_("Exit"), lambda state: state.confirm(_("Exit (y/N)?"))),
}
