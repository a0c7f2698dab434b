"""Answers at a terminal: one key each, without Enter."""

import os
import sys
import time
from contextlib import suppress

from yahtz.names import printable
from yahtz.ui.console import BACKSPACE, ENTER, ESC, Console, InputEnded
from yahtz.ui.keys import Keyboard
from yahtz.ui.screen import Screen
from yahtz.ui.text import without_last

# People press Enter after a key from habit. This soon, it belongs to that key.
ENTER_GRACE = 0.5
CTRL_U = "\x15"


class KeyConsole(Console):
    single_keys = True

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.keyboard = Keyboard(on_return=self._ask_again)
        self._grace_ends = 0.0

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        self.screen.prompt(question, typed)
        key = self._key()
        while not (key in special or key == ESC or (_is_visible(key) and key != " ")):
            key = self._key()
        if key in special:
            if self.screen.brief:
                self.screen.end_line()
            return key
        self.screen.prompt(question, typed + ("ESC" if key == ESC else key))
        self._grace_ends = time.monotonic() + ENTER_GRACE
        return ESC if key in (ESC, "q", "Q") else key.lower()

    def text(self, question: str) -> str:
        typed = ""
        while True:
            self.screen.prompt(question, typed)
            key = self._key()
            if key == ENTER and typed.strip():
                self.screen.end_line()
                return typed.strip()
            if key == BACKSPACE:
                typed = without_last(typed)
            elif key == CTRL_U:
                typed = ""
            elif _is_visible(key):
                typed = (typed + key).lstrip()

    def confirm(self, question: str) -> bool:
        answer = self.answer(question, special=(ENTER, BACKSPACE))
        self.screen.end_line()
        return answer == "y"

    def _key(self) -> str:
        self.screen.flush()
        try:
            key = self.keyboard.read()
            if key == " ":
                return key
            from_habit = key == ENTER and time.monotonic() < self._grace_ends
            self._grace_ends = 0.0
            return self.keyboard.read() if from_habit else key
        except EOFError:
            raise InputEnded from None

    def _ask_again(self) -> None:
        # This runs in a signal handler, which must not re-enter Python's buffered stream.
        with suppress(OSError):
            line = self.screen.open_line.encode(self.screen.encoding, "replace")
            os.write(sys.stdout.fileno(), b"\r" + line)


def _is_visible(key: str) -> bool:
    return len(key) == 1 and printable(key) == key
