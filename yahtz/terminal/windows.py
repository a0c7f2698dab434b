"""Reads single keys from the Windows console through msvcrt, and turns on its escape codes."""

import atexit
import ctypes
import msvcrt
import signal
import sys
from ctypes import wintypes
from typing import TextIO

from yahtz.signals import act_on_signals, keep_trying
from yahtz.terminal.key_reader import KeyReader
from yahtz.terminal.keys import CTRL_D
from yahtz.terminal.waits import SHORT_SLEEP, retry_unfinished_work

assert sys.platform == "win32"

VIRTUAL_TERMINAL_OUTPUT = 0x4
CTRL_C, CTRL_Z = "\x03", "\x1a"
# Windows sends a special key as a prefix and a code. This maps the codes of the arrows, Home, End,
# Delete and Page Down to the escape sequences that other terminals send.
SPECIAL_KEYS = {
    code: "\x1b[" + end for code, end in zip("HPMKGOSQ", [*"ABCDHF", "3~", "6~"], strict=True)
}
ANY_OTHER_KEY = "\x1bOP"


def console_mode(stream: TextIO) -> int | None:
    """Return the console's mode flags, or None if the stream is not a console.

    Unlike `isatty`, this is not fooled by NUL, which passes for a terminal but has no mode.
    """
    mode = wintypes.DWORD()
    found = ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode))
    return mode.value if found else None


def enable_escape_codes(stream: TextIO) -> bool:
    """Turn on escape codes until exit, and return whether it worked: it needs Windows 10."""
    mode, set_mode = console_mode(stream) or 0, ctypes.windll.kernel32.SetConsoleMode
    atexit.register(set_mode, _handle(stream), mode)
    return bool(set_mode(_handle(stream), mode | VIRTUAL_TERMINAL_OUTPUT))


def _handle(stream: TextIO) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))


class WindowsKeyboard(KeyReader):
    def _receive(self, wait: float | None) -> str:
        act_on_signals()
        if wait is not None and not _key_comes_within(wait):
            return ""
        while not (retry_unfinished_work() or _key_comes_within(SHORT_SLEEP)):
            pass
        char = msvcrt.getwch()
        if char == CTRL_C:
            # While `getwch` waits, Ctrl-C is a key and not a signal.
            signal.raise_signal(signal.SIGINT)
        act_on_signals()
        if char == "\0" or (char == "\xe0" and _is_special_key_prefix()):
            return SPECIAL_KEYS.get(msvcrt.getwch(), ANY_OTHER_KEY)
        if "\ud800" <= char <= "\udbff":
            pair = (char + msvcrt.getwch()).encode("utf-16", "surrogatepass")
            return pair.decode("utf-16", "replace")
        return CTRL_D if char == CTRL_Z else char


def _key_comes_within(seconds: float) -> bool:
    return keep_trying(lambda: bool(msvcrt.kbhit()), seconds)


def _is_special_key_prefix() -> bool:
    """Return whether the 0xE0 just read begins a special key, rather than being the letter à.

    A special key's second half waits in the one-character push-back buffer, where `kbhit` cannot
    see it. So try to push a character back: that fails if the buffer is full.
    """
    try:
        msvcrt.ungetwch(" ")
    except OSError:
        return True
    msvcrt.getwch()
    return False
