"""Reads lines of text from bytes, in the encodings and line endings that editors save."""

import codecs
import select
from collections.abc import Callable, Iterator
from typing import TextIO

from yahtz.errors import YahtzError
from yahtz.language import _

LONGEST_LINE = 64 * 1024
# DOS and Windows mark the end of a file with this byte.
CTRL_Z = b"\x1a"

Read = Callable[[int], bytes]


class LineInput:
    """The lines of a stream, counted as they are read."""

    def __init__(self, stream: TextIO | None) -> None:
        self.stream = stream
        self.number = 0
        self.must_wait = False
        self._lines = _lines_and_waits(self._read, LONGEST_LINE)

    def read(self) -> str | None:
        """Return the next line, or None if it has not all come. Raise EOFError at the end."""
        try:
            line = next(self._lines)
        except StopIteration:
            raise EOFError from None
        self.must_wait = line is None
        self.number += line is not None
        return line

    def _read(self, size: int) -> bytes:
        if not self.stream:
            return b""
        unbuffered = getattr(self.stream.buffer, "raw", self.stream.buffer)
        try:
            # Another program may have left the stream non-blocking.
            while (data := unbuffered.read(size)) is None:
                select.select([unbuffered], [], [])
        except OSError:
            return b""
        return bytes(data)


def read_lines(read: Read, longest: int = LONGEST_LINE) -> Iterator[str]:
    """Yield decoded lines from `read`. Raise YahtzError at one of more than `longest` bytes."""
    return (line for line in _lines_and_waits(read, longest) if line is not None)


def _lines_and_waits(read: Read, longest: int) -> Iterator[str | None]:
    """Yield decoded lines, and None just before each call of `read`.

    Each line is yielded as soon as it ends, so that a program at the other end can wait for our
    reply before it sends the next.
    """
    unfinished, after_return, number = b"", False, 0
    yield None
    for chunk in _read_chunks(read):
        if after_return and chunk.startswith(b"\n"):
            chunk = chunk[1:]
        after_return = chunk.endswith(b"\r")
        lines = (unfinished + chunk).splitlines()
        unfinished = lines.pop() if lines and not chunk.endswith((b"\n", b"\r")) else b""
        for line in lines:
            number += 1
            _check_length(line, number, longest)
            if line == CTRL_Z:
                return
            yield _decode(line)
        _check_length(unfinished, number + 1, longest)
        yield None
    if unfinished.rstrip(CTRL_Z):
        yield _decode(unfinished)


def _read_chunks(read: Read) -> Iterator[bytes]:
    """Yield the input in chunks, converted to UTF-8 if it starts with a UTF-16 byte order mark."""
    chunk = read(LONGEST_LINE)
    if chunk in (b"\xff", b"\xfe"):
        chunk += read(LONGEST_LINE)
    is_utf16 = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16")("replace") if is_utf16 else None
    while chunk:
        if converted := decoder.decode(chunk).encode() if decoder else chunk:
            yield converted
        chunk = read(LONGEST_LINE)


def _check_length(line: bytes, number: int, longest: int) -> None:
    if len(line) > longest:
        message = _("Line {number} is longer than {size} KiB.")
        raise YahtzError(message.format(number=number, size=longest // 1024))


def _decode(line: bytes) -> str:
    """Decode a line as UTF-8, or as Windows-1252 if that fails."""
    line = line.removeprefix(codecs.BOM_UTF8).rstrip(CTRL_Z)
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
