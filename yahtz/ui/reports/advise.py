"""`yahtz advise`: the best few moves in any position, with their costs."""

import json

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.language import _
from yahtz.rules.base import Card, Rules
from yahtz.solver.turn import Option, Turn
from yahtz.ui.draw.moves import move_json, say_the_goal, show_options
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import spaced

ADVISED = 5


def print_advice(
    screen: Screen, rules: Rules, card: Card, dice: Dice, rolls_left: int, as_json: bool
) -> None:
    turn = Turn(rules, card)
    options = turn.options(dice, rolls_left) if dice else []
    expected = options[0].expected if options else turn.before_rolling()
    if as_json:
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
    show_options(screen, rules, dice, options[:ADVISED], list(map(_dice_to_pick_up, options)))
    say_the_goal(screen, rules)


def _dice_to_pick_up(option: Option) -> str:
    if len(option.reroll) in (0, len(ALL_POSITIONS)):
        return ""
    words = _("reroll die {dice}") if len(option.reroll) == 1 else _("reroll dice {dice}")
    return words.format(dice=spaced(option.reroll))
