"""`yahtz advise`: the best few moves in any position, with their costs and a reason."""

import json
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.language import _, decimal
from yahtz.rules.base import Card, Rules
from yahtz.solver.turn import Goal, Option, Turn
from yahtz.ui.draw.moves import (
    MoveRow,
    chance_words,
    cost_words,
    move_json,
    move_words,
    say_it_goes_for_points,
    show_moves,
)
from yahtz.ui.draw.reasons import reason
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import spaced

ADVISED = 5


class Question(NamedTuple):
    rules: Rules
    card: Card
    dice: Dice
    rolls_left: int
    # For the chance of at least so many more points.
    need: int | None = None
    for_percentage: bool = False
    # The total so far, which the card does not hold.
    total: int | None = None


def print_advice(screen: Screen, question: Question, as_json: bool) -> None:
    rules, card, dice, rolls_left, need, for_percentage, _total = question
    turn = Turn(rules, card, _goal(question))
    options = turn.options(dice, rolls_left) if dice else []
    if as_json:
        screen.say(json.dumps(_as_json(question, turn, options)))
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
    best = options[0] if options else turn.before_rolling()
    screen.explain(_outlook(question, best), ACCENT)
    if options:
        show_moves(screen, [_row(question, best, option) for option in options[:ADVISED]])
        screen.explain(reason(turn, dice, rolls_left, options, 79, for_percentage))
    if not turn.goal:
        say_it_goes_for_points(screen, rules)
    elif need is not None and not turn.goal.exact:
        screen.explain(_("This is an estimate. With one turn left it is exact."))
    elif not turn.goal.exact:
        screen.explain(
            _("This ignores that 180 to 220 points all earn 0%. On a last turn, add --total.")
        )


def _goal(question: Question) -> Goal | None:
    if question.need is None and not question.for_percentage:
        return None
    from yahtz.solver.goals import for_percentage, to_reach

    if question.need is None:
        return for_percentage(question.rules, question.card, question.total)
    return to_reach(question.rules, question.card, question.need)


def _outlook(question: Question, best: Option) -> str:
    if question.need is not None:
        told = _("The chance of at least {need} more is {chance}.")
        return told.format(need=question.need, chance=chance_words(best.worth))
    if question.for_percentage:
        told = _("Best play is worth {worth}: the boxes' percentages, and 0.4 a point.")
        return told.format(worth=decimal(best.worth))
    return _("Best play adds {mean} more points on average.").format(mean=decimal(best.expected))


def _row(question: Question, best: Option, option: Option) -> MoveRow:
    if question.need is None:
        verdict, figure = cost_words(best.worth - option.worth), ""
    else:
        verdict = chance_words(option.worth)
        figure = _("mean {points}").format(points=decimal(option.expected))
    move = move_words(question.rules, question.dice, option)
    return MoveRow(verdict, move, figure, _dice_to_pick_up(option))


def _dice_to_pick_up(option: Option) -> str:
    if len(option.reroll) in (0, len(ALL_POSITIONS)):
        return ""
    words = _("reroll die {dice}") if len(option.reroll) == 1 else _("reroll dice {dice}")
    return words.format(dice=spaced(option.reroll))


def _as_json(question: Question, turn: Turn, options: list[Option]) -> dict[str, object]:
    def figure(option: Option) -> dict[str, float]:
        name = "worth" if question.need is None else "chance"
        return {name: turn.rounded(option.worth)} if turn.goal else {}

    whole = options or [turn.before_rolling()]
    advice: dict[str, object] = {
        "expected": max(option.expected for option in whole) if turn.goal else whole[0].expected,
        "options": [{**move_json(option), **figure(option)} for option in options],
    }
    return {**advice, **figure(whole[0]), "exact": turn.goal.exact} if turn.goal else advice
