"""A new game, from the title to the first roll."""

from contextlib import closing

from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.store.records.file import check_free
from yahtz.store.records.history import last_game_if_unfinished
from yahtz.store.records.record import Record, new_header
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.options import Options
from yahtz.ui.play.opening import seat_players, show_title
from yahtz.ui.streams import open_console


def play(rules: Rules, options: Options) -> None:
    with open_console(options) as console:
        if options.record:
            check_free(options.record)
        screen = console.screen
        top_ten = TopTen(rules, options.scores, screen.notice)
        show_title(screen, _(rules.subtitle), options.practice, options.hints)
        if console.at_terminal and (last := last_game_if_unfinished()):
            reminder = _("Your last game is unfinished. To go on with it: yahtz resume {handle}")
            screen.explain(reminder.format(handle=last.handle))
        seats = seat_players(console, rules, options.players, options.computers)
        # The opening questions need none of this, and come sooner without it.
        from yahtz.store.records.live import Saver
        from yahtz.ui.play.sitting import sit_down

        header = new_header(rules, seats, options.dice_source(), options.practice, options.scores)
        saver = Saver(screen.notice, console.at_terminal)
        with closing(saver.start(Record(header), options.record)) as live:
            sit_down(console, live, top_ten, options.hints)
