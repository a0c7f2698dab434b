"""Lines of text from bytes, in whatever form an editor saved them."""

import codecs
from collections.abc import Callable, Iterator
from typing import TextIO

from yahtz.errors import YahtzError
from yahtz.language import _

LONGEST_LINE = 64 * 1024
CTRL_Z = b"\x1a"

Read = Callable[[int], bytes]


class LineInput:
    """The numbered lines of a stream. `before_waiting` runs whenever more must be read."""

    def __init__(self, stream: TextIO | None) -> None:
        self.stream = stream
        self.before_waiting: Callable[[], None] = lambda: None
        self.lines = enumerate(read_lines(self._read), start=1)

    def _read(self, size: int) -> bytes:
        if not self.stream:
            return b""
        self.before_waiting()
        unbuffered = getattr(self.stream.buffer, "raw", self.stream.buffer)
        try:
            # Another program may have left the stream non-blocking.
            while (data := unbuffered.read(size)) is None:
                import select

                select.select([unbuffered], [], [])
        except OSError:
            return b""
        return bytes(data)


def read_lines(read: Read, longest: int = LONGEST_LINE) -> Iterator[str]:
    """Yields each line as soon as it ends, so that a program at the other end can converse."""
    rest, after_return, number = b"", False, 0
    for chunk in _utf16_as_utf8(read):
        if after_return and chunk.startswith(b"\n"):
            chunk = chunk[1:]
        after_return = chunk.endswith(b"\r")
        lines = (rest + chunk).splitlines()
        rest = lines.pop() if lines and not chunk.endswith((b"\n", b"\r")) else b""
        for line in lines:
            number += 1
            _check_length(line, number, longest)
            if line == CTRL_Z:
                return
            yield _decode(line)
        _check_length(rest, number + 1, longest)
    if rest.rstrip(CTRL_Z):
        yield _decode(rest)


def _utf16_as_utf8(read: Read) -> Iterator[bytes]:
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
    line = line.removeprefix(codecs.BOM_UTF8).rstrip(CTRL_Z)
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
