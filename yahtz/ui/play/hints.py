"""The answer to H: the best few moves, and the keys that make each."""

from collections.abc import Callable

from yahtz.game import Game, Move
from yahtz.language import _
from yahtz.solver.turn import Turn
from yahtz.ui.draw.moves import say_the_goal, show_options
from yahtz.ui.terminal.screen import ACCENT, Screen

HINTED = 3


def show_hint(screen: Screen, game: Game, keys: Callable[[Move], str]) -> None:
    """Leaves out the moves that have no keys at this question."""
    options = Turn(game.rules, game.card).options(game.dice, game.rolls_left)
    options = [option for option in options if keys(option.move)][:HINTED]
    outlook = _("Hint: best play from here ends on {mean:.1f} on average.")
    screen.explain(outlook.format(mean=game.card.total + options[0].expected), ACCENT)
    presses = [_("press {keys}").format(keys=keys(option.move)) for option in options]
    show_options(screen, game.rules, game.dice, options, presses)
    say_the_goal(screen, game.rules)
