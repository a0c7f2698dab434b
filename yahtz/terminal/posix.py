"""Reads single keys from a POSIX terminal, and restores its settings on exit or on a signal."""

import codecs
import os
import select
import signal
import termios
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, TextIO

from yahtz.terminal.key_reader import KeyReader
from yahtz.terminal.polling import wait_until_ready

MARK_PASTES, UNMARK_PASTES = b"\x1b[?2004h", b"\x1b[?2004l"
# These end or suspend the program, so the terminal must be restored first.
LEAVING_SIGNALS = (
    signal.SIGHUP,
    signal.SIGTERM,
    signal.SIGQUIT,
    signal.SIGALRM,
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGXCPU,
    signal.SIGTSTP,
)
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
        self._decoder = codecs.getincrementaldecoder(stream.encoding)("replace")
        self._redraw = redraw
        self._original_handlers: dict[int, Any] = {}
        self._original_settings = termios.tcgetattr(self._terminal)

    def __enter__(self) -> "PosixKeyboard":
        for number in LEAVING_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                self._original_handlers[number] = signal.signal(number, self._on_leaving_signal)
        self._original_handlers[signal.SIGCONT] = signal.signal(signal.SIGCONT, self._on_continue)
        self._original_handlers[signal.SIGWINCH] = signal.signal(signal.SIGWINCH, self._on_resize)
        self._enter_key_mode()
        return self

    def __exit__(self, *exception: object) -> None:
        self._restore_terminal()
        for number, handler in self._original_handlers.items():
            signal.signal(number, handler)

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
        self._apply_settings(settings)
        self._send(MARK_PASTES)

    def _restore_terminal(self) -> None:
        self._apply_settings(self._original_settings)
        self._send(UNMARK_PASTES)

    def _send(self, request: bytes) -> None:
        # A terminal that takes no more output must not keep a signal from ending the game.
        with suppress(OSError):
            if self._output is not None and select.select([], [self._output], [], 0.5)[1]:
                os.write(self._output, request)

    def _apply_settings(self, settings: list[Any]) -> None:
        # TCSANOW keeps what was typed ahead. After a hang-up there is nothing left to set.
        with suppress(termios.error):
            termios.tcsetattr(self._terminal, termios.TCSANOW, settings)

    def _on_leaving_signal(self, number: int, frame: FrameType | None) -> None:
        """Restore the terminal, let the signal act, and return to key mode if the job resumes."""
        # A job in the background would be stopped for touching the terminal, and never die.
        with suppress(OSError):
            if os.tcgetpgrp(self._terminal) != os.getpgrp():
                self._run_default_action(number)
                return
        self._restore_terminal()
        self._run_default_action(number)
        self._enter_key_mode()

    def _run_default_action(self, number: int) -> None:
        """Send ourselves the signal without our handler.

        This returns only after Ctrl-Z, once the job is continued. The other signals end the
        process.
        """
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
        signal.signal(number, self._on_leaving_signal)

    def _on_continue(self, number: int, frame: FrameType | None) -> None:
        self._enter_key_mode()
        self._redraw(False)

    def _on_resize(self, number: int, frame: FrameType | None) -> None:
        self._redraw(True)
