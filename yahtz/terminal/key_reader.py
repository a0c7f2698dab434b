"""Decodes a terminal's characters and escape sequences into keys and pastes."""

import re
from contextlib import suppress

from yahtz.terminal import keys
from yahtz.terminal.keys import CTRL_D, ESC, LONGEST_PASTE, OTHER_KEY, Pasted
from yahtz.terminal.line_editor import TypedLine

# Seconds to wait for more after an ESC: long enough for a slow link that splits an arrow key,
# short enough to feel instant.
ESC_WAIT = 0.15
# Seconds to wait for each further character of an escape sequence, and of a paste.
SEQUENCE_WAIT, PASTE_WAIT = 1.0, 5.0
# Matches the sequences that keys send. Any other is a report from the terminal, such as the
# cursor's position, and must not count as "any key".
KEY_SEQUENCE = r"O.*|\[[\[\d;]*[A-Hu~$^@]"
# After ESC, these begin ECMA-48's control strings: OSC, DCS, SOS, PM and APC.
STRING_OPENERS = ("]", "P", "X", "^", "_")
# These end a control string: ST in its 8-bit form, CAN and SUB. For OSC, xterm takes BEL too.
STRING_ENDS = ("\x9c", "\x18", "\x1a")
OLD_MOUSE_REPORT, PASTE_START, PASTE_END = "[M", "[200~", "\x1b[201~"


