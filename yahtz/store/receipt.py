"""Remembers that a game entered the top ten, whichever copy of its record is played out.

The top-score file has no room for a game's id, so it and the receipt cannot change in one step.
A receipt therefore passes through three states:

    no file      the game has not entered
    some rows    the game is about to enter, with these rows
    empty        the game has entered, or may not

After a crash in the second state, the top ten itself shows whether the rows arrived.
"""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.files.safe import make_parent, open_regular, replace_whole
from yahtz.store.entries import SIZE, Entry, NotATopTen, is_among, pack, unpack
from yahtz.user import User


class Receipt:
    """One game's receipt. Every method but `mark_entered` needs the top-score file locked."""

    def __init__(self, user: User, game_id: str) -> None:
        self.path = user.path("entered", game_id)

    def has_entered(self, ranking: list[Entry]) -> bool:
        """Return whether the game has already entered, given the ranking now in the file."""
        try:
            with open_regular(self.path) as file:
                data = file.read(SIZE)
            if not data:
                return True
            expected = unpack(data)
        except (OSError, NotATopTen):
            return False
        return any(ranking.count(row) >= expected.count(row) for row in expected)

    def expect(self, ranking: Sequence[Entry], entries: Sequence[Entry]) -> None:
        """Note the entries that are about to be stored in this ranking.

        An older row can equal a new one in every field. It is noted too, so that it alone is never
        taken for the new one.
        """
        placed = [entry for entry in entries if is_among(entry, ranking)]
        with suppress(OSError):
            make_parent(self.path)
            replace_whole(self.path, pack([row for row in ranking if row in placed]))

    def mark_entered(self) -> None:
        """Make sure that no copy of the game can enter from now on."""
        # An empty file can be made even on a full disk.
        with suppress(OSError):
            make_parent(self.path)
            open_regular(self.path, "w").close()
