"""`yahtz resume`: goes on with a saved game."""

from yahtz.errors import YahtzError
from yahtz.files.safe import Notify
from yahtz.language import _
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
    show_title(screen, _("The game goes on. Press ? for the keys."), header.practice, options.hints)
    sit_down(console, live, top_ten, options.hints)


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
