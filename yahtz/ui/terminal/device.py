"""What lies behind a standard stream, what it can show, and how to write to it safely."""

import codecs
import errno
import os
import sys
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import Any, TextIO

from yahtz.errors import OutputClosed, YahtzError, cause


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        from yahtz.ui.terminal.windows import console_mode

        return console_mode(stream) is not None
    return True


def shows_utf8(encoding: str) -> bool:
    """Python turns to UTF-8 in the C locale, even when the user asked for ASCII by naming it."""
    locale = (os.environ.get("LC_ALL") or os.environ.get("LANG") or "").lower()
    asks_for_other = locale in ("c", "posix") or ("." in locale and ".utf" not in locale)
    return codecs.lookup(encoding).name == "utf-8" and not (sys.flags.utf8_mode and asks_for_other)


def takes_escape_codes(terminal: TextIO) -> bool:
    if os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from yahtz.ui.terminal.windows import enable_escape_codes

        return enable_escape_codes(terminal)
    return True


def colours() -> int:
    """How many the terminal has, going by its name."""
    name = os.environ.get("TERM", "")
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or name.endswith("-direct"):
        return 1 << 24
    if (name[:2] == "vt" and name[2:3].isdigit()) or name.endswith(("-m", "-mono")):
        return 0
    has_few = name in ("ansi", "cons25", "linux") or name.endswith(
        ("-color", "-8color", "-16color")
    )
    return 16 if has_few else 256


def wants_colour(by_default: bool) -> bool:
    forced = os.environ.get("FORCE_COLOR", "") not in ("", "0", "false")
    return (forced or by_default) and not os.environ.get("NO_COLOR")


class Output(FileIO):
    """Waits where another program left the stream non-blocking, and fails only once."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream.fileno(), "w", closefd=False)
        self._was_terminal = is_terminal(stream)
        self._has_failed = False

    def write(self, data: Any, /) -> int:
        if self._has_failed:
            return len(data)
        try:
            while (written := super().write(data)) is None:
                import select

                select.select([], [self], [])
        except OSError as error:
            self._has_failed = True
            closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
            if error.errno in (errno.EPIPE, closed) or self._was_terminal:
                raise OutputClosed from None
            raise YahtzError(f"Cannot write the output ({cause(error)}).") from None
        return written


def with_checked_output(stream: TextIO) -> TextIO:
    """The same standard stream, written through `Output`."""
    encoding = stream.encoding
    if sys.platform == "win32":
        if is_terminal(stream):
            return stream
        # The ANSI code page, which Python would use, lacks most people's letters.
        encoding = encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
    return TextIOWrapper(BufferedWriter(Output(stream)), encoding, stream.errors)
