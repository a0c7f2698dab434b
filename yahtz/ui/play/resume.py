"""`yahtz resume`: goes on with a saved game."""

from contextlib import closing

from yahtz.errors import YahtzError
from yahtz.files.safe import Notify
from yahtz.language import _
from yahtz.rules.reveal import REVEAL
from yahtz.store.records import history
from yahtz.store.records.file import PlayedElsewhere
from yahtz.store.records.live import LiveGame, Saver
from yahtz.store.records.record import Header
from yahtz.store.scores.top_ten import TopTen, is_top_ten
from yahtz.ui.play.opening import show_title
from yahtz.ui.play.options import PlayOptions
from yahtz.ui.play.sitting import play_on
from yahtz.ui.terminal.console import open_console


def resume(file_or_handle: str | None, options: PlayOptions) -> None:
    with open_console(options) as console:
        screen = console.screen
        saver = Saver(screen.notice, console.at_terminal)
        if file_or_handle is None:
            live = _resume_latest(saver, screen.notice)
        else:
            live = saver.resume(history.locate(file_or_handle))
        with closing(live):
            header = live.record.header
            ranking = options.scores or _scores_named_in(header, screen.notice)
            if header.rules is REVEAL:
                from yahtz.ui.reveal.start import resume_reveal

                resume_reveal(console, options._replace(scores=ranking), saver, live)
                return
            scores = TopTen(header.rules.name, ranking, screen.notice)
            subtitle = _("The game goes on. Press ? for the keys.")
            show_title(screen, subtitle, header.practice, options.hints)
            play_on(console, live, scores, options.hints)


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


def _scores_named_in(header: Header, notify: Notify) -> str | None:
    if header.scores is None or is_top_ten(header.scores):
        return header.scores
    message = _("This game's top-score table is no longer at {path}. --scores can name one.")
    notify(message.format(path=header.scores))
    return None
