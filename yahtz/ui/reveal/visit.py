"""What one run of the picture game holds: the progress, the library and the game in play."""

import os

from yahtz.dice import DiceSource
from yahtz.errors import YahtzError
from yahtz.game import Seat
from yahtz.language import _
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.rules.reveal import REVEAL
from yahtz.store.progress import ProgressStore
from yahtz.store.records.format import read_text
from yahtz.store.records.history import Listing
from yahtz.store.records.live import SavedGame, Saver
from yahtz.store.records.record import Record, new_header
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.settings import Settings, libraries_path, remember_library
from yahtz.ui.draw.picture import show_picture
from yahtz.ui.options import Options
from yahtz.ui.terminal.console import Console


class Visit:
    def __init__(self, console: Console, options: Options, saver: Saver) -> None:
        self.console = console
        self.screen = console.screen
        self.saver = saver
        self.top_ten = TopTen(REVEAL, options.scores, self.screen.notice)
        self.campaign = ProgressStore(saver)
        self.settings = Settings()
        self.library = Library()
        self.practice = options.practice
        self.hints = options.hints
        self.name = next(iter(options.players), "")
        self.live: SavedGame | None = None
        self._options = options
        self.dice: DiceSource = options.dice_source()
        self._last_dealt: Record | None = None

    def restore(self) -> None:
        """Takes up the stored progress. What is missing is named, and the rest is kept."""
        self.campaign.open_store()
        progress = self.campaign.progress
        self.open_library()
        if progress.game:
            path = Listing(progress.game).path
            try:
                in_play = os.path.exists(path) and not read_text(path).ended
                self.take_up(self.saver.resume(path) if in_play else None)
            except YahtzError as error:
                self.screen.notice(f"{error} " + _("Your level and percentage are kept."))

    def open_library(self) -> None:
        try:
            self.library = Library(self.campaign.progress.library or BUILT_IN).checked()
        except YahtzError as error:
            self.library = Library()
            self.screen.notice(f"{error} " + _("The built-in pictures stand in for it."))

    def deal(self) -> None:
        """Starts a new game from the present level and percentage."""
        first = self._last_dealt is None
        if self._last_dealt:
            self.dice = self.dice.for_next_game(len(self._last_dealt.faces))
        header = new_header(
            REVEAL, [Seat(self.name)], self.dice, self.practice, self._options.scores
        )
        level, percent = self.campaign.progress.standing
        self._last_dealt = Record(header._replace(level=level, percent=percent))
        self.take_up(self.saver.start(self._last_dealt, self._options.record if first else None))

    def take_up(self, live: SavedGame | None) -> None:
        """Makes this the game in play, in place of any other."""
        if self.live:
            self.live.close()
        self.live = live
        self.follow_game()

    def follow_game(self) -> None:
        """Brings the progress up to the game in play, whose file a full disk may have delayed."""
        live = self.live
        progress = self.campaign.progress._replace(
            game=live.listing.name if live and live.listing else None
        )
        self.campaign.update(progress.following(live.record) if live else progress)

    def remember_library(self, path: str) -> None:
        if path != BUILT_IN and (self.campaign.stored or self.console.at_terminal):
            self.saver.attempt(libraries_path(), lambda: remember_library(path))

    def show(self, level: int, percent: int) -> None:
        show_picture(self.screen, self.library, level, percent)
        self.console.pause()

    def show_current(self) -> None:
        self.show(*self.campaign.progress.standing)

    def beep(self) -> None:
        if self.settings.sound:
            self.screen.bell()

    def close(self) -> None:
        if self.live:
            self.live.close()
            self.follow_game()
        is_saved = self.saver.retry()
        self.campaign.close()
        if not is_saved:
            self.screen.explain(_("Some of this play is not saved, as the disk still refuses it."))
