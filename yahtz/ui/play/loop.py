"""The one game loop. It is handed its sources of moves and its listeners, and builds none."""

from collections.abc import Callable, Sequence

from yahtz.game import Action, Game, Seat, Step
from yahtz.store.records.record import Record

Source = Callable[[Game], Action]
Listener = Callable[[Step], None]


class Halted(Exception):
    """A player left the game unfinished, on purpose."""


class Loop:
    def __init__(self, record: Record, listeners: Sequence[Listener]) -> None:
        self.record = record
        self.listeners = list(listeners)

    def play_out(self, sources: Sequence[Source], forced: Source) -> None:
        """Takes a source for each seat, and one for the moves that nobody chooses."""
        while not (game := self.record.game).over:
            source = sources[game.seat] if self.record.needs_choice(game) else forced
            self.make(source(game))

    def make(self, action: Action) -> None:
        """The listeners hear of it in order, so that it can be saved before it is shown."""
        step = self.record.add(action)
        for listener in self.listeners:
            listener(step)


def seat_sources(seats: Sequence[Seat], people: Source) -> list[Source]:
    """`people` chooses for every seat that is not a computer's."""
    if not any(seat.computer for seat in seats):
        return [people] * len(seats)
    from yahtz.solver.computer import Computer

    return [Computer().choose if seat.computer else people for seat in seats]
