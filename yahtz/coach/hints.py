"""Shows a hint when the player presses H: why a move is best, and the best few with their keys."""

from collections.abc import Callable
from typing import NamedTuple

from yahtz.coach.moves import (
    MoveRow,
    chance_words,
    cost_words,
    move_words,
    percentage_cost_words,
    show_moves,
)
from yahtz.coach.reasons import Choice, explain_move, ranked_choice, win_target
from yahtz.game import Game, Move
from yahtz.language import _, decimal, percent
from yahtz.levels import Standing, changes
from yahtz.record import Record
from yahtz.solver.goals import is_better_for_winning, percentage_goal, percentage_to_come, win_goal
from yahtz.solver.turn import Goal, Option, TurnSolver
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import wrap

MOVES_SHOWN = 3

# Ranks the moves that can be made at this question, for a goal or with None for points.
Rank = Callable[[Goal | None], Choice]


class RatedMove(NamedTuple):
    """A move to show, with the `verdict` and `figure` columns of its MoveRow."""

    option: Option
    verdict: str
    figure: str = ""


class Hint(NamedTuple):
    """What a hint says, before it is fitted to the screen."""

    reason: str
    moves: list[RatedMove]
    # A closing remark, such as where best play leads. It is left out first if rows are short.
    outlook: str = ""


def show_hint(screen: Screen, record: Record, keys: Callable[[Move], str], rows: int) -> None:
    """Print the reason for the best move, then the best few moves.

    `keys` returns what to press for a move; a move with no keys at this question is left out.
    `rows` is how many lines can be printed before the board scrolls out of view.
    """
    game = record.game

    def rank(goal: Goal | None) -> Choice:
        choice = ranked_choice(TurnSolver(game.rules, game.card, goal), game.dice, game.rolls_left)
        return choice._replace(options=[one for one in choice.options if keys(one.move)])

    if game.rules.has_levels:
        hint = _percentage_hint(record, rank)
    else:
        hint = (_winning_hint if len(game.seats) > 1 else _points_hint)(game, rank)
    heading = _("Hint: {text}").format(text=hint.reason)
    rows -= len(wrap(heading, screen.columns - 1))
    # If not even one move would fit, the board has scrolled away already.
    is_limited = screen.is_terminal and not screen.brief and rows > 0
    moves = [
        MoveRow(
            verdict,
            move_words(game.rules, game.dice, option),
            figure,
            _("press {keys}").format(keys=keys(option.move)),
        )
        for option, verdict, figure in hint.moves[: rows if is_limited else None]
    ]
    screen.explain(heading, ACCENT)
    show_moves(screen, moves)
    if hint.outlook and not (is_limited and rows <= len(moves)):
        screen.explain(hint.outlook)


def _points_hint(game: Game, rank: Rank) -> Hint:
    """Return the hint for a game alone: the moves that score most, and what each costs."""
    choice = rank(None)
    outlook = _("With best play, this game ends on about {total} points.")
    total = decimal(game.card.total + choice.best.expected, ".0f")
    return Hint(explain_move(choice), _rated_for_points(choice), outlook.format(total=total))


def _winning_hint(game: Game, rank: Rank) -> Hint:
    """Return the hint for a game with rivals: the moves for points, with each one's chance to win.

    If another move is surely better for winning than the best for points, that one comes first.
    """
    goal = win_goal(game)
    for_points, for_win = rank(None), rank(goal)
    chance = {one.move: for_win.solver.rounded(one.value) for one in for_win.options}
    moves = _rated_for_points(for_points)
    if max(chance.values()) < 1e-9:
        lost = _("You can no longer win, so play for points.")
        return Hint(f"{lost} {explain_move(for_points)}", moves)
    if is_better_for_winning(game, goal, chance[for_win.best.move], chance[for_points.best.move]):
        reason = explain_move(for_win, win_target(game))
        moves = [
            RatedMove(for_win.best, _("best to win")),
            RatedMove(for_points.best, _("most points")),
        ]
    elif game.card.turns_left == 1 and for_win.best.move == for_points.best.move:
        # In the last turn, what a player wants to know is how this move can win.
        reason = explain_move(for_win, win_target(game))
    else:
        reason = explain_move(for_points)
    wins = _("wins {chance}")
    figures = (
        wins.format(chance=chance_words(chance[one.option.move], goal.exact)) for one in moves
    )
    first, *others = (round(100 * chance[one.option.move]) for one in moves)
    too_close = _("These chances to win are too close to call, so play for points.")
    outlook = too_close if not goal.exact and max(others, default=0) > first else ""
    return Hint(reason, [one._replace(figure=next(figures)) for one in moves], outlook)


def _rated_for_points(choice: Choice) -> list[RatedMove]:
    best, *others = choice.options[:MOVES_SHOWN]
    costs = (RatedMove(one, cost_words(best.expected - one.expected)) for one in others)
    return [RatedMove(best, _("best")), *costs]


def _percentage_hint(record: Record, rank: Rank) -> Hint:
    """Return the hint for the picture game: the moves that earn the most percentage."""
    game, start = record.game, Standing(record.header.level, record.header.percent)
    level = [start, *(change.after for change in changes(start, record.steps))][-1].level
    choice = rank(percentage_goal(game.rules, game.card, game.card.total))
    best, *others = choice.options[:MOVES_SHOWN]
    costs = (RatedMove(one, percentage_cost_words(best.value - one.value, level)) for one in others)
    moves = [RatedMove(best, _("best")), *costs]
    to_come = percent(percentage_to_come(best.value, game.card.total, level), "+.0f")
    outlook = _("With best play, the rest of this game earns about {amount}.")
    return Hint(explain_move(choice), moves, outlook.format(amount=to_come))
