"""What a command is handed to run with: the user, the options, the console and the saver."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import lru_cache
from typing import NamedTuple

from yahtz.dice import DiceSource, ListedDice, RealDice, SeededDice, SystemDice
from yahtz.errors import OutputClosed
from yahtz.files.safe import check_name_is_free
from yahtz.language import locale_language, use_language
from yahtz.rules.base import Rules
from yahtz.store.saver import Saver
from yahtz.store.settings import stored_settings
from yahtz.store.top_ten import TopTen
from yahtz.terminal.console import Console, LineConsole
from yahtz.terminal.device import is_terminal
from yahtz.terminal.key_console import KeyConsole
from yahtz.terminal.keys import Keyboard
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import Screen
from yahtz.user import User


class Options(NamedTuple):
    """The options of play and display that the command line gave."""

    players: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    seed: str | None = None
    dice: str | None = None
    real_dice: bool = False
    # For `yahtz again`, the dice that follow those of the game before.
    same_dice: DiceSource | None = None
    scores: str | None = None
    record: str | None = None
    hints: bool = False
    line: bool = False
    strict: bool = False
    brief: bool = False
    color: bool | None = None
    lang: str | None = None
    # Whether a bot plays, in JSON Lines.
    as_json: bool = False

    @property
    def practice(self) -> bool:
        """True if the player has fixed the dice."""
        return self.dice_source().fixed

    def dice_source(self) -> DiceSource:
        if self.dice is not None:
            return ListedDice(self.dice)
        if self.seed is not None:
            return SeededDice(self.seed)
        return RealDice() if self.real_dice else self.same_dice or SystemDice()


class App(NamedTuple):
    """Everything that a command needs in order to ask questions and save games."""

    user: User
    options: Options
    console: Console
    saver: Saver

    @property
    def screen(self) -> Screen:
        return self.console.screen

    def with_options(self, options: Options) -> "App":
        return self._replace(options=options)

    def open_top_ten(self, rules: Rules) -> TopTen:
        return TopTen(self.user, rules, self.options.scores, self.screen.notice)


@contextmanager
def open_app(user: User, options: Options) -> Iterator[App]:
    """Take the terminal or the pipes for a command. On leaving, save all that can be saved."""
    with open_screen(user, options) as screen, _open_console(screen, options) as console:
        if options.record:
            check_name_is_free(options.record)
        with closing(Saver(user, screen.notice, console.at_terminal)) as saver:
            yield App(user, options, console, saver)


def open_screen(user: User, options: Options) -> Screen:
    """Choose the language, and return a screen on standard output."""
    if sys.stdout is None:
        raise OutputClosed
    language = options.lang or "en"
    if not options.lang and is_terminal(sys.stdout) and is_terminal(sys.stdin):
        language = stored_settings(user).language or locale_language()
    use_language(language)
    return Screen(sys.stdout, sys.stderr, language, options.brief, options.color)


@contextmanager
def _open_console(screen: Screen, options: Options) -> Iterator[Console]:
    """Yield a console that reads single keys at a terminal, and whole lines anywhere else."""
    if options.line or options.as_json or not (screen.is_terminal and is_terminal(sys.stdin)):
        yield LineConsole(screen, _line_input(sys.stdin), options.strict)
    else:
        # The screen is entered again, so that it is flushed before the terminal is restored.
        with _keyboard(screen) as keyboard, screen:
            yield KeyConsole(screen, keyboard)


# A guest's menu opens one console after another, and none may lose lines that the last had read.
_line_input = lru_cache(maxsize=1)(LineInput)


def _keyboard(screen: Screen) -> AbstractContextManager[Keyboard]:
    """Return this platform's reader of single keys."""
    if sys.platform == "win32":
        from yahtz.terminal.windows import WindowsKeyboard

        return WindowsKeyboard()
    from yahtz.terminal.posix import PosixKeyboard

    marks_pastes = screen.rich and screen.colours > 0
    output = sys.stdout.fileno() if marks_pastes else None
    return PosixKeyboard(sys.stdin, output, screen.redraw_prompt)
