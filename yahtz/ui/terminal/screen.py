"""An output stream as a teletype, and what it is able to show."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TextIO

from yahtz.errors import OutputClosed, YahtzError
from yahtz.names import printable
from yahtz.ui.terminal import device
from yahtz.ui.terminal.text import plain_letters, width, wrap

BOLD = "1"
# Yellow, cyan and bright green would be lost on a white background.
GOOD = "32"
ACCENT = "1;35"
WARNING = "31"
PIPE_SIZE = (80, 24)


class Screen:
    """Gathers output and sends it in one piece whenever the game waits."""

    def __init__(
        self, stream: TextIO, errors: TextIO | None, language: str, brief: bool, color: bool | None
    ) -> None:
        self._stream = stream
        self._errors = errors
        self.language = language
        self._pending: list[str] = []
        self._question: str | None = None
        self._typed = ""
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

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows, read afresh since windows are resized. A pipe's never vary."""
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
        return painted(text, style) if self.color and style and text else text

    def say(self, line: str = "", style: str = "") -> None:
        """One line, never broken, so that a script can match it."""
        self.end_line()
        self._pending.append(self.paint(line, "" if self.brief else style) + "\n")
        self.lines_ended += 1

    def explain(self, prose: str, style: str = "", indent: int = 0) -> None:
        for line in wrap(prose, self.columns - 1 - indent):
            self.say(" " * indent + line, style)

    def draw(self, lines: Iterable[str]) -> None:
        if drawn := [line.rstrip(" ") + "\n" for line in lines]:
            self.end_line()
            self._pending += drawn
            self.lines_ended += len(drawn)

    def gap(self) -> None:
        if not self.brief:
            self.say()

    def prompt(self, question: str, typed: str = "") -> None:
        """Shows a question and leaves its line open. Asking again edits what was typed."""
        if question != self._question:
            self.end_line()
            self._question = question
            self._pending.append(question + " ")
        kept = min(len(typed), len(self._typed))
        while typed[:kept] != self._typed[:kept]:
            kept -= 1
        self._pending.append("\b \b" * width(self._typed[kept:]) + typed[kept:])
        self._typed = typed

    def say_above_prompt(self, line: str, style: str = "") -> None:
        """Says a line at once. An open question is asked again below it."""
        question, typed = self._question, self._typed
        self.say(line, style)
        if question is not None:
            self.prompt(question, typed)
        self.flush()

    def overwrite(self, lines: Sequence[str]) -> bool:
        """Replaces the lines just above the open question, if this terminal can."""
        columns, rows = self.size
        # Room for the typed answer to grow, since a wrapped line would spoil the count.
        fits = len(lines) < rows and width(self.open_line) + 2 < columns
        if not (self.rich and self.color and fits):
            return False
        redrawn = "".join(f"{line}\x1b[K\n" for line in lines)
        self._pending.append(f"\r\x1b[{len(lines)}A{redrawn}{self.open_line}")
        return True

    def redraw_prompt(self) -> None:
        """After Ctrl-Z, when the shell has written lines of its own."""
        self.lines_ended += 1
        # This runs in a signal handler, which must not re-enter Python's buffered stream.
        with suppress(OSError):
            os.write(self._stream.fileno(), b"\r" + self.open_line.encode(self.encoding, "replace"))

    def bell(self) -> None:
        if self.is_terminal:
            self._pending.append("\a")

    def end_line(self, already_ended: bool = False) -> None:
        if self._question is not None:
            self._pending.append("" if already_ended else "\n")
            self.lines_ended += 1
        self._question, self._typed = None, ""

    def notice(self, message: str) -> None:
        self.end_line()
        self.flush()
        print_error(self._errors, message)
        self.lines_ended += 1

    def flush(self) -> None:
        if not (text := "".join(self._pending)):
            return
        self._pending.clear()
        self._stream.write(self._encodable(text))
        self._stream.flush()

    def _encodable(self, text: str) -> str:
        while True:
            try:
                text.encode(self.encoding)
            except UnicodeEncodeError as error:
                lost = text[error.start : error.end]
                text = text[: error.start] + plain_letters(lost) + text[error.end :]
            else:
                return text


def painted(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[m"


def print_error(errors: TextIO | None, message: str) -> None:
    """One line. It may quote a file, so it is cleaned like a name."""
    if errors is not None:
        with suppress(OutputClosed, YahtzError):
            print(f"yahtz: {printable(message)}", file=errors, flush=True)
