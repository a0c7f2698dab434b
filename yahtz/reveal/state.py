"""What one run of the picture game holds: the progress, the library and the game in play."""

import os

from yahtz.dice import DiceSource
from yahtz.errors import YahtzError
from yahtz.game import Seat
from yahtz.language import _
from yahtz.names import printable
from yahtz.play.app import App
from yahtz.play.takeover import take_over
from yahtz.record import Record, new_header
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.reveal.picture import show_picture
from yahtz.reveal.progress import PROGRESS_FILE, Progress, ProgressStore
from yahtz.rules.reveal import REVEAL
from yahtz.store.history import named_listing
from yahtz.store.record_format import read_record_file
from yahtz.store.saved_game import SavedGame
from yahtz.store.settings import Settings
from yahtz.terminal.console import Prompt


class RevealState:
    """All that the picture game's menu commands share."""

    def __init__(self, app: App, dice: DiceSource) -> None:
        self.app = app
        self.console = app.console
        self.screen = app.screen
        self.top_ten = app.open_top_ten(REVEAL)
        self.progress_store = ProgressStore(app.saver)
        self.settings = Settings()
        self.library = Library()
        self.loaded_libraries: list[str] = []
        self.practice = dice.fixed
        self.name = next(iter(app.options.players), "")
        self.dice = dice
        # The game in play, if there is one.
        self.game: SavedGame | None = None
        self._last_started: Record | None = None

    @property
    def progress(self) -> Progress:
        return self.progress_store.progress

    def load_progress(self) -> None:
        """Load the stored progress, library and game. A missing part is named and left out."""
        # The lock keeps two runs from undoing each other's progress.
        take_over(self.app, PROGRESS_FILE, _("The picture game"))
        self.progress_store.open()
        self.open_library()
        if self.progress.game:
            path = named_listing(self.app.user, self.progress.game).path
            try:
                in_play = os.path.exists(path) and not read_record_file(path).ended
                self.set_game(SavedGame.resume(self.app.saver, path) if in_play else None)
            except YahtzError as error:
                self.screen.notice(f"{error} " + _("Your level and percentage are kept."))

    def open_library(self) -> None:
        """Open the library that the progress names, or the built-in one if that fails."""
        try:
            self.library = Library(self.progress.library or BUILT_IN).checked()
        except YahtzError as error:
            self.library = Library()
            self.screen.notice(f"{error} " + _("The built-in pictures stand in for it."))

    def start_game(self) -> None:
        """Start a new game from the present level and percentage."""
        options, previous = self.app.options, self._last_started
        if previous:
            self.dice = self.dice.for_next_game(len(previous.faces))
        header = new_header(REVEAL, [Seat(self.name)], self.dice, self.practice, options.scores)
        level, percent = self.progress.standing
        header = header._replace(tutor=options.tutor, hints=options.hints)
        record = self._last_started = Record(header._replace(level=level, percent=percent))
        self.set_game(SavedGame.start(self.app.saver, record, None if previous else options.record))

    def may_drop_game(self) -> bool:
        """Return whether another game may begin, asking the player if one is in play."""
        return not self.game or self.confirm(_("Drop the game in progress (y/N)?"))

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        """Ask a question of the menus. In a run with real dice, its answer waits for Enter."""
        return self.console.ask(Prompt(question, typed, special, takes_line=self.dice.typed))

    def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question of the menus, in the same way."""
        return bool(self.console.confirm(question, takes_line=self.dice.typed))

    def set_game(self, game: SavedGame | None, progress: Progress | None = None) -> None:
        """Replace the game in play and, if `progress` is given, the progress too."""
        if self.game:
            self.game.release()
        self.game = game
        self.save(progress)

    def save(self, progress: Progress | None = None) -> None:
        """Save the game in play and then the progress, which `progress` replaces if it is given."""
        # The game comes first, since a full disk may have kept it from getting a file name.
        if game := self.game:
            game.save()
        name = game.listing.name if game and game.listing else None
        progress = (progress or self.progress)._replace(game=name)
        self.progress_store.update(progress.after(game.record) if game else progress)
        self.app.saver.flush()

    def show_picture(self, level: int, percent: int) -> None:
        """Show a level's picture as clear as this percentage makes it, and wait for a key."""
        show_picture(self.screen, self.library, level, percent)
        self.console.pause()

    def show_current_picture(self) -> None:
        self.show_picture(*self.progress.standing)

    def beep(self) -> None:
        if self.settings.sound:
            self.screen.bell()

    def close(self) -> None:
        """Save one last time, and say so if the disk still refuses."""
        if self.game:
            self.save()
        if not self.app.saver.flush():
            self.screen.explain(_("Some of this play is not saved, as the disk still refuses it."))


def library_name(path: str) -> str:
    return _("built-in") if path == BUILT_IN else printable(os.path.basename(path))
