"""The one game loop."""

from collections.abc import Callable, Iterator

from yahtz.dice import DiceSource
from yahtz.game import Game, Move, Step, advance, forced_move

Chooser = Callable[[Game], Move]


def play_out(game: Game, source: DiceSource, choose: Chooser) -> Iterator[Step]:
    """Each step is handed over before the next move is asked for."""
    while not game.over:
        step = advance(game, choose(game) if game.has_choice else forced_move(game, source))
        yield step
        game = step.after
