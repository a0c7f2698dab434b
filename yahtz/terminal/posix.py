"""Reads single keys from a POSIX terminal, and restores its settings on exit or on a signal."""

import codecs
import os
import signal
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TextIO

from yahtz.signals import acting_on, holding_back, tidying_before_a_stop
from yahtz.terminal.device import encoding_of
from yahtz.terminal.key_reader import KeyReader
from yahtz.terminal.waits import (
    LOCAL_FLAGS,
    is_in_background,
    read_when_ready,
    stop_job,
    wait_until_writable,
)

MARK_PASTES, UNMARK_PASTES = b"\x1b[?2004h", b"\x1b[?2004l"
# Indexes into the list that `termios.tcgetattr` returns.
INPUT_FLAGS, CONTROL_CHARACTERS = 0, 6


class PosixKeyboard(KeyReader):
    """A keyboard that turns off the terminal's echo and line editing inside a `with` block."""

    def __init__(self, stream: TextIO, output: int | None, redraw: Callable[[bool], None]) -> None:
        """Prepare to read from the terminal `stream`, without changing its settings yet.

        `output` is the descriptor on which to ask for marked pastes, or None if the terminal
        takes no escape codes. `redraw` is called with False when the program comes back to the
        foreground, and with True when the window changes its size.
        """
        super().__init__()
        self._terminal = stream.fileno()
        self._output = output
        self._decoder = codecs.getincrementaldecoder(encoding_of(stream))("replace")
        self._redraw = redraw
        self._cleanup = ExitStack()
        # The terminal's settings as they were found, and as they are while this has changed them.
        self._original_settings: list[Any] = []
        self._key_settings: list[Any] = []

    def __enter__(self) -> "PosixKeyboard":
        actions: dict[int, Callable[[], None]] = {
            signal.SIGCONT: self._continue,
            signal.SIGWINCH: lambda: self._redraw(True),
        }
        self._cleanup.enter_context(acting_on(actions))
        self._cleanup.enter_context(tidying_before_a_stop(self._restore_terminal))
        self._cleanup.callback(self._restore_terminal)
        self._enter_key_mode()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def fileno(self) -> int:
        return self._terminal

    def _receive(self, wait: float | None) -> str:
        """Read one character, byte by byte, so that keys typed ahead for the shell stay unread."""
        while (byte := read_when_ready(self._terminal, 1, wait)) is not None:
            if not byte:
                raise EOFError
            if text := self._decoder.decode(byte):
                return text
        return ""

    def _enter_key_mode(self) -> None:
        """Make the terminal send each key at once, without echo, and mark pasted text.

        In the background, stop the job instead. It tries again whenever it is continued.
        """
        if is_in_background(self._terminal):
            stop_job(self._terminal)
            return
        # After a hang-up there is nothing left to set.
        with holding_back(signal.SIGTSTP), suppress(termios.error, OSError):
            self._original_settings = self._original_settings or termios.tcgetattr(self._terminal)
            settings = list(self._original_settings)
            settings[INPUT_FLAGS] &= ~termios.ICRNL
            # With IEXTEN, macOS stops the job when it reads Ctrl-Y.
            settings[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
            characters = settings[CONTROL_CHARACTERS] = list(settings[CONTROL_CHARACTERS])
            characters[termios.VMIN], characters[termios.VTIME] = 1, 0
            self._set_mode(settings, MARK_PASTES)
            self._key_settings = termios.tcgetattr(self._terminal)

    def _restore_terminal(self) -> None:
        """Put the terminal's settings back, unless a shell has taken it and made its own.

        Under a script, Ctrl-Z gives the shell the terminal before this has run.
        """
        ours, self._key_settings = self._key_settings, []
        with holding_back(signal.SIGTTOU), suppress(termios.error, OSError):
            is_untouched = termios.tcgetattr(self._terminal) == ours
            if is_untouched or (ours and not is_in_background(self._terminal)):
                self._set_mode(self._original_settings, UNMARK_PASTES)

    def _set_mode(self, settings: list[Any], request: bytes) -> None:
        """Give the terminal these settings, and send it a request about pastes."""
        # TCSANOW keeps what was typed ahead.
        termios.tcsetattr(self._terminal, termios.TCSANOW, settings)
        if self._output is not None and wait_until_writable(self._output):
            os.write(self._output, request)

    def _continue(self) -> None:
        self._enter_key_mode()
        if self._key_settings:
            self._redraw(False)
