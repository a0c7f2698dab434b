"""Single keys from a POSIX terminal, whose settings come back whatever happens."""

import codecs
import os
import select
import signal
import termios
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, TextIO

from yahtz.ui.terminal.keys import KeyReader

MARK_PASTES, STOP_MARKING_PASTES = b"\x1b[?2004h", b"\x1b[?2004l"
# A byte that the encoding lacks: an 8-bit control stays one, and any other is shown as unknown.
STRAY_BYTES = {0xDC00 + byte: byte if byte < 0xA0 else 0xFFFD for byte in range(0x80, 0x100)}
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
INPUT_FLAGS, LOCAL_FLAGS, CONTROL_CHARACTERS = 0, 3, 6


class PosixKeyboard(KeyReader):
    def __init__(self, stream: TextIO, modes: int | None, on_return: Callable[[], None]) -> None:
        """`modes` is the descriptor on which to ask for marked pastes, if the terminal has them.

        `on_return` runs when the program comes back to the foreground.
        """
        super().__init__()
        self._terminal = stream.fileno()
        self._modes = modes
        self._decoder = codecs.getincrementaldecoder(stream.encoding)("surrogateescape")
        self._on_return = on_return
        self._handlers: dict[int, Any] = {}
        self._settings = termios.tcgetattr(self._terminal)

    def __enter__(self) -> "PosixKeyboard":
        for number in LEAVING_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                self._handlers[number] = signal.signal(number, self._leave)
        self._handlers[signal.SIGCONT] = signal.signal(signal.SIGCONT, self._come_back)
        self._take_terminal()
        return self

    def __exit__(self, *exception: object) -> None:
        self._give_terminal_back()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def fileno(self) -> int:
        return self._terminal

    def _receive(self, wait: float | None) -> str:
        """Reads by the byte, to leave the shell its type-ahead."""
        while select.select([self._terminal], [], [], wait)[0]:
            try:
                byte = os.read(self._terminal, 1)
            except BlockingIOError:
                continue
            except OSError:
                raise EOFError from None
            if not byte:
                raise EOFError
            if text := self._decoder.decode(byte):
                return text.translate(STRAY_BYTES)
        return ""

    def _take_terminal(self) -> None:
        settings = list(self._settings)
        settings[INPUT_FLAGS] &= ~termios.ICRNL
        settings[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        characters = settings[CONTROL_CHARACTERS] = list(settings[CONTROL_CHARACTERS])
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        self._apply(settings)
        self._set_mode(MARK_PASTES)

    def _give_terminal_back(self) -> None:
        self._apply(self._settings)
        self._set_mode(STOP_MARKING_PASTES)

    def _set_mode(self, request: bytes) -> None:
        # A terminal that takes no more output must not keep a signal from ending the game.
        with suppress(OSError):
            if self._modes is not None and select.select([], [self._modes], [], 0.5)[1]:
                os.write(self._modes, request)

    def _apply(self, settings: list[Any]) -> None:
        # TCSANOW keeps what was typed ahead. After a hang-up there is nothing left to set.
        with suppress(termios.error):
            termios.tcsetattr(self._terminal, termios.TCSANOW, settings)

    def _leave(self, number: int, frame: FrameType | None) -> None:
        # A job in the background would be stopped for touching the terminal, and never die.
        with suppress(OSError):
            if os.tcgetpgrp(self._terminal) != os.getpgrp():
                self._signal_self(number)
                return
        self._give_terminal_back()
        self._signal_self(number)
        self._take_terminal()

    def _signal_self(self, number: int) -> None:
        """Returns only after Ctrl-Z, once the job is continued."""
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
        signal.signal(number, self._leave)

    def _come_back(self, number: int, frame: FrameType | None) -> None:
        self._take_terminal()
        self._on_return()
