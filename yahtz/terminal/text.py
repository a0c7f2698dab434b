"""Measures and fits text in terminal columns."""

import re
from itertools import dropwhile
from unicodedata import category, east_asian_width


def width(text: str) -> int:
    """Return how many terminal columns the text takes. It must hold no escape codes."""
    return len(text) if text.isascii() else sum(map(_char_width, text))


def painted_width(text: str) -> int:
    """Return how many terminal columns the text takes, ignoring its colour codes."""
    return width(re.sub("\x1b\\[[0-9;]*m", "", text))


def shorten(text: str, columns: int) -> str:
    """Cut the text to fit the columns, and end it with a dot if anything was lost."""
    if width(text) <= columns:
        return text
    while text and width(text) >= columns:
        text = without_last(text)
    return text + "."


def left(text: str, columns: int) -> str:
    """Align the text to the left in exactly this many columns, padding or shortening it."""
    text = shorten(text, columns)
    return text + " " * (columns - width(text))


def right(text: str, columns: int) -> str:
    """Align the text to the right in exactly this many columns, padding or shortening it."""
    text = shorten(text, columns)
    return " " * (columns - width(text)) + text


def without_last(text: str) -> str:
    """Remove the last visible character, together with any accents that sit on it."""
    while text and not width(text[-1]):
        text = text[:-1]
    return text[:-1]


def without_first(text: str) -> str:
    """Remove the first visible character, together with any accents that sit on it."""
    return "".join(dropwhile(lambda char: not width(char), text[1:]))


def wrap(text: str, columns: int) -> list[str]:
    """Break the text at spaces into lines that fit the columns. A longer word is left whole."""
    if width(text) <= columns:
        return [text]
    # No line breaks inside a run such as 4 4 5, nor before a mark that French sets off by a space.
    return wrap_words(re.split(r" (?![:;!%])(?!(?<=\b\d )\d\b)", text), columns)


def wrap_words(words: list[str], columns: int) -> list[str]:
    """Join the words into lines that fit the columns, never breaking inside one."""
    lines: list[str] = []
    for word in words:
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def spaced(numbers: tuple[int, ...]) -> str:
    """Join the numbers with spaces."""
    return " ".join(map(str, numbers))


def _char_width(char: str) -> int:
    if char < "\u0300" or "\u2500" <= char <= "\u25cf":
        return 1
    # The range holds the Hangul vowels and finals, which join the letter before them.
    if category(char) in ("Mn", "Me", "Cf") or "\u1160" <= char <= "\u11ff":
        return 0
    return 2 if east_asian_width(char) in "WF" else 1