class KeyReader:
    """Decodes characters into keys: those in `unread`, and then any that `_receive` brings.

    Each system's keyboard supplies `_receive`, and does any setting up in `__enter__`.
    """

    def __init__(self, unread: str = "") -> None:
        self._unread = unread
        self._after_return = False
        # The start of an escape sequence that was given up, since the rest was slow to come.
        self._overdue = ""

    def __enter__(self) -> "KeyReader":
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def read(self, in_a_line: bool = False) -> str:
        """Wait for input, and return a character, a special key's name or a `Pasted`.

        Return "" for input that is not a key, such as a report from the terminal. Raise EOFError
        when input ends. If `in_a_line` is true, ESC with a key straight after it is read as that
        key with Alt, as at a shell.
        """
        char = self._read_char(None)
        ends_crlf = char == "\n" and self._after_return
        self._after_return = char == "\r"
        overdue, self._overdue = self._overdue, ""
        if overdue and self._continues(overdue, char):
            # The ESC may have been acted on already, so the key itself is dropped.
            self._unread = overdue[2:] + (char if overdue[1:] else "") + self._unread
            key, self._overdue = self._read_escape(overdue[1:2] or char), ""
            return key if isinstance(key, Pasted) else ""
        if char == "\x1b":
            return self._read_escape(self._read_char(ESC_WAIT), in_a_line)
        if "\x80" <= char <= "\x9f":
            # An 8-bit control stands for ESC and the letter 64 below it.
            letter = chr(ord(char) - 64)
            if letter in STRING_OPENERS:
                self._skip_control_string(letter)
            return self._read_escape(letter) if letter in ("[", "O") else ""
        return "" if ends_crlf else keys.NAMED_KEYS.get(char, char)

    def has_input(self) -> bool:
        """Return whether there is input to read, or its end, without waiting."""
        with suppress(EOFError):
            self._unread = self._unread or self._receive(0)
            return bool(self._unread)
        return True

    def fileno(self) -> int:
        raise NotImplementedError

    def _receive(self, wait: float | None) -> str:
        """Return one or more characters, or "" if none comes within `wait` seconds.

        With None, wait for ever. Raise EOFError when input ends.
        """
        return ""

    def _read_char(self, wait: float | None) -> str:
        """Return the next character, or "" if none comes within `wait` seconds."""
        self._unread = self._unread or self._receive(wait)
        char, self._unread = self._unread[:1], self._unread[1:]
        return char

    def _continues(self, overdue: str, char: str) -> bool:
        """Return whether a character is the rest of a sequence that a slow link has split."""
        if overdue != "\x1b":
            return char.isprintable()
        if char != "O":
            return char in "[]"
        # By itself O is a key, and in French it means yes.
        self._unread = self._read_char(SEQUENCE_WAIT) + self._unread
        return self._unread[:1].isalpha()

    def _read_escape(self, first: str, in_a_line: bool = False) -> str:
        """Read what follows an ESC, of which `first` is the first character, and return its key."""
        if first == "\\" or (first in STRING_OPENERS and self._skip_control_string(first)):
            return ""
        if keys.NAMED_KEYS.get(first) == keys.BACKSPACE:
            return keys.CTRL_W
        if in_a_line and first == "\x1b":
            # Some terminals send Alt with an arrow as ESC and then the arrow's own sequence.
            key = self._read_escape(self._read_char(ESC_WAIT))
            return key if key == ESC else OTHER_KEY
        if in_a_line and first not in ("", "[", "O"):
            return OTHER_KEY
        if first not in ("[", "O"):
            self._unread, self._overdue = first + self._unread, "" if first else "\x1b"
            return ESC
        sequence = self._read_sequence(first)
        if sequence == PASTE_START:
            return self._read_paste()
        if sequence == OLD_MOUSE_REPORT:
            for _button_column_row in range(3):
                self._read_char(ESC_WAIT)
        unknown = OTHER_KEY if re.fullmatch(KEY_SEQUENCE, sequence) else ""
        return keys.SEQUENCES.get(sequence, unknown)

    def _read_sequence(self, sequence: str) -> str:
        """Read the rest of an escape sequence that begins with `sequence`, and return all of it."""
        while char := self._read_char(SEQUENCE_WAIT):
            if char == "\x1b":
                self._unread = char + self._unread
                break
            sequence += char
            # The Linux console doubles the bracket, and rxvt ends some keys with a dollar.
            if sequence != "[[" and (re.fullmatch(r"\[\d+\$", sequence) or not " " <= char < "@"):
                break
        else:
            self._overdue = "\x1b" + sequence
        return sequence

    def _skip_control_string(self, opener: str) -> bool:
        """Discard the control string that follows an opener, and return whether there was one.

        Alt with the same key sends the same start. But a terminal goes on at once and ends its
        string, so anything else was typed, and is left to be read.
        """
        ends = ("\x1b", *STRING_ENDS, "\a") if opener == "]" else ("\x1b", *STRING_ENDS)
        text = ""
        while (char := self._read_char(SEQUENCE_WAIT if text else ESC_WAIT)) not in ends:
            text = text[:LONGEST_PASTE] + char
            if char in ("", "\r", "\n"):
                self._unread = text + self._unread
                return False
        # Unless an ESC begins ST (ESC \), it belongs to the next key.
        if char == "\x1b" and (following := self._read_char(SEQUENCE_WAIT)) != "\\":
            self._unread = char + following + self._unread
        return True

    def _read_paste(self) -> Pasted:
        """Read pasted text up to its end marker, keeping little more than `LONGEST_PASTE`."""
        text = tail = ""
        while tail != PASTE_END and (char := self._read_char(PASTE_WAIT)):
            tail = (tail + char)[-len(PASTE_END) :]
            if len(text) <= LONGEST_PASTE + len(PASTE_END):
                text += char
        return Pasted(text.removesuffix(PASTE_END))


def without_sequences(line: str) -> str:
    """Replace the escape sequences in a typed line by what they mean, and keep pasted text.

    A terminal that gathers whole lines leaves its own replies and the arrow keys in them.
    """
    reader, typed, key = KeyReader(line.replace(CTRL_D, "")), TypedLine(), ""
    while reader.has_input():
        typed = typed.with_key(key := reader.read(in_a_line=bool(typed.text)))
    return typed.text.strip() or ("\x1b" if key == ESC else "")
