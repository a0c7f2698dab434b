"""Translates messages and formats numbers. Call `format` on a message after translating it."""

import gettext
import os
import sys
from collections.abc import Sequence

LANGUAGES = ("en", "fr")
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")

_catalogue = gettext.NullTranslations()
_language = "en"


def use_language(language: str) -> None:
    """Set the language of messages and of the decimal mark for the whole process."""
    global _catalogue, _language
    _catalogue, _language = gettext.NullTranslations(), language
    if language != "en":
        _catalogue = gettext.translation("yahtz", CATALOGUES, [language])


def current_language() -> str:
    return _language


def locale_language() -> str:
    """Return the first of `LANGUAGES` that the environment asks for, or else English."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    current = next(filter(None, names), None) or _windows_locale()
    # As in gettext, LANGUAGE comes first, except in the C locale.
    wanted = (
        [] if current in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), current]
    )
    codes = (name.partition("_")[0].partition(".")[0] for name in wanted)
    return next((code for code in codes if code in LANGUAGES), "en")


def _windows_locale() -> str:
    """Return the Windows display language, which is not in the environment, or "C" elsewhere."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "C")
    return "C"


def _(message: str) -> str:
    """Translate a message into the current language."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: float) -> str:
    """Translate a message in the form that suits a number. French takes the singular below 2."""
    if isinstance(number, float) and _language == "en":
        return plural
    return _catalogue.ngettext(singular, plural, int(abs(number)))


def decimal(number: float, form: str = ".1f") -> str:
    """Format a number by the format spec `form`, with the current language's decimal mark."""
    text = format(number, form)
    # A small negative number would otherwise be shown as -0.
    text = text if float(text) else format(0, form)
    return text.replace(".", ",") if _language == "fr" else text


def percent(number: float, form: str = ".0f") -> str:
    """Format a number followed by a percent sign, as the current language writes it."""
    return _("{number}%").format(number=decimal(number, form))


def either(words: Sequence[str]) -> str:
    """Join words as in "A, B or C", in the current language."""
    others = ", ".join(words[:-1])
    return _("{others} or {last}").format(others=others, last=words[-1]) if others else words[-1]


def N_(message: str) -> str:
    """Mark a message for the catalogue, so that `_` can translate it once the language is known."""
    return message
