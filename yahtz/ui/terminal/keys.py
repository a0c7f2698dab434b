"""The keys that have no character, and what a keyboard must be able to do."""

import re
from contextlib import suppress
from typing import Protocol

# Answers are folded to lower case, so none can be mistaken for one of these.
ESC = "<ESC>"
ENTER = "<ENTER>"
BACKSPACE = "<BACKSPACE>"
UP = "<UP>"
DOWN = "<DOWN>"
PAGE_DOWN = "<PGDN>"
OTHER_KEY = "<OTHER>"
LONGEST_PASTE = 4096


class Pasted(str):
    """Text that the terminal marked as pasted. One over `LONGEST_PASTE` is cut just past it."""


class Keyboard(Protocol):
    def read(self) -> str:
        """A character, a special key's name, a paste, or nothing for what is no key at all.

        Raises EOFError when input ends.
        """

    def has_input(self) -> bool: ...

    def fileno(self) -> int: ...


# Long enough for a slow link that splits an arrow key, short enough to feel instant.
ESC_WAIT = 0.15
SEQUENCE_WAIT, PASTE_WAIT = 1.0, 5.0
CTRL_D = "\x04"
NAMED_KEYS = {"\r": ENTER, "\n": ENTER, "\x7f": BACKSPACE, "\b": BACKSPACE}
# A keypad in application mode sends ESC O, then its character moved up by 64.
KEYPAD = {"O" + chr(ord(char) + 64): NAMED_KEYS.get(char, char) for char in "0123456789,-\r"}
SEQUENCES = {"[A": UP, "OA": UP, "[B": DOWN, "OB": DOWN, "[6~": PAGE_DOWN, **KEYPAD}
# Any other sequence is a report, such as the cursor's place, and must not count as "any key".
KEY_SEQUENCE = r"O.*|\[[\[\d;]*[A-H~$^@]"
# After ESC, these begin ECMA-48's control strings: OSC, DCS, SOS, PM and APC.
STRING_OPENERS = ("]", "P", "X", "^", "_")
# ST in its 8-bit form, CAN and SUB. For OSC, xterm takes BEL too.
STRING_ENDS = ("\x9c", "\x18", "\x1a")
OLD_MOUSE_REPORT, PASTE_START, PASTE_END = "[M", "[200~", "\x1b[201~"


class KeyReader:
    """A keyboard. Each system supplies `_receive`, and takes the terminal on entering."""

    def __init__(self) -> None:
        self._unread = ""
        self._after_return = False

    def __enter__(self) -> "KeyReader":
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def read(self) -> str:
        char = self._character(None)
        ends_crlf = char == "\n" and self._after_return
        self._after_return = char == "\r"
        if char == CTRL_D:
            raise EOFError
        if char == "\x1b":
            return self._escape(self._character(ESC_WAIT))
        if "\x80" <= char <= "\x9f":
            # An 8-bit control stands for ESC and the letter 64 below it.
            letter = chr(ord(char) - 64)
            return self._escape(letter) if letter in ("[", "O", *STRING_OPENERS) else ""
        return "" if ends_crlf else NAMED_KEYS.get(char, char)

    def has_input(self) -> bool:
        with suppress(EOFError):
            self._unread = self._unread or self._receive(0)
            return bool(self._unread)
        return True

    def fileno(self) -> int:
        raise NotImplementedError

    def _receive(self, wait: float | None) -> str:
        """At least one character, or none if the time runs out. Raises EOFError at the end."""
        raise NotImplementedError

    def _character(self, wait: float | None) -> str:
        self._unread = self._unread or self._receive(wait)
        char, self._unread = self._unread[:1], self._unread[1:]
        return char

    def _escape(self, first: str) -> str:
        if first in STRING_OPENERS:
            self._skip_string(ends=(*STRING_ENDS, "\a") if first == "]" else STRING_ENDS)
            return ""
        if first == "\\":
            return ""
        if first not in ("[", "O"):
            self._unread = first + self._unread
            return ESC
        sequence = self._sequence(first)
        if sequence == PASTE_START:
            return self._paste()
        if sequence == OLD_MOUSE_REPORT:
            for _button_column_row in range(3):
                self._character(ESC_WAIT)
        return SEQUENCES.get(sequence, OTHER_KEY if re.fullmatch(KEY_SEQUENCE, sequence) else "")

    def _sequence(self, sequence: str) -> str:
        while char := self._character(SEQUENCE_WAIT):
            if char == "\x1b":
                self._unread = char + self._unread
                break
            sequence += char
            # The Linux console doubles the bracket, and rxvt ends some keys with a dollar.
            if sequence != "[[" and (re.fullmatch(r"\[\d+\$", sequence) or not " " <= char < "@"):
                break
        return sequence

    def _skip_string(self, ends: tuple[str, ...]) -> None:
        while (char := self._character(SEQUENCE_WAIT)) and char not in ends:
            # The ESC of ST ends it, as does any other.
            if char == "\x1b":
                following = self._character(SEQUENCE_WAIT)
                self._unread = ("" if following == "\\" else char + following) + self._unread
                return

    def _paste(self) -> Pasted:
        text = tail = ""
        while tail != PASTE_END and (char := self._character(PASTE_WAIT)):
            tail = (tail + char)[-len(PASTE_END) :]
            if len(text) <= LONGEST_PASTE + len(PASTE_END):
                text += char
        return Pasted(text.removesuffix(PASTE_END))


class _TypedLine(KeyReader):
    def __init__(self, line: str) -> None:
        super().__init__()
        self._unread = line

    def _receive(self, wait: float | None) -> str:
        return ""


def without_sequences(line: str) -> str:
    """For a line that the terminal itself gathered, with its replies and special keys left in."""
    reader, text = _TypedLine(line.replace(CTRL_D, "")), ""
    while reader.has_input():
        key = reader.read()
        text += key if len(key) == 1 or isinstance(key, Pasted) else ""
    return text.strip()
