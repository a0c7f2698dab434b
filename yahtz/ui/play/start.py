"""A new game, from the title to the first roll.

The opening questions need no record, board or JSON, and come a sixth sooner without them.
"""

import os
from collections.abc import Sequence

from yahtz.files.places import last_game_path
from yahtz.files.safe import check_name_is_free
from yahtz.game import Seat
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.rules.base import Rules
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.options import Options
from yahtz.ui.play.opening import make_seats, seat_players, show_title
from yahtz.ui.streams import open_console
from yahtz.ui.terminal.screen import Screen


def play(rules: Rules, options: Options, seats: Sequence[Seat] = ()) -> None:
    with open_console(options) as console:
        if options.record:
            check_name_is_free(options.record)
        screen = console.screen
        top_ten = TopTen(rules, options.scores, screen.notice)
        if options.as_json:
            seats = seats or make_seats(options.players, options.computers)
        else:
            subtitle = _(rules.subtitle)
            show_title(screen, subtitle, options.practice, options.dice_source(), options.hints)
            if console.at_terminal and os.path.exists(last_game_path()):
                _mention_last_game(screen)
            seats = seats or seat_players(console, rules, options.players, options.computers)
        from yahtz.ui.play.sitting import deal

        deal(console, rules, seats, options, top_ten)


def _mention_last_game(screen: Screen) -> None:
    from yahtz.store.records.history import last_game_if_unfinished

    if last := last_game_if_unfinished():
        reminder = _("Your last game is unfinished. To go on with it: {command}")
        screen.explain(reminder.format(command=spelled(f"resume {last.handle}")))
