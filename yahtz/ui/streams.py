"""Where the process's own streams, settings and language become a screen and a console."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from yahtz.errors import OutputClosed
from yahtz.files.places import settings_path
from yahtz.language import locale_language, use_language
from yahtz.ui.options import Options
from yahtz.ui.terminal.console import Console, LineConsole
from yahtz.ui.terminal.lines import LineInput
from yahtz.ui.terminal.screen import Screen


def open_screen(options: Options) -> Screen:
    if sys.stdout is None:
        raise OutputClosed
    at_terminal = sys.stdout.isatty() and _person_types()
    language = options.lang or (_own_language() if at_terminal else "en")
    use_language(language)
    return Screen(sys.stdout, sys.stderr, language, options.brief, options.color)


@contextmanager
def open_console(options: Options) -> Iterator[Console]:
    with open_screen(options) as screen:
        wants_lines = options.line or options.as_json or sys.platform == "win32"
        if wants_lines or not (screen.is_terminal and _person_types()):
            yield LineConsole(screen, _line_input(sys.stdin), options.strict)
            return
        from yahtz.ui.terminal.key_console import KeyConsole
        from yahtz.ui.terminal.posix import PosixKeyboard

        with PosixKeyboard(sys.stdin, on_return=screen.ask_again) as keyboard:
            yield KeyConsole(screen, keyboard)


# A guest's menu opens one console after another, and none may lose lines that the last had read.
_line_input = lru_cache(maxsize=1)(LineInput)


def _person_types() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _own_language() -> str:
    if not os.path.exists(settings_path()):
        return locale_language()
    from yahtz.store.settings import stored_settings

    return stored_settings().language or locale_language()
