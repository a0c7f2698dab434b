"""Shows a hint when the player presses H: the best few moves, the keys for each, and why."""

from collections.abc import Callable
from typing import NamedTuple

from yahtz.game import Game, Move
from yahtz.language import _, decimal, percent
from yahtz.reveal.progress import Standing, changes
from yahtz.solver.goals import SIGNIFICANT_CHANCE_GAP, percentage_goal, percentage_to_come, win_goal
from yahtz.solver.turn import Option, TurnSolver
from yahtz.store.records.record import Record
from yahtz.ui.draw.moves import MoveRow, chance_words, cost_words, move_words, show_moves
from yahtz.ui.draw.reasons import explain_best_move
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import width

MOVES_SHOWN = 3

# Returns the moves that the player can make at this question, best first.
ListOptions = Callable[[TurnSolver], list[Option]]


class RatedMove(NamedTuple):
    """A move to show, with the `verdict` and `figure` columns of its MoveRow."""

    option: Option
    verdict: str
    figure: str = ""


class Hint(NamedTuple):
    """What a hint says, before it is fitted to the screen."""

    headline: str
    # The solver that chose the first move, and all the moves as it ranks them.
    solver: TurnSolver
    options: list[Option]
    shown: list[RatedMove]


def show_hint(screen: Screen, record: Record, keys: Callable[[Move], str], rows: int) -> None:
    """Print a headline, the best few moves, and the reason for the first.

    `keys` returns what to press for a move; a move with no keys at this question is left out.
    `rows` is how many lines are free. If they are few, the reason takes the headline's place, and
    then the third move is dropped.
    """
    game = record.game

    def list_options(solver: TurnSolver) -> list[Option]:
        return [one for one in solver.options(game.dice, game.rolls_left) if keys(one.move)]

    if game.rules.has_levels:
        hint = _percentage_hint(record, list_options)
    elif len(game.seats) > 1:
        hint = _winning_hint(game, list_options)
    else:
        hint = _points_hint(game, list_options)
    press = _("press {keys}")
    moves = []
    for option, verdict, figure in hint.shown:
        how = press.format(keys=keys(option.move))
        moves.append(MoveRow(verdict, move_words(game.rules, game.dice, option), figure, how))
    is_short_of_rows = MOVES_SHOWN <= rows < len(moves) + 2 and not screen.brief
    heading = _("Hint: {text}")
    room = max(screen.columns, 80) - 1
    if is_short_of_rows:
        room -= width(heading.format(text=""))
    why = explain_best_move(
        hint.solver, game.dice, game.rolls_left, hint.options, room, game.rules.has_levels
    )
    screen.explain(heading.format(text=why if is_short_of_rows else hint.headline), ACCENT)
    show_moves(screen, moves[: rows - 1] if is_short_of_rows and screen.is_terminal else moves)
    if not is_short_of_rows:
        screen.explain(why)


def _points_hint(game: Game, list_options: ListOptions) -> Hint:
    """Return the hint for a game alone: the moves that score most, and what each costs."""
    solver = TurnSolver(game.rules, game.card)
    options = list_options(solver)
    headline = _("best play from here ends on {mean} on average.")
    best = options[0]
    shown = [
        RatedMove(one, cost_words(best.expected - one.expected)) for one in options[:MOVES_SHOWN]
    ]
    mean = decimal(game.card.total + best.expected)
    return Hint(headline.format(mean=mean), solver, options, shown)


def _winning_hint(game: Game, list_options: ListOptions) -> Hint:
    """Return the hint for a game with rivals: the points hint, with each move's chance to win.

    If another move is clearly better for winning than the best for points, it comes first.
    """
    hint, goal = _points_hint(game, list_options), win_goal(game)
    solver = TurnSolver(game.rules, game.card, goal)
    options = list_options(solver)
    chance = {one.move: solver.rounded(one.value) for one in options}
    best_to_win, best_for_points = options[0], hint.options[0]
    gap = chance[best_to_win.move] - chance[best_for_points.move]
    if gap > SIGNIFICANT_CHANCE_GAP or (goal.exact and gap > chance[best_to_win.move] / 100):
        shown = [
            RatedMove(best_to_win, _("best to win")),
            RatedMove(best_for_points, _("best for points")),
            *(rated for rated in hint.shown[1:] if rated.option.move != best_to_win.move),
        ]
        headline = _("the best move for winning is not the best for points.")
        hint = Hint(headline, solver, options, shown[:MOVES_SHOWN])
    wins = _("wins {chance}") if goal.exact else _("wins ~{chance}")
    with_chances = [
        rated._replace(figure=wins.format(chance=chance_words(chance[rated.option.move])))
        for rated in hint.shown
    ]
    return hint._replace(shown=with_chances)


def _percentage_hint(record: Record, list_options: ListOptions) -> Hint:
    """Return the hint for the picture game: the moves that earn the most percentage."""
    game, start = record.game, Standing(record.header.level, record.header.percent)
    level = [start, *(change.after for change in changes(start, record.steps))][-1].level
    total, earns = game.card.total, _("earns {mean}")
    goal = percentage_goal(game.rules, game.card, total)
    solver = TurnSolver(game.rules, game.card, goal)
    options = list_options(solver)
    shown = [
        RatedMove(
            one,
            cost_words((options[0].value - one.value) / level, as_percent=True),
            earns.format(mean=percent(percentage_to_come(one.value, total, level), "+.1f")),
        )
        for one in options[:MOVES_SHOWN]
    ]
    if goal.exact:
        headline = _("what this game still earns on average, with its final total.")
    else:
        headline = _("what this game still earns, as if totals of 180 to 220 counted too.")
    return Hint(headline, solver, options, shown)
