"""The console for a terminal, which reads keys one by one and edits lines itself."""

import re
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from yahtz.language import _
from yahtz.names import LONGEST_NAME, from_full_width, printable
from yahtz.terminal.console import Console, InputEnded, Prompt, as_answer
from yahtz.terminal.key_reader import KeyReader
from yahtz.terminal.keys import CTRL_D, DELETE, ENTER, ESC, LONGEST_PASTE, UP, Pasted
from yahtz.terminal.line_editor import TypedLine
from yahtz.terminal.screen import Screen

# People press Enter after a key from habit, so ignore one that comes within this many seconds.
ENTER_GRACE = 0.5
# What may be pasted at a question: digits, and at most one other key after them.
PASTED_KEYS = r"[0-9\s,]*\S?\s*"


class KeyConsole(Console):
    """A console where an answer is one key, or a line if the question asks for one."""

    reads_keys = True

    def __init__(self, screen: Screen, keyboard: KeyReader) -> None:
        super().__init__(screen, at_terminal=True)
        self.keyboard = keyboard
        self._ignore_enter_until = 0.0
        self._queued_keys: deque[str] = deque()
        self._line = TypedLine()
        # The line that the last key entered, and one that was refused and that Up brings back.
        self._entered = self._refused = ""

    def fileno(self) -> int:
        return self.keyboard.fileno()

    def read_unprompted(self) -> str:
        if isinstance(key := self._read_key(), Pasted):
            return ""
        self._ignore_enter_until = time.monotonic() + ENTER_GRACE
        return ESC if key == ESC else as_answer(key)

    def has_pending_input(self) -> bool:
        return bool(self._queued_keys) or self.keyboard.has_input()

    def discard_pending_input(self) -> None:
        self._line = TypedLine()
        while self.has_pending_input():
            self._read_key()

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        prompt, self._line = Prompt(question), TypedLine()
        while True:
            self._show(prompt)
            key = self._read_key(in_a_line=True)
            if key == ENTER and (self._line.text or default):
                self._line = TypedLine(self._line.text or default)
                return self._take_line(prompt)
            if may_leave and key in (ESC, ENTER):
                self._take_line(prompt)
                return ""
            self._edit_line(key)

    def refuse(self, please: str) -> None:
        # The rest of a paste was meant to follow what has just been refused.
        self._queued_keys.clear()
        self._refused = self._entered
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
        before, after = self._line
        preview = prompt.preview(as_answer(self.plain(self._line.text))) if self._line.text else ""
        self.screen.prompt(prompt.text, prompt.typed + before, after + (preview and f"  {preview}"))
        self.screen.flush()

    def _read_answer(self, prompt: Prompt) -> str | None:
        key = self._read_key(in_a_line=prompt.takes_line or bool(self._line.text))
        if key == ESC:
            self._line = TypedLine()
        elif key == ENTER and self._line.text:
            return as_answer(self._meant(prompt, self._take_line(prompt)))
        if self._line.text or (key == UP and self._refused and UP not in prompt.special):
            self._edit_line(key)
            return None
        if isinstance(key, Pasted):
            self._take_paste(prompt, key)
            return None
        meant = self._meant(prompt, key)
        if key == ENTER and prompt.takes_blank:
            return ""
        if _is_visible(key) and (prompt.takes_line or not prompt.is_instant(meant.lower())):
            self._edit_line(key)
            return None
        if meant in prompt.special:
            if self.screen.brief:
                self.screen.end_line()
            return meant
        if key != ESC and not _is_visible(key):
            return None
        self._refused = ""
        self.screen.prompt(prompt.text, prompt.typed + ("ESC" if key == ESC else meant))
        self._ignore_enter_until = time.monotonic() + ENTER_GRACE
        return ESC if key == ESC else as_answer(meant)

    def _take_line(self, prompt: Prompt) -> str:
        """End the line that has been typed, and return it."""
        line, self._line = self._line.text.strip(), TypedLine()
        self._entered, self._refused = line, ""
        self.screen.prompt(prompt.text, prompt.typed + line)
        self.screen.end_line()
        return line

    def _take_paste(self, prompt: Prompt, pasted: Pasted) -> None:
        """Take a paste as keys if it is digits, or else as a line if the question takes one."""
        text = from_full_width(pasted)
        if prompt.takes_line:
            self._edit_line(pasted)
        elif len(text) <= LONGEST_PASTE and re.fullmatch(PASTED_KEYS, text):
            self._queued_keys.extendleft(reversed("".join(text.replace(",", " ").split())))
        elif prompt.is_instant(text):
            self.refuse(_("Please answer with keys. The pasted text was not played."))
        else:
            self._edit_line(pasted)

    def _edit_line(self, key: str) -> None:
        """Apply a key to the line, or a paste, which must be one line of no great length."""
        if key == UP and self._refused:
            self._line = TypedLine(self._refused)
        elif not isinstance(key, Pasted):
            self._line = self._line.with_key(key)
        elif len(line := key.strip()) > LONGEST_PASTE or len(line.splitlines()) > 1:
            self.refuse(_("Please type or paste one line. The pasted text was not taken."))
        else:
            self._line = self._line.with_key(Pasted(line.replace("\t", " ")))
            # A line too long for a name is not entered, so that the player can check it first.
            if key.endswith(("\r", "\n")) and len(line) <= LONGEST_NAME:
                self._queued_keys.appendleft(ENTER)

    def _wait_for_key(self) -> str:
        """Flush the screen and return the next key that is not ignored."""
        self.screen.flush()
        while not (key := self._read_key()):
            pass
        return key

    def _read_key(self, in_a_line: bool = False) -> str:
        """Return the next queued or typed key.

        Return "" for input to ignore: an Enter pressed from habit, or something that is not a key.
        Ctrl-D deletes a character, or raises InputEnded if nothing has been typed.
        """
        self._entered, queued = "", self._queued_keys
        try:
            key = queued.popleft() if queued else self.keyboard.read(in_a_line)
        except EOFError:
            raise InputEnded from None
        if key == CTRL_D:
            if not self._line.text:
                raise InputEnded
            key = DELETE
        if key in ("", " "):
            return key
        from_habit = key == ENTER and time.monotonic() < self._ignore_enter_until
        self._ignore_enter_until = 0.0
        return "" if from_habit else key


def _is_visible(key: str) -> bool:
    return len(key) == 1 and key != " " and printable(key) == key


@contextmanager
def open_key_console(screen: Screen) -> Iterator[KeyConsole]:
    """Take single keys from the terminal, and restore its settings on leaving."""
    if sys.platform == "win32":
        from yahtz.terminal.windows import WindowsKeyboard

        keyboard = WindowsKeyboard()
    else:
        from yahtz.terminal.posix import PosixKeyboard

        output = sys.stdout.fileno() if screen.takes_codes else None
        keyboard = PosixKeyboard(sys.stdin, output, screen.redraw_prompt)
    # The screen is entered last, so that it is flushed before the terminal is restored.
    with keyboard, screen:
        yield KeyConsole(screen, keyboard)
