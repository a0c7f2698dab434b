"""A new game, from the title to the first roll."""

from contextlib import closing

from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.store.records.file import check_free
from yahtz.store.records.history import last_game_if_unfinished
from yahtz.store.records.record import Record, new_header
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.play.opening import seat_players, show_title
from yahtz.ui.play.options import PlayOptions
from yahtz.ui.terminal.console import open_console


def play(rules: Rules, options: PlayOptions) -> None:
    with open_console(options) as console:
        if options.record:
            check_free(options.record)
        screen = console.screen
        scores = TopTen(rules.name, options.scores, screen.notice)
        if rules.automatic:
            subtitle = _("The dice game of 1996. Press ? for the keys.")
        else:
            subtitle = _("The board game's rules: you pick the box. Press ? for the keys.")
        show_title(screen, subtitle, options.practice, options.hints)
        if console.at_terminal and (last := last_game_if_unfinished()):
            reminder = _("Your last game is unfinished. To go on with it: yahtz resume {handle}")
            screen.explain(reminder.format(handle=last.handle))
        seats = seat_players(console, rules, options.players, options.computers)
        # The opening questions need none of this, and come sooner without it.
        from yahtz.store.records.live import Saver
        from yahtz.ui.play.sitting import play_on

        header = new_header(rules, seats, options.dice_source(), options.practice, options.scores)
        saver = Saver(screen.notice, console.at_terminal)
        with closing(saver.start(Record(header), options.record)) as live:
            play_on(console, live, scores, options.hints)
