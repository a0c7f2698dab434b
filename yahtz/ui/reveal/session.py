"""One run of the picture game, from the title to Exit."""

from collections.abc import Callable
from contextlib import closing, suppress

from yahtz import __version__
from yahtz.language import _
from yahtz.store.campaign import stored_progress
from yahtz.store.live_game import LiveGame, Saver
from yahtz.store.record_file import check_free
from yahtz.store.settings import load_settings
from yahtz.ui.console import Console, InputEnded, open_console
from yahtz.ui.opening import show_title
from yahtz.ui.options import PlayOptions
from yahtz.ui.reveal.gallery import see_previous_pictures
from yahtz.ui.reveal.libraries import load_library
from yahtz.ui.reveal.menu import ask_command, show_menu
from yahtz.ui.reveal.play import play_new_game, return_to_game
from yahtz.ui.reveal.saves import load_or_save
from yahtz.ui.reveal.setup import run_setup
from yahtz.ui.reveal.sitting import Sitting
from yahtz.ui.screen import ACCENT, WARNING
from yahtz.ui.top_ten import show_top_ten


def play_reveal(options: PlayOptions) -> None:
    with open_console(options) as console:
        if options.record:
            check_free(options.record)
        saver = Saver(console.screen.notice, console.at_terminal)
        with closing(Sitting(console, options, saver)) as sitting:
            if not options.practice:
                sitting.restore()
            # A card whose ending a crash cut short still has a score to enter.
            _run(sitting, straight_to_game=bool(sitting.live and sitting.live.record.game.over))


def resume_reveal(console: Console, options: PlayOptions, saver: Saver, live: LiveGame) -> None:
    """A game that the progress has moved on from is played out beside it, not in its place."""
    with closing(Sitting(console, options, saver)) as sitting:
        sitting.practice = live.record.header.practice
        if (
            not sitting.practice
            and live.listing
            and live.listing.name == stored_progress(saver).game
        ):
            live.close()
            sitting.restore()
        else:
            sitting.take_up(live)
        _run(sitting, straight_to_game=True)


def _run(sitting: Sitting, straight_to_game: bool) -> None:
    screen = sitting.screen
    settings = load_settings(screen.notice)
    sitting.settings = settings or sitting.settings
    subtitle = _("The picture game of 1994. Play well, and the picture clears.")
    show_title(screen, subtitle, sitting.practice, sitting.hints)
    if not sitting.campaign.stored:
        screen.explain(_("Your stored level and percentage are left as they are."), WARNING)
    # Input may end anywhere in the menus. In the middle of a game it is an error.
    with suppress(InputEnded):
        if straight_to_game:
            return_to_game(sitting)
        elif not settings and sitting.console.at_terminal:
            run_setup(sitting)
        while True:
            show_menu(sitting)
            command = ask_command(sitting.console)
            if command in ACTIONS:
                ACTIONS[command](sitting)
            elif command == "0" and sitting.console.confirm(_("Exit (y/N)?")):
                return


def _see_high_scores(sitting: Sitting) -> None:
    show_top_ten(sitting.screen, sitting.scores.latest())


def _about(sitting: Sitting) -> None:
    sitting.screen.say(f"yahtz {__version__}", ACCENT)
    sitting.screen.explain(
        _(
            "Every box you fill moves the percentage, by less as the levels rise. At +100% the "
            "picture is clear and you go up a level; at -100% you go down one. Level 10 wins. "
            "Your progress is saved as you play."
        )
    )
    sitting.screen.explain(
        _(
            "This is an independent remake, with new pictures, of a DOS game by JSD Productions "
            "(1994). To play for your own photos, see: yahtz library build --help"
        )
    )


ACTIONS: dict[str, Callable[[Sitting], None]] = {
    "1": play_new_game,
    "2": return_to_game,
    "3": Sitting.show_current,
    "4": see_previous_pictures,
    "5": _see_high_scores,
    "6": load_library,
    "7": load_or_save,
    "8": _about,
    "9": run_setup,
}
