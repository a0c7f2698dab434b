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

from yahtz.files.places import data_path
from yahtz.files.safe import make_parent, open_regular, replace_whole
from yahtz.store.scores.entries import SIZE, Entry, NotATopTen, is_among, pack, unpack


class Receipt:
    """All but `close` need the top-score file to be locked."""

    def __init__(self, game_id: str) -> None:
        self._path = data_path("entered", game_id)

    def has_entered(self, ranking: list[Entry]) -> bool:
        try:
            with open_regular(self._path) as file:
                data = file.read(SIZE)
            if not data:
                return True
            expected = unpack(data)
        except (OSError, NotATopTen):
            return False
        return any(ranking.count(row) >= expected.count(row) for row in expected)

    def expect(self, ranking: Sequence[Entry], entries: Sequence[Entry]) -> None:
        """Notes the entries that are about to be stored in this ranking.

        An older row can equal a new one in every field. It is noted too, so that it alone is
        never taken for the new one.
        """
        placed = [entry for entry in entries if is_among(entry, ranking)]
        with suppress(OSError):
            make_parent(self._path)
            replace_whole(self._path, pack([row for row in ranking if row in placed]))

    def close(self) -> None:
        """No copy of the game can enter from now on."""
        # An empty file can be made even on a full disk.
        with suppress(OSError):
            make_parent(self._path)
            open_regular(self._path, "w").close()
