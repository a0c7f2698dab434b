"""The line at which a question is open, and the characters that bring it up to date on a screen."""

from typing import NamedTuple

from yahtz.terminal.text import width

ERASE_BELOW = "\x1b[J"


class OpenLine(NamedTuple):
    """A question, and the text that is shown on each side of the cursor."""

    question: str
    before: str = ""
    after: str = ""

    def is_split(self, columns: int) -> bool:
        """Return whether the answer is too long to share a row with the question."""
        is_edited = self.after or len(self.before) > 1
        return bool(is_edited) and width(f"{self.question} {self.before}{self.after}") >= columns

    def wraps(self, columns: int) -> bool:
        """Return whether the answer is too long even for a row of its own."""
        return width(self.before + self.after) >= columns


def retyped(old: OpenLine, new: OpenLine) -> str:
    """Return as few characters as will change one answer into another, within a single row."""
    if (old.before, old.after) == (new.before, new.after):
        return ""
    kept = min(len(new.before), len(old.before))
    while new.before[:kept] != old.before[:kept]:
        kept -= 1
    erased = " " * width(old.after) + "\b" * width(old.after)
    erased += "\b \b" * width(old.before[kept:])
    return erased + new.before[kept:] + new.after + "\b" * width(new.after)


def redrawn(old: OpenLine, new: OpenLine, columns: int) -> str:
    """Return the escape codes and text that replace an answer which takes several rows.

    A backspace cannot cross to the row above, so the whole answer is drawn again.
    """
    # Each space settles whether a row that is just full has wrapped yet.
    text = new.before + new.after + " "
    last_row = _cursor_after(text[:-1], columns)[0]
    row, column = _cursor_after(new.before, columns)
    to_start = " \r" + _move(_cursor_after(old.before, columns)[0], "A") + ERASE_BELOW
    return to_start + text + "\r" + _move(last_row - row, "A") + _move(column, "C")


def _cursor_after(text: str, columns: int) -> tuple[int, int]:
    """Return the row and column that follow a text, counting from 0."""
    row = column = 0
    for size in map(width, text):
        # A wide character is never split between two rows.
        row, column = (row + 1, size) if column + size > columns else (row, column + size)
    return (row + 1, 0) if column == columns else (row, column)


def _move(count: int, direction: str) -> str:
    """Return the escape code that moves the cursor up (A) or right (C). It cannot move by 0."""
    return f"\x1b[{count}{direction}" if count else ""
