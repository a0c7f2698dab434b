"""Measures and fits text in terminal columns."""

import re
from functools import lru_cache


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def painted_width(text: str) -> int:
    return width(re.sub("\x1b\\[[0-9;]*m", "", text))


def shorten(text: str, columns: int) -> str:
    """Cuts to fit, ending in a dot if anything was lost."""
    if width(text) <= columns:
        return text
    while text and width(text) >= columns:
        text = without_last(text)
    return text + "."


@lru_cache(maxsize=256)
def left(text: str, columns: int) -> str:
    text = shorten(text, columns)
    return text + " " * (columns - width(text))


def right(text: str, columns: int) -> str:
    text = shorten(text, columns)
    return " " * (columns - width(text)) + text


def without_last(text: str) -> str:
    """Drops the last character as a person sees it: with the accents that sit on it."""
    while text and not width(text[-1]):
        text = text[:-1]
    return text[:-1]


def wrap(text: str, columns: int) -> list[str]:
    # French sets these marks off with a space, at which no line may break.
    words: list[str] = []
    for word in text.split(" "):
        if words and word.startswith((":", ";", "!", "%")):
            words[-1] += " " + word
        else:
            words.append(word)
    return wrap_words(words, columns)


def wrap_words(words: list[str], columns: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def spaced(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def plain_letters(text: str) -> str:
    """ASCII of the same width, for a terminal that cannot show the real thing."""
    from unicodedata import normalize

    bases = ((normalize("NFD", char)[0], _columns(char)) for char in text)
    return "".join(base if base.isascii() else "?" * columns for base, columns in bases)


def _columns(char: str) -> int:
    if char < "\u0300" or "\u2500" <= char <= "\u25cf":
        return 1
    from unicodedata import category, east_asian_width

    # The range holds the Hangul vowels and finals, which join the letter before them.
    if category(char) in ("Mn", "Me", "Cf") or "\u1160" <= char <= "\u11ff":
        return 0
    return 2 if east_asian_width(char) in "WF" else 1
