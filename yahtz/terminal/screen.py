"""Writes lines and prompts to an output stream, within the limits of what it can show."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from io import StringIO
from typing import TextIO

from yahtz.errors import OutputClosed, YahtzError
from yahtz.names import printable
from yahtz.terminal import device
from yahtz.terminal.text import width, wrap

# A style is the parameter of an ANSI SGR escape code.
BOLD = "1"
# Yellow, cyan and bright green would be lost on a white background.
GOOD = "32"
ACCENT = "1;35"
WARNING = "31"
# The ordinary green is faint on white too, so a terminal with 256 colours gets a darker one.
DARK_GREEN = "38;5;28"
PIPE_SIZE = (80, 24)


class Screen:
    """Scrolling text output, buffered until `flush`, which is called whenever the game waits.

    `brief` leaves out gaps and the styles of messages. If `color` is None, the terminal and the
    environment decide.
    """

    def __init__(
        self,
        stream: TextIO,
        notify: Callable[[str], None],
        language: str,
        brief: bool,
        color: bool | None,
    ) -> None:
        self._stream = stream
        self._notify = notify
        self.language = language
        self._pending: list[str] = []
        self._question: str | None = None
        self._typed = self._after = ""
        # The columns that the open question takes in the row that is being typed in.
        self._indent = 0
        # Counts the lines written, so that callers can tell how far a drawing has scrolled.
        self.lines_ended = 0
        self.brief = brief
        self.is_terminal = device.is_terminal(stream)
        self.encoding = self._stream.encoding or "ascii"
        self.utf8 = device.shows_utf8(self.encoding)
        # Line drawings and escape codes are for a modern terminal alone.
        self.rich = self.is_terminal and self.utf8 and device.takes_escape_codes(stream)
        self.colours = device.colours()
        self.color = device.wants_colour(self.rich and self.colours > 0) if color is None else color

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, *exception: object) -> None:
        self.end_line()
        self.flush()

    def muted(self) -> "Screen":
        """Return a screen that shows only notices."""
        return Screen(StringIO(), self._notify, self.language, brief=True, color=False)

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows, read each time since windows get resized. A pipe's are fixed."""
        if self.is_terminal:
            with suppress(OSError):
                columns, rows = os.get_terminal_size(self._stream.fileno())
                if columns and rows:
                    return columns, rows
        return PIPE_SIZE

    @property
    def columns(self) -> int:
        return self.size[0]

    @property
    def open_line(self) -> str:
        """The question being answered, with what has been typed so far."""
        return "" if self._question is None else f"{self._question} {self._typed}"

    def paint(self, text: str, style: str) -> str:
        """Return the text in a style, or unchanged if colour is off."""
        style = DARK_GREEN if style == GOOD and self.colours >= 256 else style
        return painted(text, style) if self.color and style and text else text

    def say(self, line: str = "", style: str = "") -> None:
        """Write one line, and never wrap it, so that a script can match it."""
        self.end_line()
        self._pending.append(self.paint(line, "" if self.brief else style) + "\n")
        self.lines_ended += 1

    def explain(self, prose: str, style: str = "", indent: int = 0) -> None:
        """Write a paragraph, wrapped to the width of the screen."""
        for line in wrap(prose, self.columns - 1 - indent):
            self.say(" " * indent + line, style)

    def draw(self, lines: Iterable[str]) -> None:
        """Write lines that are already laid out, without their trailing spaces."""
        if drawn := [line.rstrip(" ") + "\n" for line in lines]:
            self.end_line()
            self._pending += drawn
            self.lines_ended += len(drawn)

    def gap(self) -> None:
        """Write a blank line, unless the output is brief."""
        if not self.brief:
            self.say()

    def prompt(self, question: str, typed: str = "", after: str = "") -> None:
        """Show a question, what has been typed, and any text `after` the cursor.

        The line is left open. If the same question is already open, it is updated in place.
        """
        if question != self._question:
            self.end_line()
            self._question, self._indent = question, width(question) + 1
            self._pending.append(question + " ")
        # A backspace cannot cross to the row above, so a long answer moves to a row of its own.
        is_edited = self.is_terminal and (after or len(typed) > 1)
        if is_edited and self._indent and self._indent + width(typed + after) >= self.columns:
            self._retype("", "")
            self._pending.append("\n")
            self._indent, self.lines_ended = 0, self.lines_ended + 1
        if (typed, after) != (self._typed, self._after):
            self._retype(typed, after)

    def _retype(self, typed: str, after: str) -> None:
        """Replace the text that follows the open question, with as few characters as will do."""
        kept = min(len(typed), len(self._typed))
        while typed[:kept] != self._typed[:kept]:
            kept -= 1
        erased = " " * width(self._after) + "\b" * width(self._after)
        erased += "\b \b" * width(self._typed[kept:])
        self._pending.append(erased + typed[kept:] + after + "\b" * width(after))
        self._typed, self._after = typed, after

    def say_above_prompt(self, line: str, style: str = "") -> None:
        """Write a line at once, and repeat any open question below it."""
        question, typed, after = self._question, self._typed, self._after
        self.say(line, style)
        if question is not None:
            self.prompt(question, typed, after)
        self.flush()

    def overwrite(self, lines: Sequence[str]) -> bool:
        """Replace the lines just above the open question, and return whether that was possible."""
        columns, rows = self.size
        # Room for the typed answer to grow, since a wrapped line would spoil the count.
        fits = len(lines) < rows and width(self.open_line) + 2 < columns
        if not (self.rich and self.color and fits):
            return False
        redrawn = "".join(f"{line}\x1b[K\n" for line in lines)
        self._pending.append(f"\r\x1b[{len(lines)}A{redrawn}{self.open_line}")
        return True

    def redraw_prompt(self) -> None:
        """Show the open question again after Ctrl-Z, below the shell's own lines."""
        self.lines_ended += 1
        # This runs in a signal handler, which must not re-enter Python's buffered stream.
        with suppress(OSError):
            os.write(self._stream.fileno(), b"\r" + self.open_line.encode(self.encoding, "replace"))

    def bell(self) -> None:
        if self.is_terminal:
            self._pending.append("\a")

    def end_line(self, already_ended: bool = False) -> None:
        """End the open question's line, if any. `already_ended` means the terminal echoed Enter."""
        if self._question is not None:
            self._pending.append("" if already_ended else "\n")
            self.lines_ended += 1
        self._question, self._typed, self._after = None, "", ""

    def notice(self, message: str) -> None:
        """Write a message to standard error, after all the output so far."""
        self.end_line()
        self.flush()
        self._notify(message)
        self.lines_ended += 1

    def flush(self) -> None:
        text, self._pending = "".join(self._pending), []
        if text:
            self._stream.write(text)
            self._stream.flush()


def painted(text: str, style: str) -> str:
    """Return the text wrapped in the escape codes for a style."""
    return f"\x1b[{style}m{text}\x1b[m"


def print_error(message: str) -> None:
    """Print a one-line error. It may quote a file, so control characters are removed."""
    if sys.stderr is not None:
        with suppress(OutputClosed, YahtzError):
            print(f"yahtz: {printable(message)}", file=sys.stderr, flush=True)
