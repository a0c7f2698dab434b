"""Where the process's own streams, settings and language become a screen and a console."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from yahtz.errors import OutputClosed
from yahtz.files.places import settings_path
from yahtz.language import locale_language, use_language
from yahtz.ui.options import Options
from yahtz.ui.terminal.console import Console, LineConsole
from yahtz.ui.terminal.device import is_terminal, with_checked_output
from yahtz.ui.terminal.keys import Keyboard
from yahtz.ui.terminal.lines import LineInput
from yahtz.ui.terminal.screen import Screen


def guard_streams() -> None:
    """For click's output as well as ours."""
    if sys.stdout is sys.__stdout__ and sys.stdout:
        sys.stdout = with_checked_output(sys.stdout)
    if sys.stderr is sys.__stderr__ and sys.stderr:
        sys.stderr = with_checked_output(sys.stderr)


def open_screen(options: Options) -> Screen:
    if sys.stdout is None:
        raise OutputClosed
    at_terminal = is_terminal(sys.stdout) and is_terminal(sys.stdin)
    language = options.lang or (_own_language() if at_terminal else "en")
    use_language(language)
    return Screen(sys.stdout, sys.stderr, language, options.brief, options.color)


@contextmanager
def open_console(options: Options) -> Iterator[Console]:
    with open_screen(options) as screen:
        if options.line or options.as_json or not (screen.is_terminal and is_terminal(sys.stdin)):
            yield LineConsole(screen, _line_input(sys.stdin), options.strict)
            return
        from yahtz.ui.terminal.key_console import KeyConsole

        # The screen is entered again, so that its last words come before the terminal is let go.
        with _keyboard(screen) as keyboard, screen:
            yield KeyConsole(screen, keyboard)


# A guest's menu opens one console after another, and none may lose lines that the last had read.
_line_input = lru_cache(maxsize=1)(LineInput)


def _keyboard(screen: Screen) -> AbstractContextManager[Keyboard]:
    if sys.platform == "win32":
        from yahtz.ui.terminal.windows import WindowsKeyboard

        return WindowsKeyboard()
    from yahtz.ui.terminal.posix import PosixKeyboard

    marks_pastes = screen.rich and screen.colours > 0
    return PosixKeyboard(
        sys.stdin, sys.stdout.fileno() if marks_pastes else None, screen.redraw_prompt
    )


def _own_language() -> str:
    if not os.path.exists(settings_path()):
        return locale_language()
    from yahtz.store.settings import stored_settings

    return stored_settings().language or locale_language()
