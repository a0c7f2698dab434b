"""`yahtz resume` and `yahtz again`: a stored game goes on, or is followed by another like it."""

from yahtz.errors import YahtzError
from yahtz.files.safe import Notify
from yahtz.game import Seat
from yahtz.language import _
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store.records import history
from yahtz.store.records.file import PlayedElsewhere
from yahtz.store.records.live import LiveGame, Saver
from yahtz.store.records.record import Header
from yahtz.store.scores.top_ten import TopTen, is_top_ten
from yahtz.ui.options import Options
from yahtz.ui.play.opening import show_title
from yahtz.ui.play.sitting import sit_down
from yahtz.ui.terminal.console import Console


def claim_game(console: Console, file_or_handle: str | None) -> LiveGame:
    """The game that the player named, or else the latest unfinished one."""
    saver = Saver(console.screen.notice, console.at_terminal)
    if file_or_handle is None:
        return _resume_latest(saver, console.screen.notice)
    return saver.resume(history.locate(file_or_handle))


def resume(console: Console, options: Options, live: LiveGame) -> None:
    screen, header = console.screen, live.record.header
    top_ten = TopTen(header.rules, options.scores, screen.notice)
    subtitle = _("The game goes on. Press ? for the keys.")
    show_title(screen, subtitle, header.practice, header.dice, options.hints)
    sit_down(console, live, top_ten, options.hints)


def rematch(options: Options, notify: Notify) -> tuple[Rules, Options, list[Seat]]:
    """The rules, dice and seats of the latest game, with the next seat first."""
    latest = next(history.summaries(history.recent(), notify), None)
    if not latest:
        raise YahtzError(_("There is no game to repeat yet. Type yahtz to play one."))
    header = latest[1].header
    first, *others = header.seats
    # An ordinary game of version 1 has a seed, but was played as if it had none.
    dice = header.dice.for_next_game(0) if header.practice or header.dice.typed else None
    scores = options.scores or scores_named_in(header, notify)
    options = options._replace(same_dice=dice, scores=scores, players=(first.name,))
    return RULE_SETS[header.rules.name], options, [*others, first]


def _resume_latest(saver: Saver, notify: Notify) -> LiveGame:
    passed_over = None
    for path in history.recent_paths(finished=False):
        try:
            live = saver.resume(path)
        except PlayedElsewhere as error:
            passed_over = passed_over or error
        else:
            if passed_over:
                notify(_("A later game is being played elsewhere, so this is the one before."))
            return live
    raise passed_over or YahtzError(_("There is no unfinished game. See 'yahtz games'."))


def scores_named_in(header: Header, notify: Notify) -> str | None:
    if header.scores is None or is_top_ten(header.scores):
        return header.scores
    message = _("This game's top-score table is no longer at {path}. --scores can name one.")
    notify(message.format(path=header.scores))
    return None
