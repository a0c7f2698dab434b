"""Shows a game at a table to people."""

from collections.abc import Sequence

from yahtz.game import Game, Step
from yahtz.play.narrator import Narrator, slip_advice
from yahtz.record import Record
from yahtz.table.protocol import Table
from yahtz.terminal.console import Console


class TableNarrator(Narrator):
    """A table's games in words. It also says the choices that were typed at other logins."""

    def __init__(self, console: Console, table: Table) -> None:
        super().__init__(console.screen, slip_advice(console), own_seats=table.own_seats)
        self._table = table

    def show_start(self, record: Record) -> None:
        self.own_seats = self._table.own_seats
        self._recent_scores.clear()
        super().show_start(record)

    def _looks_like_a_slip(self, step: Step) -> bool:
        """Count only a slip that was made here, and that the table would allow to be taken back."""
        is_own = step.before.seat in self.own_seats
        is_allowed = is_own and not self._table.take_back_refusal(self.own_seats)
        return is_allowed and super()._looks_like_a_slip(step)

    def say_own_position(self, game: Game) -> None:
        if self.own_seats and game.seat not in self.own_seats:
            game = game.between_turns()._replace(seat=self.own_seats[0])
        super().say_own_position(game)

    def _seats_on_board(self, game: Game) -> Sequence[int]:
        """Return the seat in play and one more: this login's, or else the one that played last."""
        before = [(game.seat - back) % len(game.seats) for back in range(1, len(game.seats))]
        is_own_turn = game.seat in self.own_seats
        own = [] if is_own_turn else [seat for seat in before if seat in self.own_seats]
        return sorted([game.seat, (own or before)[0]])

    def _may_scroll_away(self, game: Game) -> bool:
        return True

    def _show_dice(self, game: Game) -> None:
        # Someone who listens to --brief is not read the boxes on offer to another player.
        if game.seat in self.own_seats or not self.screen.brief:
            super()._show_dice(game)
