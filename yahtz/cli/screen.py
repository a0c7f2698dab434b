"""Opens the screen for a command, in the language that its user wants."""

import sys

from yahtz.errors import OutputClosed
from yahtz.language import locale_language, use_language
from yahtz.store.settings import stored_settings
from yahtz.terminal.device import is_terminal
from yahtz.terminal.screen import Screen, print_error
from yahtz.user import User


def open_screen(
    user: User, brief: bool = False, lang: str | None = None, color: bool | None = None
) -> Screen:
    """Return a screen on standard output as the `look` options ask, and choose the language."""
    if sys.stdout is None:
        raise OutputClosed
    if not lang and is_terminal(sys.stdout) and is_terminal(sys.stdin):
        lang = stored_settings(user).language or locale_language()
    use_language(lang or "en")

    def notify(message: str) -> None:
        print_error(user.without_paths(message))

    return Screen(sys.stdout, notify, lang or "en", brief, color)
