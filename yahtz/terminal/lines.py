"""Reads lines of UTF-8 text, with or without a byte order mark, and with any line ending."""

import sys
from collections import deque
from io import FileIO
from typing import TextIO

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.signals import act_on_signals
from yahtz.terminal.device import encoding_of, is_terminal
from yahtz.terminal.waits import read_when_ready

LONGEST_LINE = 64 * 1024
BYTE_ORDER_MARK = "\ufeff"
# DOS and Windows mark the end of a file with this character.
CTRL_Z = "\x1a"


def decode_line(line: bytes, where: str) -> str:
    """Return a line as text. Raise YahtzError, saying `where` it is, unless it is UTF-8."""
    try:
        # UTF-16 without its mark would pass for UTF-8, but for its zeros.
        if b"\0" not in line:
            return line.decode().removeprefix(BYTE_ORDER_MARK).rstrip(CTRL_Z)
    except UnicodeDecodeError:
        pass
    raise YahtzError(_("{where} is not UTF-8 text. Save the file as UTF-8.").format(where=where))


def decode_lines(data: bytes, path: str) -> list[str]:
    """Return the lines of a file that has been read whole."""
    lines = enumerate(data.splitlines(), start=1)
    return [decode_line(line, f"{path}, line {number},") for number, line in lines]


class LineInput:
    """The lines of a stream, counted as they are read. A terminal's are decoded by its locale.

    A line is given out as soon as it ends, so that a program at the other end can converse.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self.stream = stream
        self.number = 0
        self._encoding = encoding_of(stream) if stream and is_terminal(stream) else None
        self._lines: deque[str] = deque()
        self._unfinished = b""
        self._after_return = self._has_ended = False

    @property
    def must_wait(self) -> bool:
        return not (self._lines or self._has_ended)

    def read(self) -> str | None:
        """Return the next line, or None if it has not all come. Raise EOFError at the end."""
        if self.must_wait:
            self._take(self._receive())
        act_on_signals()
        if self._lines:
            self.number += 1
            return self._lines.popleft()
        if self._has_ended:
            raise EOFError
        return None

    def _take(self, chunk: bytes) -> None:
        """Decode every line that a chunk completes, so that a bad script is refused unplayed."""
        data = self._unfinished + (chunk.removeprefix(b"\n") if self._after_return else chunk)
        self._after_return, self._has_ended = chunk.endswith(b"\r"), not chunk
        lines = data.splitlines()
        is_cut = chunk and lines and not data.endswith((b"\n", b"\r"))
        for number, line in enumerate(lines, start=self.number + 1):
            if len(line) > LONGEST_LINE:
                message = _("Line {number} is longer than {size} KiB.")
                raise YahtzError(message.format(number=number, size=LONGEST_LINE // 1024))
        self._unfinished = lines.pop() if is_cut else b""
        where = _("Line {number}")
        self._lines.extend(
            line.decode(self._encoding, "replace")
            if self._encoding
            else decode_line(line, where.format(number=number))
            for number, line in enumerate(lines, start=self.number + 1)
        )

    def _receive(self) -> bytes:
        """Wait for more of the stream, and return it. It is empty at the end."""
        if not self.stream:
            return b""
        unbuffered = getattr(self.stream.buffer, "raw", self.stream.buffer)
        if isinstance(unbuffered, FileIO) and sys.platform != "win32":
            return read_when_ready(unbuffered.fileno(), LONGEST_LINE) or b""
        try:
            return bytes(unbuffered.read(LONGEST_LINE))
        except OSError:
            return b""
