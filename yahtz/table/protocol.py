"""What the host and its joiners both know of a table, and the words that they exchange.

The host's record is the only truth. A joiner proposes a move, and adds to its own record only
what the host confirms. This module, `host` and `joiner` take messages and queue messages, and use
no socket or clock. They decide when to save, since a move must be on disk before it is sent, and
leave the saving itself to the `TableStore` that they are handed.
"""

from collections import deque
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from yahtz.game import Action, IllegalMove, Move, SideAction, advance
from yahtz.language import _
from yahtz.record import Record

PROTOCOL = 5
MOST_MOVES = 100_000


class Refusal(Enum):
    """Why the host hangs up. Only these words are sent; the joiner has its own sentences."""

    VERSION = "another-version"
    CODE = "wrong-code"
    FULL = "table-full"
    MALFORMED = "malformed"
    REPLACED = "seat-taken-over"
    CLOSED = "table-closed"


class News(Enum):
    """Something to tell the player that is not a move. It comes with a name or a count."""

    JOINS = "joins"
    LEFT = "left"
    BACK = "back"
    LOST = "lost"


class Lobby(NamedTuple):
    """A table that is gathering players for a game."""

    rules: str
    seated: int
    seats: int


class Table:
    """One login's knowledge of a table. `Host` and `Watcher` keep it up to date."""

    def __init__(self) -> None:
        self.host_name = ""
        # The game in play, or the last one. There is a lobby only while no game is in play.
        self.record: Record | None = None
        self.lobby: Lobby | None = None
        # How many moves the record had when this login came to it.
        self.moves_at_start = 0
        self.own_seats: Sequence[int] = ()
        self.hints = False
        # The seats whose players are not connected, and those that a bot plays.
        self.away: set[int] = set()
        self.bots: set[int] = set()
        # A move that the host has not yet confirmed or declined.
        self.proposal: Action | None = None
        self.news: deque[tuple[News, str | int]] = deque()
        self._most_moves_lost = 0

    @property
    def is_over(self) -> bool:
        return bool(self.record and self.record.game.over)

    @property
    def current_record(self) -> Record | None:
        """The record that may be shown and played on. There is none once a lobby has opened."""
        return None if self.lobby else self.record

    @property
    def has_real_dice(self) -> bool:
        return bool(self.record and self.record.header.dice.typed)

    @property
    def is_playing(self) -> bool:
        return bool(self.current_record) and not self.is_over

    @property
    def is_own_turn(self) -> bool:
        """True if this login's player should be asked for a move now."""
        return self.is_playing and not self.proposal and self._is_turn_of(self.own_seats)

    @property
    def is_catching_up(self) -> bool:
        """True from when a link to the host opens until the host has sent all that it has."""
        return False

    def propose(self, action: Action) -> None:
        """Offer a move, a hint or a take-back for one of this login's seats."""
        raise NotImplementedError

    def ask_for_seat_back(self) -> None:
        """Ask that a computer stop playing for this login's seat. Only a joiner's can have one."""

    def allows(self, seats: Sequence[int], action: Action) -> bool:
        """Return whether the login that holds these seats may make this action now."""
        if action is SideAction.TAKE_BACK:
            return not self.take_back_refusal(seats)
        if not (self.record and self._is_turn_of(seats)):
            return False
        if not isinstance(action, Move):
            return action is SideAction.HINT and self.allows_hint(self.record)
        try:
            advance(self.record.game, action)
        except IllegalMove:
            return False
        return True

    def allows_hint(self, record: Record) -> bool:
        """Return whether the seat in play may take a hint: one for each choice of a person's."""
        game = record.game
        is_asked = self.hints and game.has_choice and not game.computer
        return is_asked and record.log[-1].move is not SideAction.HINT

    def take_back_refusal(self, seats: Sequence[int]) -> str:
        """Return the "Please ..." line if these seats may not take back a move, or else ""."""
        if self.is_over or not (self.record and (choice := self.record.last_choice())):
            return _("Please make a move first: there is none to take back.")
        game = self.record.game
        if choice.before.seat not in seats or game.seats[choice.before.seat].computer:
            please = _("Please play on: {name} made the latest choice, so it is too late.")
            return please.format(name=choice.before.name)
        if game.seat in self.bots:
            please = _("Please play on: {name} is a bot, and has already been asked to move.")
            return please.format(name=game.name)
        return ""

    def _is_turn_of(self, seats: Sequence[int]) -> bool:
        """Return whether a person or bot in one of these seats must supply the next move."""
        if not self.record:
            return False
        game = self.record.game
        is_asked = self.record.needs_choice(game) and not (game.computer or game.over)
        return is_asked and game.seat in seats

    def _note_lost_moves(self, count: int) -> bool:
        """Add news of moves that the host lost, and return True, unless it was told before."""
        if is_news := count > self._most_moves_lost:
            self._most_moves_lost = count
            self.news.append((News.LOST, count))
        return is_news
