"""The one game loop."""

from collections.abc import Callable, Iterator

from yahtz.game import Game, Move, Step, advance, forced_move
from yahtz.store.records.live import LiveGame

Chooser = Callable[[Game], Move]


def play_out(live: LiveGame, choose: Chooser) -> Iterator[Step]:
    """Each step is saved, then handed over, before the next move is asked for."""
    source = live.record.header.dice
    while not (game := live.record.game).over:
        step = advance(game, choose(game) if game.has_choice else forced_move(game, source))
        live.add(step)
        yield step
