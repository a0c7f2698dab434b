"""The best few moves with their costs: for H in a game, and for `yahtz advise`."""

from collections.abc import Callable, Sequence

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import Card, Rules
from yahtz.solver.turn import Option, Turn
from yahtz.ui.draw.moves import move_json, move_words, say_the_goal
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen
from yahtz.ui.terminal.text import left, spaced, width

HINTED, ADVISED = 3, 5


def show_hint(screen: Screen, game: Game, keys: Callable[[Option], str]) -> None:
    """Leaves out the moves that have no keys at this question."""
    options = Turn(game.rules, game.card).options(game.dice, game.rolls_left)
    options = [option for option in options if keys(option)][:HINTED]
    outlook = _("Hint: best play from here ends on {mean:.1f} on average.")
    screen.explain(outlook.format(mean=game.card.total + options[0].expected), ACCENT)
    presses = [_("press {keys}").format(keys=keys(option)) for option in options]
    _show_options(screen, game.dice, options, presses)
    say_the_goal(screen, game.rules)


def print_advice(
    screen: Screen, rules: Rules, card: Card, dice: Dice, rolls_left: int, as_json: bool
) -> None:
    turn = Turn(rules, card)
    options = turn.options(dice, rolls_left) if dice else []
    expected = options[0].expected if options else turn.before_rolling()
    if as_json:
        import json

        screen.say(json.dumps({"expected": expected, "options": list(map(move_json, options))}))
        return
    if dice:
        position = _("{rules}: dice {dice}, rolls left {rolls}, turns left {turns}.")
    else:
        position = _("{rules}: before the first roll, turns left {turns}.")
    screen.explain(
        position.format(
            rules=rules.name, dice=spaced(dice), rolls=rolls_left, turns=card.turns_left
        )
    )
    outlook = _("Best play adds {mean:.1f} more points on average.")
    screen.explain(outlook.format(mean=expected), ACCENT)
    _show_options(screen, dice, options[:ADVISED], list(map(_dice_to_pick_up, options)))
    say_the_goal(screen, rules)


def _dice_to_pick_up(option: Option) -> str:
    if len(option.reroll) in (0, len(ALL_POSITIONS)):
        return ""
    words = _("reroll die {dice}") if len(option.reroll) == 1 else _("reroll dice {dice}")
    return words.format(dice=spaced(option.reroll))


def _show_options(
    screen: Screen, dice: Dice, options: Sequence[Option], how: Sequence[str]
) -> None:
    rows = [
        (_cost(options[0].expected - option.expected), move_words(dice, option), keys)
        for option, keys in zip(options, how, strict=False)
    ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for rank, row in enumerate(rows):
        style = "" if rank else GOOD
        if screen.brief or sum(widths) + 8 >= screen.columns:
            cost, *move = filter(None, row)
            screen.explain(f"{rank + 1}. {', '.join(move)} ({cost}).", style)
        else:
            screen.say(("  " + "   ".join(map(left, row, widths))).rstrip(), style)


def _cost(points: float) -> str:
    if points < 1e-6:
        return _("best")
    return _("costs {points:.2f}").format(points=max(points, 0.01))
