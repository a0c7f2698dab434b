"""`yahtz advise`: the best few moves in any position, with their costs and a reason."""

import json
from typing import NamedTuple

from yahtz.coach.aims import RankedMoves
from yahtz.coach.costs import against_tempting_move, moves_json
from yahtz.coach.moves import (
    MoveRow,
    chance_words,
    cost_words,
    move_words,
    percentage_cost_words,
    shortlist,
    show_moves,
)
from yahtz.coach.reasons import explain_move
from yahtz.dice import ALL_POSITIONS, Dice, reroll_words
from yahtz.language import _, decimal, ngettext
from yahtz.rules.base import Card, Rules
from yahtz.solver.goals import percentage_goal, target_goal
from yahtz.solver.turn import Goal, Option, TurnSolver
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import spaced

MOVES_SHOWN = 5


class AdviceRequest(NamedTuple):
    """A position to advise on, and what to play for in it."""

    rules: Rules
    card: Card
    # Empty before the turn's first roll.
    dice: Dice
    rolls_left: int
    # If given, the goal is the best chance of at least so many more points.
    need: int | None = None
    for_percentage: bool = False
    # The total so far, which the card does not hold.
    total: int | None = None


def print_advice(screen: Screen, question: AdviceRequest, as_json: bool) -> None:
    """Print the position, what best play makes of it, the best few moves and a reason."""
    rules, card, dice, rolls_left, need, _for_percentage, _total = question
    solver = TurnSolver(rules, card, _goal(question))
    options = solver.options(dice, rolls_left) if dice else []
    if as_json:
        screen.say(json.dumps(_as_json(question, solver, options)))
        return
    if dice:
        position = _("{rules}: dice {dice}, rolls left {rolls}, turns left {turns}.")
    else:
        position = _("{rules}: before the first roll, turns left {turns}.")
    fields = {"rules": rules.name, "dice": spaced(dice), "rolls": rolls_left}
    screen.explain(position.format(turns=card.turns_left, **fields))
    best = options[0] if options else solver.before_rolling()
    screen.explain(_headline(question, best, solver), ACCENT)
    if options:
        pair = against_tempting_move(RankedMoves(solver, dice, rolls_left, options))
        shown = shortlist(options, pair.options[-1], MOVES_SHOWN)
        show_moves(screen, [_move_row(question, best, one, solver) for one in shown])
        screen.explain(explain_move(pair).text)
    if rules.has_levels and not solver.goal:
        screen.explain(_("This goes for points, not for the percentage. See --for percentage."))
    elif need is not None and not solver.is_exact:
        screen.explain(_("These chances are estimates. In the last few turns they are exact."))


def _goal(question: AdviceRequest) -> Goal | None:
    """Return the goal that the question asks for, or None to play for points."""
    if question.for_percentage:
        return percentage_goal(question.rules, question.card, question.total)
    need = question.need
    return None if need is None else target_goal(question.rules, question.card, need)


def _headline(question: AdviceRequest, best: Option, solver: TurnSolver) -> str:
    """Return the sentence that says what best play achieves from here."""
    if question.need is not None:
        chance = chance_words(solver.rounded(best.value), solver.is_exact)
        template = _("The chance of scoring at least {need} more is {chance}.")
        return template.format(need=question.need, chance=chance)
    if question.for_percentage:
        template = _("At level 1, best play earns {worth}% more, counting 0.4% for each point.")
        return template.format(worth=decimal(best.value, ".0f"))
    template = ngettext(
        "Best play adds {mean} more point on average.",
        "Best play adds {mean} more points on average.",
        round(best.expected, 1),
    )
    return template.format(mean=decimal(best.expected))


def _move_row(question: AdviceRequest, best: Option, option: Option, solver: TurnSolver) -> MoveRow:
    cost = best.value - option.value
    if question.need is not None:
        verdict = chance_words(solver.rounded(option.value), solver.is_exact)
    elif option is best:
        verdict = _("best")
    elif question.for_percentage:
        verdict = percentage_cost_words(cost, level=1)
    else:
        verdict = cost_words(cost)
    move = move_words(question.rules, question.dice, option)
    is_some = 0 < len(option.reroll) < len(ALL_POSITIONS)
    return MoveRow(verdict, move, "", reroll_words(option.reroll) if is_some else "")


def _as_json(
    question: AdviceRequest, solver: TurnSolver, options: list[Option]
) -> dict[str, object]:
    def goal_field(option: Option) -> dict[str, float]:
        name = "worth" if question.need is None else "chance"
        return {name: solver.rounded(option.value)} if solver.goal else {}

    rated = options or [solver.before_rolling()]
    moves = moves_json(RankedMoves(solver, question.dice, question.rolls_left, options))
    advice: dict[str, object] = {
        "expected": max(option.expected for option in rated) if solver.goal else rated[0].expected,
        "options": [move | goal_field(one) for move, one in zip(moves, options, strict=True)],
    }
    return {**advice, **goal_field(rated[0]), "exact": solver.goal.exact} if solver.goal else advice
