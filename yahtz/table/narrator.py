"""Shows a game at a table to people."""

from collections.abc import Sequence

from yahtz.game import Game, SideAction, Step
from yahtz.play.narrator import Narrator, slip_advice
from yahtz.record import Record
from yahtz.table.protocol import Table
from yahtz.terminal.console import Console


class TableNarrator(Narrator):
    """A table's games in words. It also says the choices that were typed at other logins."""

    def __init__(self, console: Console, table: Table) -> None:
        super().__init__(console.screen, slip_advice(console))
        self._table = table

    @property
    def _own_seats(self) -> Sequence[int]:
        return self._table.own_seats

    def show_start(self, record: Record) -> None:
        self._recent_scores.clear()
        super().show_start(record)

    def show_step(self, step: Step) -> None:
        game = step.before
        is_typed_here = game.seat in self._own_seats
        if game.has_choice and not (game.computer or is_typed_here):
            self.say_choice(step)
        # The base class also suggests taking back a slip, which a table does not always allow.
        if (
            is_typed_here
            and self._table.is_playing
            and self._table.allows(self._own_seats, SideAction.TAKE_BACK)
        ):
            super().show_step(step)
        else:
            self._describe(step)

    def say_own_position(self, game: Game) -> None:
        if self._own_seats and game.seat not in self._own_seats:
            game = game.between_turns()._replace(seat=self._own_seats[0])
        super().say_own_position(game)

    def _seats_on_board(self, game: Game) -> Sequence[int]:
        """Return the seat in play and one more: this login's, or else the one that played last."""
        before = [(game.seat - back) % len(game.seats) for back in range(1, len(game.seats))]
        is_own_turn = game.seat in self._own_seats
        own = [] if is_own_turn else [seat for seat in before if seat in self._own_seats]
        return sorted([game.seat, (own or before)[0]])

    def _may_scroll_away(self, game: Game) -> bool:
        return True

    def _show_dice(self, game: Game) -> None:
        # Someone who listens to --brief is not read the boxes on offer to another player.
        if game.seat in self._own_seats or not self.screen.brief:
            super()._show_dice(game)
