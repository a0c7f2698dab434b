"""Remembers that a game entered the top scores, whichever copy of its record is played out.

The table has no room for a game's id, so the two cannot change in one step. The receipt first
says what the table is about to hold, and is emptied once it does. After a crash between the
two, the table itself shows whether the entry was made.
"""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.files.places import data_path
from yahtz.files.safe import make_parent, open_regular, replace_whole
from yahtz.store.scores.entries import SIZE, Entry, NotATopTen, pack, unpack


class Receipt:
    """Use it only while the table is locked."""

    def __init__(self, game_id: str) -> None:
        self._path = data_path("entered", game_id)

    def shows_entry(self, table: list[Entry]) -> bool:
        try:
            with open_regular(self._path) as file:
                promised = file.read(SIZE)
            return not promised or any(
                table.count(entry) >= unpack(promised).count(entry) for entry in unpack(promised)
            )
        except (OSError, NotATopTen):
            return False

    def promise(self, table: Sequence[Entry], entries: Sequence[Entry]) -> None:
        """Notes the new entries with their twins, since an older entry can equal a new one."""
        placed = [row for row in table if any(row is entry for entry in entries)]
        with suppress(OSError):
            make_parent(self._path)
            replace_whole(self._path, pack([row for row in table if row in placed]))

    def forfeit(self) -> None:
        """Bars every copy of the game, such as a save from before a hint. It needs no lock."""
        with suppress(OSError):
            make_parent(self._path)
        self.settle()

    def settle(self) -> None:
        # An empty file can be made even on a full disk.
        with suppress(OSError):
            open_regular(self._path, "w").close()
