"""One run of the picture game, from the title to Exit."""

from collections.abc import Callable
from contextlib import closing, suppress

from yahtz import __version__
from yahtz.files.safe import check_name_is_free
from yahtz.language import _
from yahtz.reach import guest
from yahtz.rules.reveal import REVEAL
from yahtz.store.progress import stored_progress
from yahtz.store.records.live import SavedGame, Saver
from yahtz.store.settings import load_settings
from yahtz.ui.draw.picture import PERCENTAGE_CAVEAT
from yahtz.ui.draw.top_ten import show_top_ten
from yahtz.ui.options import Options
from yahtz.ui.play.opening import show_title
from yahtz.ui.reveal.libraries import load_library, see_previous_pictures
from yahtz.ui.reveal.menu import ask_command, show_menu
from yahtz.ui.reveal.play import play_new_game, return_to_game
from yahtz.ui.reveal.saves import load_or_save
from yahtz.ui.reveal.setup import run_setup
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.streams import open_console
from yahtz.ui.terminal.console import Console, InputEnded
from yahtz.ui.terminal.screen import ACCENT, WARNING


def play_reveal(options: Options, deal_at_once: bool = False) -> None:
    with open_console(options) as console:
        if options.record:
            check_name_is_free(options.record)
        saver = Saver(console.screen.notice, console.at_terminal)
        with closing(Visit(console, options, saver)) as visit:
            if not (visit.dice.fixed or visit.dice.typed):
                visit.restore()
            # A card whose ending a crash cut short still has a score to enter.
            if visit.live and visit.live.record.game.over:
                _run(visit, return_to_game)
            else:
                _run(visit, play_new_game if deal_at_once else None)


def resume_reveal(console: Console, options: Options, live: SavedGame) -> None:
    """A game that the progress has moved on from is played out beside it, not in its place."""
    saver = live.saver
    with closing(Visit(console, options, saver)) as visit:
        visit.practice = live.record.header.practice
        if live.record.header.dice.typed:
            visit.dice = live.record.header.dice
        if not visit.practice and live.listing and live.listing.name == stored_progress(saver).game:
            live.close()
            visit.restore()
        else:
            visit.take_up(live)
        _run(visit, return_to_game)


def _run(visit: Visit, first: Callable[[Visit], None] | None) -> None:
    screen = visit.screen
    settings = load_settings(screen.notice)
    visit.settings = settings or visit.settings
    show_title(screen, _(REVEAL.subtitle), visit.practice, visit.dice, visit.hints)
    if visit.hints:
        screen.explain(_(PERCENTAGE_CAVEAT))
    if not visit.campaign.stored:
        screen.explain(_("Your stored level and percentage are left as they are."), WARNING)
    # Input may end anywhere in the menus. In the middle of a game it is an error.
    with suppress(InputEnded):
        if first:
            first(visit)
        elif not settings and visit.console.at_terminal:
            run_setup(visit)
        while True:
            show_menu(visit)
            command = ask_command(visit.console)
            if command in ACTIONS:
                ACTIONS[command](visit)
            elif command == "0" and visit.console.confirm(_("Exit (y/N)?")):
                return


def _see_high_scores(visit: Visit) -> None:
    show_top_ten(visit.screen, visit.top_ten.latest())


def _about(visit: Visit) -> None:
    visit.screen.say(f"yahtz {__version__}", ACCENT)
    visit.screen.explain(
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
    visit.screen.explain(origin if guest() else f"{origin} {photos}")


ACTIONS: dict[str, Callable[[Visit], None]] = {
    "1": play_new_game,
    "2": return_to_game,
    "3": Visit.show_current,
    "4": see_previous_pictures,
    "5": _see_high_scores,
    "6": load_library,
    "7": load_or_save,
    "8": _about,
    "9": run_setup,
}
