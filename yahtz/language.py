"""Translates the messages of play. Fill them in with `format`, after translating."""

import os
import sys
from collections.abc import Callable

LANGUAGES = ("en", "fr")
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")

_translate: Callable[[str], str] = str
_decimal_mark = "."


def use_language(language: str) -> None:
    global _translate, _decimal_mark
    _translate, _decimal_mark = str, "," if language == "fr" else "."
    if language != "en":
        import gettext

        _translate = gettext.translation("yahtz", CATALOGUES, [language]).gettext


def locale_language() -> str:
    """The first language that we have among those the environment asks for."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, names), None) or _display_language()
    # As in gettext, LANGUAGE comes first, except in the C locale.
    wanted = (
        [] if locale in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), locale]
    )
    codes = (name.partition("_")[0].partition(".")[0] for name in wanted)
    return next((code for code in codes if code in LANGUAGES), "en")


def _display_language() -> str:
    """Windows keeps it outside the environment."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "C")
    return "C"


def _(message: str) -> str:
    return _translate(message)


def decimal(number: float, form: str = ".1f") -> str:
    return format(number, form).replace(".", _decimal_mark)


def percent(number: float, form: str = ".0f") -> str:
    return _("{number}%").format(number=decimal(number, form))


def N_(message: str) -> str:
    """Marks a message that `_` translates later, when the language is known."""
    return message
