"""The keys that have no character, and what a keyboard must be able to do."""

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
