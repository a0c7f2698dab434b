"""The one game loop. It is handed its sources of moves and its listeners, and builds none."""

from collections.abc import Callable, Sequence

from yahtz.game import Game, Move, Step
from yahtz.store.records.record import Record

Source = Callable[[Game], Move]
Listener = Callable[[Step], None]


class Halted(Exception):
    """A player left the game unfinished, on purpose."""


def play_out(record: Record, sources: Sequence[Source], listeners: Sequence[Listener]) -> None:
    """Takes a source for each seat. All hear of a step, in order, before the next is asked for."""
    while not (game := record.game).over:
        step = record.add(sources[game.seat](game) if game.has_choice else record.forced_move())
        for listener in listeners:
            listener(step)
