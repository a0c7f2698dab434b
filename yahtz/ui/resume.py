"""`yahtz resume`: goes on with a saved game."""

from contextlib import closing

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.rules.reveal import REVEAL
from yahtz.store import history
from yahtz.store.files import Notify
from yahtz.store.live_game import LiveGame, Saver
from yahtz.store.record import Header
from yahtz.store.record_file import PlayedElsewhere
from yahtz.store.top_scores import TopScores, is_table
from yahtz.ui.console import open_console
from yahtz.ui.opening import show_title
from yahtz.ui.options import PlayOptions
from yahtz.ui.table import play_on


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
            table = options.scores or _table_named_in(header, screen.notice)
            if header.rules is REVEAL:
                from yahtz.ui.reveal.session import resume_reveal

                resume_reveal(console, options._replace(scores=table), saver, live)
                return
            scores = TopScores(header.rules.name, table, screen.notice)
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


def _table_named_in(header: Header, notify: Notify) -> str | None:
    if header.scores is None or is_table(header.scores):
        return header.scores
    message = _("This game's top-score table is no longer at {path}. --scores can name one.")
    notify(message.format(path=header.scores))
    return None
