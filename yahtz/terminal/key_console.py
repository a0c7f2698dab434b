"""The console for a terminal, where each answer is one key and needs no Enter."""

import re
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from yahtz.language import _
from yahtz.names import LONGEST_NAME, from_full_width, printable
from yahtz.terminal.console import Console, InputEnded, Prompt
from yahtz.terminal.keys import BACKSPACE, CTRL_U, ENTER, ESC, LONGEST_PASTE, Keyboard, Pasted
from yahtz.terminal.screen import Screen
from yahtz.terminal.text import without_last

# People press Enter after a key from habit, so ignore one that comes within this many seconds.
ENTER_GRACE = 0.5
# What may be pasted at a question: digits, and at most one other key after them.
PASTED_KEYS = r"[0-9\s,]*\S?\s*"


class KeyConsole(Console):
    single_keys = True

    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        super().__init__(screen, at_terminal=True)
        self.keyboard = keyboard
        self._ignore_enter_until = 0.0
        self._queued_keys: deque[str] = deque()

    def fileno(self) -> int:
        return self.keyboard.fileno()

    def read_unprompted(self) -> str:
        if isinstance(key := self._read_key(), Pasted):
            return ""
        self._ignore_enter_until = time.monotonic() + ENTER_GRACE
        return ESC if key in (ESC, "q", "Q") else key.lower()

    def has_pending_input(self) -> bool:
        return bool(self._queued_keys) or self.keyboard.has_input()

    def discard_pending_input(self) -> None:
        while self.has_pending_input():
            self._read_key()

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        typed = ""
        while True:
            self.screen.prompt(question, typed)
            key = self._wait_for_key()
            if isinstance(key, Pasted):
                self._queue_pasted_line(key)
                continue
            if key == ENTER and (typed := typed or default).strip():
                self.screen.prompt(question, typed)
                self.screen.end_line()
                return typed.strip()
            if may_leave and key in (ESC, ENTER):
                self.screen.end_line()
                return ""
            if key == BACKSPACE:
                typed = without_last(typed)
            elif key == CTRL_U:
                typed = ""
            elif _is_visible(key):
                typed = (typed + key).lstrip()

    def refuse(self, please: str) -> None:
        # The rest of a paste was meant to follow what has just been refused.
        self._queued_keys.clear()
        super().refuse(please)

    def pause(self) -> None:
        if self.screen.brief:
            return
        key = ""
        while not key and self.has_pending_input():
            key = self._read_key()
        if key in ("", " ", ENTER):
            self.screen.prompt(_("Press any key to go on."))
            if not key and self._wait_for_key() not in (" ", ENTER):
                self._ignore_enter_until = time.monotonic() + ENTER_GRACE
            self.screen.end_line()
        else:
            # It was typed before there was anything to dismiss, so it is for the next question.
            self._queued_keys.appendleft(key)

    def _show(self, prompt: Prompt) -> None:
        self.screen.prompt(prompt.text, prompt.typed)
        self.screen.flush()

    def _read_answer(self, prompt: Prompt) -> str | None:
        key = self._read_key()
        key = self._queue_pasted_keys(key) if isinstance(key, Pasted) else self.plain(key)
        if key in prompt.special:
            if self.screen.brief:
                self.screen.end_line()
            return key
        if key != ESC and (key == " " or not _is_visible(key)):
            return None
        self.screen.prompt(prompt.text, prompt.typed + ("ESC" if key == ESC else key))
        self._ignore_enter_until = time.monotonic() + ENTER_GRACE
        return ESC if key in (ESC, "q", "Q") else key.lower()

    def _queue_pasted_keys(self, pasted: str) -> str:
        """Queue a paste as separate keys, or refuse all of it. Return "", as no key is read yet."""
        text = from_full_width(pasted)
        if len(text) <= LONGEST_PASTE and re.fullmatch(PASTED_KEYS, text):
            self._queued_keys.extendleft(reversed("".join(text.replace(",", " ").split())))
        else:
            self.refuse(_("Please answer with keys. The pasted text was not played."))
        return ""

    def _queue_pasted_line(self, pasted: str) -> None:
        """Queue a paste as typed text, or refuse it if it is too long or has several lines."""
        line = pasted.strip()
        if len(line) > LONGEST_PASTE or len(line.splitlines()) > 1:
            self.refuse(_("Please type or paste one line. The pasted text was not taken."))
        else:
            # Do not submit a line too long for a name, so that the player can check it first.
            submits = pasted.endswith(("\r", "\n")) and len(line) <= LONGEST_NAME
            keys = [*printable(line.replace("\t", " ")), *[ENTER] * submits]
            self._queued_keys.extendleft(reversed(keys))

    def _wait_for_key(self) -> str:
        """Flush the screen and return the next key that is not ignored."""
        self.screen.flush()
        while not (key := self._read_key()):
            pass
        return key

    def _read_key(self) -> str:
        """Return the next queued or typed key.

        Return "" for input to ignore: an Enter pressed from habit, or something that is not a key.
        """
        try:
            key = self._queued_keys.popleft() if self._queued_keys else self.keyboard.read()
        except EOFError:
            raise InputEnded from None
        if key in ("", " "):
            return key
        from_habit = key == ENTER and time.monotonic() < self._ignore_enter_until
        self._ignore_enter_until = 0.0
        return "" if from_habit else key


def _is_visible(key: str) -> bool:
    return len(key) == 1 and printable(key) == key


@contextmanager
def open_key_console(screen: Screen) -> Iterator[KeyConsole]:
    """Take single keys from the terminal, and restore its settings on leaving."""
    # The screen is entered last, so that it is flushed before the terminal is restored.
    with _keyboard(screen) as keyboard, screen:
        yield KeyConsole(screen, keyboard)


def _keyboard(screen: Screen) -> AbstractContextManager[Keyboard]:
    """Return this platform's reader of single keys."""
    if sys.platform == "win32":
        from yahtz.terminal.windows import WindowsKeyboard

        return WindowsKeyboard()
    from yahtz.terminal.posix import PosixKeyboard

    marks_pastes = screen.rich and screen.colours > 0
    output = sys.stdout.fileno() if marks_pastes else None
    return PosixKeyboard(sys.stdin, output, screen.redraw_prompt)
