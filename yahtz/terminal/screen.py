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
from yahtz.terminal.open_line import OpenLine, redrawn, retyped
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
        self._open: OpenLine | None = None
        # Whether the open question's answer has moved to a row of its own.
        self._has_own_row = False
        # Counts the lines written, so that callers can tell how far a drawing has scrolled.
        self.lines_ended = 0
        self.brief = brief
        self.is_terminal = device.is_terminal(stream)
        self.encoding = self._stream.encoding or "ascii"
        self.utf8 = device.shows_utf8(self.encoding)
        # Line drawings and escape codes are for a modern terminal alone.
        self.takes_codes = self.is_terminal and device.takes_escape_codes(stream)
        self.rich = self.takes_codes and self.utf8
        self.colours = device.colours()
        self.color = device.wants_colour(self.rich and self.colours > 0) if color is None else color

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        # The rest of a report that Ctrl-C has cut short could wait for ever at a blocked output.
        if kind is not KeyboardInterrupt:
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
        return f"{self._open.question} {self._open.before}" if self._open else ""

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
        if not (self._open and self._open.question == question):
            self.end_line()
            self._open = OpenLine(question)
            self._pending.append(question + " ")
        self._pending.append(self._change_answer(OpenLine(question, typed, after)))

    def _change_answer(self, new: OpenLine) -> str:
        """Make this the open line, and return the characters that show the change."""
        old, self._open = self._open or new, new
        if old == new or not self.is_terminal:
            return retyped(old, new)
        columns, moved = self.columns, ""
        if new.is_split(columns) and not self._has_own_row:
            blank = OpenLine(new.question)
            moved, old = retyped(old, blank) + "\n", blank
            self._has_own_row, self.lines_ended = True, self.lines_ended + 1
        is_typed_on = not (old.after or new.after) and new.before.startswith(old.before)
        if is_typed_on or not (old.wraps(columns) or new.wraps(columns)):
            return moved + retyped(old, new)
        if self.takes_codes:
            return moved + redrawn(old, new, columns)
        # The cursor cannot go up, so it stays at the end, and any edit takes a new row.
        return f"{moved}\n{new.before}{new.after}"

    def say_above_prompt(self, line: str, style: str = "") -> None:
        """Write a line at once, and repeat any open question below it."""
        question = self._open
        self.say(line, style)
        if question:
            self.prompt(*question)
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

    def redraw_prompt(self, was_resized: bool = False) -> None:
        """Show all of the open question again, after Ctrl-Z or a change in the window's size."""
        self.lines_ended += 1
        if not (line := self._open):
            return
        start = "\r"
        if was_resized and (
            self._has_own_row or width(self.open_line + line.after) >= self.columns
        ):
            # Terminals differ in how they wrap old rows again, so only a new row is sure.
            start = line.after + "\n"
        self._open, self._has_own_row = OpenLine(line.question), False
        self._pending.append(f"{start}{line.question} {self._change_answer(line)}")
        self.flush()

    def bell(self) -> None:
        if self.is_terminal:
            self._pending.append("\a")

    def end_line(self, already_ended: bool = False) -> None:
        """End the open question's line, if any. `already_ended` means the terminal echoed Enter."""
        if self._open:
            # The cursor may be in the middle of an answer that takes several rows.
            rest = self._open.after if self._open.wraps(self.columns) else ""
            self._pending.append("" if already_ended else rest + "\n")
            self.lines_ended += 1
        self._open, self._has_own_row = None, False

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
