"""Detects what a standard stream is connected to and can show, and writes to it safely."""

import codecs
import errno
import os
import select
import sys
from io import FileIO, TextIOWrapper
from typing import Any, TextIO

from yahtz.errors import OutputClosed, YahtzError, cause
from yahtz.terminal.waits import never_blocking, wait_until_writable

LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
# What Python itself puts in LC_CTYPE in place of the C locale (PEP 538).
SET_BY_PYTHON = ("C.UTF-8", "C.utf8", "UTF-8")


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        from yahtz.terminal.windows import console_mode

        return console_mode(stream) is not None
    return True


def hidden_encoding() -> str | None:
    """Return the locale's encoding, such as Latin-1, if Python's UTF-8 mode has overridden it.

    That mode is the default from Python 3.15. ASCII is passed over, since UTF-8 includes it.
    """
    if sys.version_info < (3, 11) or sys.platform == "win32" or not sys.flags.utf8_mode:
        return None
    import locale

    name = codecs.lookup(locale.getencoding()).name
    return None if name == "ascii" else name


def encoding_of(stream: TextIO) -> str:
    """Return the encoding for a standard stream: the locale's at a terminal, or else UTF-8."""
    if os.environ.get("PYTHONIOENCODING"):
        return stream.encoding
    return (hidden_encoding() or stream.encoding) if is_terminal(stream) else "utf-8"


def shows_utf8(encoding: str) -> bool:
    """Return whether a stream with this encoding can be trusted to show UTF-8.

    The encoding alone does not tell: Python switches to UTF-8 in the C locale, even when the user
    named that locale to ask for ASCII.
    """
    for_all, for_text, default = (os.environ.get(name, "") for name in LOCALE_VARIABLES)
    locale = (for_all or (for_text not in SET_BY_PYTHON and for_text) or default).lower()
    asks_for_other = locale in ("c", "posix") or ("." in locale and ".utf" not in locale)
    return codecs.lookup(encoding).name == "utf-8" and not (sys.flags.utf8_mode and asks_for_other)


def takes_escape_codes(terminal: TextIO) -> bool:
    """Return whether the terminal understands escape codes. On Windows, turn them on first."""
    if os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from yahtz.terminal.windows import enable_escape_codes

        return enable_escape_codes(terminal)
    return True


def colours() -> int:
    """Return how many colours the terminal has, going by TERM and COLORTERM."""
    name = os.environ.get("TERM", "")
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or name.endswith("-direct"):
        return 1 << 24
    if (name[:2] == "vt" and name[2:3].isdigit()) or name.endswith(("-m", "-mono")):
        return 0
    has_few = name.endswith(("-color", "-8color", "-16color"))
    return 16 if has_few or name in ("ansi", "cons25", "linux") else 256


def wants_colour(by_default: bool) -> bool:
    """Return whether to use colour: NO_COLOR decides first, then FORCE_COLOR, then the default."""
    forced = os.environ.get("FORCE_COLOR", "") not in ("", "0", "false")
    return (forced or by_default) and not os.environ.get("NO_COLOR")


class Output(FileIO):
    """A raw output stream that turns a failed write into OutputClosed or YahtzError.

    It raises only once, and discards later writes. It also discards what a blocked stream will not
    take once a signal has asked the game to end.
    """

    def __init__(self, stream: TextIO) -> None:
        descriptor = stream.fileno() if sys.platform == "win32" else never_blocking(stream.fileno())
        super().__init__(descriptor, "w", closefd=False)
        self._was_terminal = is_terminal(stream)
        self._has_failed = False

    def write(self, data: Any, /) -> int:
        """Write all of the data, so that no buffer holds any for Python to wait on at the exit."""
        rest = memoryview(data)
        try:
            while rest and not self._has_failed:
                rest = rest[self._write_some(rest) :]
        except OSError as error:
            self._has_failed = True
            closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
            if error.errno in (errno.EPIPE, closed) or self._was_terminal:
                raise OutputClosed from None
            raise YahtzError(f"Cannot write the output ({cause(error)}).") from None
        return len(data)

    def _write_some(self, data: memoryview) -> int:
        """Write no more than the stream takes without blocking, and return how much is done."""
        if sys.platform == "win32":
            return super().write(data)
        if not wait_until_writable(self.fileno()):
            return len(data)
        # This gives None if the stream does not block, and has been filled or stopped meanwhile.
        return super().write(data[: select.PIPE_BUF]) or 0


def with_checked_output(stream: TextIO) -> TextIO:
    """Wrap a standard stream to write through `Output`."""
    if sys.platform == "win32" and is_terminal(stream):
        return stream
    return TextIOWrapper(Output(stream), encoding_of(stream), "replace")
