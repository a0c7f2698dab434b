"""A line that is being typed, and the keys that edit it."""

from typing import NamedTuple

from yahtz.names import printable
from yahtz.terminal.keys import BACKSPACE, CTRL_U, CTRL_W, DELETE, END, HOME, LEFT, RIGHT, Pasted
from yahtz.terminal.text import without_first, without_last


class TypedLine(NamedTuple):
    """The text on each side of the cursor."""

    before: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def with_key(self, key: str) -> "TypedLine":
        """Return the line after a key or a paste. A key that neither types nor edits is ignored."""
        before, after = self
        if isinstance(key, Pasted) or len(key) == 1:
            before = (before + printable(key)).lstrip()
        if key == CTRL_W:
            head, space, _word = before.rstrip().rpartition(" ")
            return TypedLine(head + space, after)
        cursors = {
            LEFT: len(without_last(before)),
            RIGHT: len(self.text) - len(without_first(after)),
            HOME: 0,
            END: len(self.text),
        }
        if key in cursors:
            return TypedLine(self.text[: cursors[key]], self.text[cursors[key] :])
        before = {BACKSPACE: without_last(before), CTRL_U: ""}.get(key, before)
        return TypedLine(before, without_first(after) if key == DELETE else after)
