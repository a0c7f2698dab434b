"""Shows a hint when the player presses H: why a move is best, and the best few with their keys."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from yahtz.coach.aims import RankedMoves
from yahtz.coach.costs import against_tempting_move
from yahtz.coach.endings_table import endings_lines
from yahtz.coach.grader import Grader
from yahtz.coach.moves import (
    MoveRow,
    chance_words,
    cost_words,
    move_lines,
    move_words,
    percentage_cost_words,
    points_words,
    shortlist,
)
from yahtz.coach.reasons import Reason, explain_move
from yahtz.game import Game, Move
from yahtz.language import _, percent
from yahtz.levels import Standing, changes
from yahtz.record import Record
from yahtz.solver.goals import percentage_to_come
from yahtz.solver.keeps import PossibleScores
from yahtz.solver.turn import MoveRanker, Option
from yahtz.terminal.screen import ACCENT, Screen

MOVES_SHOWN = 3
# This is more rows than any hint can fill.
UNLIMITED_ROWS = 99

# Returns the moves that can be made at this question, in a ranker's order.
Rank = Callable[[MoveRanker], RankedMoves]


class RatedMove(NamedTuple):
    """A move to show, with the `rank`, `verdict` and `figure` of its MoveRow."""

    option: Option
    rank: int
    verdict: str
    figure: str = ""


class Hint(NamedTuple):
    """What a hint says, before it is fitted to the screen."""

    reason: Reason
    moves: list[RatedMove]
    # The best move, and the one that the reason argues against.
    pair: RankedMoves
    # A closing remark, such as where best play leads. It is left out first if rows are short.
    outlook: str = ""


def show_hint(
    screen: Screen, record: Record, keys: Callable[[Move], str], rows: int, is_second: bool = False
) -> None:
    """Print the reason for the best move and the best few moves or, the second time, the table.

    `keys` returns what to press for a move; a move with no keys at this question is left out.
    `rows` is how many lines can be printed before the board scrolls out of view.
    """
    game = record.game

    def rank(ranker: MoveRanker) -> RankedMoves:
        options = [option for option in ranker.options(game) if keys(option.move)]
        return RankedMoves(ranker.solver(game), game.dice, game.rolls_left, options)

    if game.rules.has_levels:
        hint = _percentage_hint(record, rank)
    else:
        hint = (_winning_hint if len(game.seats) > 1 else _points_hint)(game, Grader(), rank)
    if is_second and (table := endings_lines(screen, hint.pair)):
        screen.draw(table)
        return
    # If not even one move would fit, the board has scrolled away already.
    if not screen.is_terminal or screen.brief or rows < 2:
        rows = UNLIMITED_ROWS
    heading = _("Hint: {text}")
    reason = hint.reason._replace(purposes=[heading.format(text=t) for t in hint.reason.purposes])
    lines = reason.fitted(screen.columns - 1, rows - 2)
    for line in lines:
        screen.say(line, ACCENT)
    rival = next(one for one in hint.moves if one.option.move == hint.pair.options[-1].move)
    shown = shortlist(hint.moves, rival, max(1, rows - len(lines)))
    has_figures = len({one.figure for one in shown}) > 1
    moves = [
        MoveRow(
            rank_of_move,
            verdict,
            move_words(game.rules, game.dice, option),
            figure if has_figures else "",
            _("press {keys}").format(keys=keys(option.move)),
        )
        for option, rank_of_move, verdict, figure in shown
    ]
    screen.draw(move_lines(screen, moves))
    if hint.outlook and rows > len(lines) + len(moves):
        screen.explain(hint.outlook)


def _points_hint(game: Game, grader: Grader, rank: Rank) -> Hint:
    """Return the hint for a game alone: the moves that score most, and what each costs."""
    ranked = rank(grader.measure)
    outlook = _("With best play, this game ends on about {points}.")
    total = round(game.card.total + ranked.options[0].expected)
    return _hint(ranked, cost_words, outlook.format(points=points_words(total)))


def _winning_hint(game: Game, grader: Grader, rank: Rank) -> Hint:
    """Return the hint for a game with rivals: the moves for points, with each one's chance to win.

    If `master` would give up points for another move, that one comes first.
    """
    hint, for_win = _points_hint(game, grader, rank), rank(grader.for_goal)
    solver, best = for_win.solver, for_win.options[0]
    option_of = {option.move: option for option in for_win.options}
    reason, moves, most_points = hint.reason, hint.moves, option_of[hint.moves[0].option.move]
    pair = hint.pair
    if best is not most_points:
        purposes, costs = explain_move(pair := for_win._replace(options=[best, most_points]))
        standing, goal = _standing(game), _purpose(game)
        reason = Reason([f"{standing} {one} {goal}" for one in purposes], costs)
        moves = [
            RatedMove(best, 1, _("best to win")),
            RatedMove(most_points, for_win.options.index(most_points) + 1, _("most points")),
        ]
    chances = [solver.rounded(option_of[one.option.move].value) for one in moves]
    figures = [chance_words(one, solver.is_exact) for one in chances]
    outlook = _("Your chance to win is {chance}.").format(chance=figures[0])
    if not (best_chance := max(one.value for one in for_win.options)):
        outlook = _("You can no longer win, so play for points.")
    elif solver.is_decided(most_points.value, best_chance):
        outlook = _("The game is all but decided, so play for points.")
    elif len(set(figures)) > 1:
        outlook = ""
        if round(100 * max(chances)) > round(100 * chances[0]):
            outlook = _("These chances to win are too close to call, so play for points.")
    wins = (_("wins {chance}").format(chance=figure) for figure in figures)
    moves = [one._replace(figure=next(wins)) for one in moves]
    return Hint(reason, moves, pair, outlook)


def _percentage_hint(record: Record, rank: Rank) -> Hint:
    """Return the hint for the picture game: the moves that earn the most percentage."""
    game, start = record.game, Standing(record.header.level, record.header.percent)
    level = [start, *(change.after for change in changes(start, record.steps))][-1].level
    ranked = rank(Grader(percentage=True).measure)._replace(level=level)
    to_come = percent(percentage_to_come(ranked.options[0].value, game.card.total, level), "+.0f")
    outlook = _("With best play, the rest of this game earns about {amount}.")
    verdict = partial(percentage_cost_words, level=level)
    return _hint(ranked, verdict, outlook.format(amount=to_come))


def _hint(ranked: RankedMoves, verdict: Callable[[float], str], outlook: str) -> Hint:
    """Return a hint that argues against the tempting move, and lists it among the best few."""
    best, pair = ranked.options[0], against_tempting_move(ranked)
    moves = [RatedMove(best, 1, _("best"))]
    for one in shortlist(ranked.options, pair.options[-1], MOVES_SHOWN)[1:]:
        moves.append(RatedMove(one, ranked.options.index(one) + 1, verdict(best.value - one.value)))
    return Hint(explain_move(pair), moves, pair, outlook)


def _lead(game: Game) -> int:
    rivals = (card.total for seat, card in enumerate(game.cards) if seat != game.seat)
    return game.card.total - max(rivals)


def _standing(game: Game) -> str:
    """Say how far the seat in play is from the best rival."""
    if not (lead := _lead(game)):
        return _("The scores are level.")
    standing = _("You are {points} ahead.") if lead > 0 else _("You are {points} behind.")
    return standing.format(points=points_words(abs(lead)))


def _purpose(game: Game) -> str:
    """Say that a move is made to win, or to tie if a last turn can do no better."""
    scores = PossibleScores(game.rules, game.card).scores
    is_last = game.card.turns_left == 1 and not any(score.extra_turn for score in scores)
    if is_last and max(score.gain for score in scores) == -_lead(game):
        return _("That is your best way to tie.")
    return _("That is your best way to win.")
