"""Answers at a terminal: one key each, without Enter."""

import time

from yahtz.language import _
from yahtz.names import printable
from yahtz.ui.terminal.console import Console, InputEnded, yes_answers
from yahtz.ui.terminal.keys import BACKSPACE, ENTER, ESC, Keyboard
from yahtz.ui.terminal.screen import Screen
from yahtz.ui.terminal.text import without_last

# People press Enter after a key from habit. This soon, it belongs to that key.
ENTER_GRACE = 0.5
CTRL_U = "\x15"


class KeyConsole(Console):
    single_keys = True

    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        super().__init__(screen, at_terminal=True)
        self.keyboard = keyboard
        self._grace_ends = 0.0
        self._held = ""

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

    def fileno(self) -> int:
        return self.keyboard.fileno()

    def unasked(self) -> str:
        key = self._next()
        self._grace_ends = time.monotonic() + ENTER_GRACE
        return ESC if key in (ESC, "q", "Q") else key.lower()

    def drop_typed(self) -> None:
        while self._held or self.keyboard.has_input():
            self._next()

    def text(self, question: str, may_leave: bool = False) -> str:
        typed = ""
        while True:
            self.screen.prompt(question, typed)
            key = self._key()
            if key == ENTER and typed.strip():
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

    def confirm(self, question: str) -> bool:
        answer = self.answer(question, special=(ENTER, BACKSPACE))
        self.screen.end_line()
        return answer in yes_answers()

    def pause(self) -> None:
        if self.screen.brief:
            return
        key = ""
        while not key and (self._held or self.keyboard.has_input()):
            key = self._next()
        if key in ("", " ", ENTER):
            self.screen.prompt(_("Press any key to go on."))
            if not key and self._key() not in (" ", ENTER):
                self._grace_ends = time.monotonic() + ENTER_GRACE
            self.screen.end_line()
        else:
            # It was typed before there was anything to dismiss, so it is for the next question.
            self._held = key

    def _key(self) -> str:
        self.screen.flush()
        while not (key := self._next()):
            pass
        return key

    def _next(self) -> str:
        """Empty for a key that belongs to the one before it."""
        if self.meanwhile and not (self._held or self.keyboard.has_input()):
            self._wait()
        try:
            key, self._held = self._held or self.keyboard.read(), ""
        except EOFError:
            raise InputEnded from None
        if key in ("", " "):
            return key
        from_habit = key == ENTER and time.monotonic() < self._grace_ends
        self._grace_ends = 0.0
        return "" if from_habit else key


def _is_visible(key: str) -> bool:
    return len(key) == 1 and printable(key) == key
