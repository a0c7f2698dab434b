"""One game, from the title to the top ten."""

from contextlib import closing

from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.store.history import last_game_if_unfinished
from yahtz.store.live_game import LiveGame, Saver
from yahtz.store.record import Record, new_header
from yahtz.store.record_file import check_free
from yahtz.store.top_scores import TopScores
from yahtz.ui.console import Console, open_console
from yahtz.ui.ending import enter_scores
from yahtz.ui.loop import play_out
from yahtz.ui.narrator import Narrator
from yahtz.ui.opening import seat_players, show_title
from yahtz.ui.options import PlayOptions
from yahtz.ui.person import Halted, Person


def play(rules: Rules, options: PlayOptions) -> None:
    if options.record:
        check_free(options.record)
    with open_console(options) as console:
        screen = console.screen
        scores = TopScores(rules.name, options.scores, screen.notice)
        show_title(screen, _("The dice game of 1996. Press ? for the keys."), options.practice)
        if console.at_terminal and (last := last_game_if_unfinished()):
            reminder = _("Your last game is unfinished. To go on with it: yahtz resume {handle}")
            screen.explain(reminder.format(handle=last.handle))
        screen.gap()
        seats = seat_players(console, options.players)
        header = new_header(rules, seats, options.dice_source(), options.practice, options.scores)
        saver = Saver(screen.notice, console.at_terminal)
        with closing(saver.start(Record(header), options.record)) as live:
            play_on(console, live, scores)


def play_on(console: Console, live: LiveGame, scores: TopScores) -> None:
    screen = console.screen
    narrator = Narrator(screen)
    if live.record.game.has_choice:
        narrator.show_roll(live.record.game)
    try:
        for step in play_out(live, Person(console, narrator).choose):
            narrator.tell(step)
    except Halted:
        screen.say(_("Game halted."))
    else:
        narrator.show_result(live.record.game)
        enter_scores(screen, live, scores)
    finally:
        if live.saved and live.listing and not live.record.ended:
            screen.explain(_("It is saved. To go on with it: yahtz resume"))
