"""`yahtz resume` and `yahtz again`: a stored game goes on, or is followed by another like it."""

from yahtz.errors import YahtzError
from yahtz.files.safe import Notify
from yahtz.game import Seat
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store.records import history
from yahtz.store.records.live import SavedGame
from yahtz.store.records.record import Header
from yahtz.store.scores.top_ten import TopTen, is_top_ten
from yahtz.ui.options import Options
from yahtz.ui.play.opening import show_title
from yahtz.ui.play.sitting import sit_down
from yahtz.ui.terminal.console import Console


def resume(console: Console, options: Options, live: SavedGame) -> None:
    screen, header = console.screen, live.record.header
    top_ten = TopTen(header.rules, options.scores, screen.notice)
    if not options.as_json:
        subtitle = _("The game goes on. Press ? for the keys.")
        show_title(screen, subtitle, header.practice, header.dice, options.hints)
    sit_down(console, live, top_ten, options)


def rematch(options: Options, notify: Notify) -> tuple[Rules, Options, list[Seat]]:
    """The rules, dice and seats of the latest game, with the next seat first."""
    latest = next(history.summaries(history.recent(), notify), None)
    if not latest:
        nothing = _("There is no game to repeat yet. To play one: {command}")
        raise YahtzError(nothing.format(command=spelled("")))
    header = latest[1].header
    if header.shared:
        shared = _("The latest game was at a shared table. To open another: {command}")
        raise YahtzError(shared.format(command=spelled("host")))
    first, *others = header.seats
    # An ordinary game of version 1 has a seed, but was played as if it had none.
    dice = header.dice.for_next_game(0) if header.practice or header.dice.typed else None
    scores = options.scores or scores_named_in(header, notify)
    options = options._replace(same_dice=dice, scores=scores, players=(first.name,))
    return RULE_SETS[header.rules.name], options, [*others, first]


def scores_named_in(header: Header, notify: Notify) -> str | None:
    if header.scores is None or is_top_ten(header.scores):
        return header.scores
    message = _("This game's top-score table is no longer at {path}. --scores can name one.")
    notify(message.format(path=header.scores))
    return None
