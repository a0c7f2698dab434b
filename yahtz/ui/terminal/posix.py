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

from yahtz.ui.terminal.keys import BACKSPACE, DOWN, ENTER, ESC, OTHER_KEY, PAGE_DOWN, UP

# Long enough for a slow link that splits an arrow key, short enough to feel instant.
ESC_WAIT = 0.15
SEQUENCE_WAIT = 1.0
CTRL_D = "\x04"
NAMED_KEYS = {"\r": ENTER, "\n": ENTER, "\x7f": BACKSPACE, "\b": BACKSPACE}
SEQUENCES = {"[A": UP, "OA": UP, "[B": DOWN, "OB": DOWN, "[6~": PAGE_DOWN}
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


class PosixKeyboard:
    def __init__(self, stream: TextIO, on_return: Callable[[], None]) -> None:
        """`on_return` runs when the program comes back to the foreground."""
        self._terminal = stream.fileno()
        self._decoder = codecs.getincrementaldecoder(stream.encoding)("replace")
        self._on_return = on_return
        self._unread = ""
        self._after_return = False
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
        self._apply(self._settings)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def read(self) -> str:
        char = self._character(None)
        ends_crlf = char == "\n" and self._after_return
        self._after_return = char == "\r"
        if char == CTRL_D:
            raise EOFError
        if ends_crlf:
            return ""
        return self._escape() if char == "\x1b" else NAMED_KEYS.get(char, char)

    def fileno(self) -> int:
        return self._terminal

    def has_input(self) -> bool:
        return bool(self._unread or select.select([self._terminal], [], [], 0)[0])

    def _escape(self) -> str:
        sequence = self._character(ESC_WAIT)
        if sequence not in ("[", "O"):
            self._unread = sequence + self._unread
            return ESC
        while char := self._character(SEQUENCE_WAIT):
            sequence += char
            # The Linux console doubles the bracket, and rxvt ends some keys with a dollar.
            if sequence != "[[" and (char == "$" or not " " <= char < "@"):
                break
        return SEQUENCES.get(sequence, OTHER_KEY)

    def _character(self, wait: float | None) -> str:
        """Empty if none comes in time. Reads by the byte, to leave the shell its type-ahead."""
        while not self._unread:
            if not select.select([self._terminal], [], [], wait)[0]:
                return ""
            try:
                byte = os.read(self._terminal, 1)
            except OSError:
                raise EOFError from None
            if not byte:
                raise EOFError
            self._unread = self._decoder.decode(byte)
        char, self._unread = self._unread[0], self._unread[1:]
        return char

    def _take_terminal(self) -> None:
        settings = list(self._settings)
        settings[INPUT_FLAGS] &= ~termios.ICRNL
        settings[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        characters = settings[CONTROL_CHARACTERS] = list(settings[CONTROL_CHARACTERS])
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        self._apply(settings)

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
        self._apply(self._settings)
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
