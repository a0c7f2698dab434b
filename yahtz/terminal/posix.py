"""Reads single keys from a POSIX terminal, and restores its settings on exit or on a signal."""

import codecs
import os
import signal
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TextIO

from yahtz.terminal.device import encoding_of
from yahtz.terminal.key_reader import KeyReader
from yahtz.terminal.signals import (
    acting_on,
    call_before_sudden_exit,
    is_leaving,
    take_default_action,
    wait_until_ready,
    wait_until_writable,
)

MARK_PASTES, UNMARK_PASTES = b"\x1b[?2004h", b"\x1b[?2004l"
# Indexes into the list that `termios.tcgetattr` returns.
INPUT_FLAGS, LOCAL_FLAGS, CONTROL_CHARACTERS = 0, 3, 6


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
        self._original_settings = termios.tcgetattr(self._terminal)

    def __enter__(self) -> "PosixKeyboard":
        actions: dict[int, Callable[[], None]] = {
            signal.SIGTSTP: self._suspend,
            signal.SIGCONT: self._continue,
            signal.SIGWINCH: lambda: self._redraw(True),
        }
        self._cleanup.enter_context(acting_on(actions))
        self._cleanup.callback(self._restore_terminal)
        call_before_sudden_exit(self._restore_terminal)
        self._enter_key_mode()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def fileno(self) -> int:
        return self._terminal

    def _receive(self, wait: float | None) -> str:
        """Read one character, byte by byte, so that keys typed ahead for the shell stay unread."""
        while wait_until_ready([self._terminal], timeout=wait):
            try:
                byte = os.read(self._terminal, 1)
            except BlockingIOError:
                continue
            except OSError:
                raise EOFError from None
            if not byte:
                raise EOFError
            if text := self._decoder.decode(byte):
                return text
        return ""

    def _enter_key_mode(self) -> None:
        """Make the terminal send each key at once, without echo, and mark pasted text."""
        settings = list(self._original_settings)
        settings[INPUT_FLAGS] &= ~termios.ICRNL
        settings[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        characters = settings[CONTROL_CHARACTERS] = list(settings[CONTROL_CHARACTERS])
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        self._set_mode(settings, MARK_PASTES)

    def _restore_terminal(self) -> None:
        self._set_mode(self._original_settings, UNMARK_PASTES)

    def _set_mode(self, settings: list[Any], request: bytes) -> None:
        """Give the terminal these settings, and send it a request about pastes."""
        # A job in the background is stopped for touching the terminal, and so would never leave.
        if is_leaving() and self._is_in_background():
            return
        # After a hang-up there is nothing left to set.
        with suppress(termios.error, OSError):
            # TCSANOW keeps what was typed ahead.
            termios.tcsetattr(self._terminal, termios.TCSANOW, settings)
            if self._output is not None and wait_until_writable(self._output):
                os.write(self._output, request)

    def _is_in_background(self) -> bool:
        with suppress(OSError):
            return os.tcgetpgrp(self._terminal) != os.getpgrp()
        return False

    def _suspend(self) -> None:
        """Give the terminal back for Ctrl-Z, and take it again once the job is continued."""
        self._restore_terminal()
        take_default_action(signal.SIGTSTP)
        self._enter_key_mode()

    def _continue(self) -> None:
        self._enter_key_mode()
        self._redraw(False)
