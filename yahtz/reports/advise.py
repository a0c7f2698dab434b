"""`yahtz advise`: the best few moves in any position, with their costs and a reason."""

import json
from typing import NamedTuple

from yahtz.coach.aims import RankedMoves
from yahtz.coach.costs import against_tempting_move, endings_json, moves_json
from yahtz.coach.endings_table import endings_lines
from yahtz.coach.moves import (
    MoveRow,
    chance_words,
    cost_words,
    move_lines,
    move_words,
    percentage_cost_words,
    shortlist,
)
from yahtz.coach.reasons import explain_move
from yahtz.dice import ALL_POSITIONS, Dice, reroll_words
from yahtz.language import _, decimal, ngettext
from yahtz.rules.base import Card, Rules
from yahtz.solver.goals import percentage_goal, target_goal
from yahtz.solver.turn import Goal, Option, TurnSolver
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import spaced, wrap

# The advice and the shell's next prompt fit one screen.
ROWS = 23
# How many moves and how many rows of the table to show, in the order in which that is tried.
SIZES = ((5, 10), (3, 10), (3, 8), (3, 6), (2, 5), (2, 4), (1, 4), (1, 3))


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
    top = screen.lines_ended
    screen.explain(position.format(turns=card.turns_left, **fields))
    best = options[0] if options else solver.before_rolling()
    screen.explain(_headline(question, best, solver), ACCENT)
    note = ""
    if rules.has_levels and not solver.goal:
        note = _("This goes for points, not for the percentage. See --for percentage.")
    elif need is not None and not solver.is_exact:
        note = _("These chances are estimates. In the last few turns they are exact.")
    last_lines = wrap(note, screen.columns - 1) if note else []
    if options:
        rows = ROWS - (screen.lines_ended - top) - len(last_lines)
        screen.draw(
            _advice_lines(screen, question, RankedMoves(solver, dice, rolls_left, options), rows)
        )
    screen.draw(last_lines)


def _advice_lines(
    screen: Screen, question: AdviceRequest, ranked: RankedMoves, rows: int
) -> list[str]:
    """Return the best few moves, the reason and the table, as much as fits the rows."""
    pair = against_tempting_move(ranked)
    reason = wrap(explain_move(pair).text, screen.columns - 1)
    for move_count, table_rows in SIZES:
        shown = shortlist(ranked.options, pair.options[-1], move_count)
        moves = move_lines(screen, [_move_row(question, ranked, one) for one in shown])
        lines = [*moves, *reason, *endings_lines(screen, pair, table_rows)]
        if screen.brief or len(lines) <= rows:
            break
    return lines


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


def _move_row(question: AdviceRequest, ranked: RankedMoves, option: Option) -> MoveRow:
    solver, best = ranked.solver, ranked.options[0]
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
    how = reroll_words(option.reroll) if is_some else ""
    return MoveRow(ranked.options.index(option) + 1, verdict, move, "", how)


def _as_json(
    question: AdviceRequest, solver: TurnSolver, options: list[Option]
) -> dict[str, object]:
    def goal_field(option: Option) -> dict[str, float]:
        name = "worth" if question.need is None else "chance"
        return {name: solver.rounded(option.value)} if solver.goal else {}

    rated = options or [solver.before_rolling()]
    ranked = RankedMoves(solver, question.dice, question.rolls_left, options)
    moves = moves_json(ranked)
    advice: dict[str, object] = {
        "expected": max(option.expected for option in rated) if solver.goal else rated[0].expected,
        "options": [move | goal_field(one) for move, one in zip(moves, options, strict=True)],
    }
    if options:
        advice["endings"] = endings_json(ranked)
    return {**advice, **goal_field(rated[0]), "exact": solver.goal.exact} if solver.goal else advice
