"""Grades a finished game: how lucky each roll was, and how much each choice gave away."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.game import Action, Game, Reroll, Step
from yahtz.levels import PER_POINT, percentage_worth
from yahtz.solver.goals import (
    chances_between_turns,
    is_better_for_winning,
    percentage_goal,
    win_goal,
)
from yahtz.solver.turn import ABOUT_EQUAL, Goal, MoveRanker, Option, TurnSolver, kept_dice
from yahtz.solver.values import PERCENTAGE, POINTS, expected_to_come


class GradedMove(NamedTuple):
    """A roll, the move that was played on it, and the best move."""

    # The game after the roll and before the move.
    game: Game
    # How much better this roll was than the average one.
    luck: float
    played: Option
    best: Option
    solver: TurnSolver
    # True if the move gave up points, but was better for winning, or for reveal's percentage.
    is_for_the_goal: bool = False

    @property
    def turn(self) -> int:
        """The turn's number, counting from 1."""
        return self.game.card.turns_taken + 1

    @property
    def lost(self) -> float:
        """How much worse the move played was than the best one."""
        return max(0.0, self.best.value - self.played.value)

    @property
    def is_mistake(self) -> bool:
        """True if the move lost enough to be worth telling, and gained nothing in return."""
        return (
            self.lost >= ABOUT_EQUAL * (PER_POINT if self.solver.goal else 1)
            and not self.is_for_the_goal
        )


class Review(NamedTuple):
    """One seat's game, with every move graded."""

    name: str
    score: int
    # What best play averages in a whole game.
    par: float
    moves: list[GradedMove]

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    @property
    def lost(self) -> float:
        return sum(move.lost for move in self.moves)

    @property
    def value(self) -> float:
        """The game's result in the units that it was graded in. For points, this is its score."""
        return self.par + self.luck - self.lost

    @property
    def spent_on_the_goal(self) -> float:
        """The part of `lost` that went on moves that were better for winning or the percentage."""
        return sum(move.lost for move in self.moves if move.is_for_the_goal)

    def costliest(self) -> list[GradedMove]:
        """Return the mistakes that a person made in this seat, the costliest first."""
        mistakes = (move for move in self.moves if move.is_mistake and not move.game.computer)
        return sorted(mistakes, key=lambda move: -move.lost)


class TurnChances(NamedTuple):
    """The step that ended a turn, with each seat's chance to win before and after that turn."""

    step: Step
    before: list[float]
    after: list[float]


def review_game(steps: Sequence[Step], percentage: bool = False) -> list[Review]:
    """Grade each seat, given every step of a finished game."""
    return [review_seat(steps, seat, percentage) for seat in range(len(steps[-1].after.seats))]


def review_seat(
    steps: Sequence[Step], seat: int, percentage: bool = False, boxes_only: bool = False
) -> Review:
    """Grade one seat's moves against best play for points, or for the percentage.

    With `boxes_only`, each roll is taken as a turn's last, for real dice with no reroll entered.
    """
    end = steps[-1].after
    ranker = MoveRanker(_percentage_goal_of if percentage else None)
    par = expected_to_come(end.rules, end.rules.blank_card(), PERCENTAGE if percentage else POINTS)
    moves, value_before_roll = [], par
    for step in steps:
        game = step.before._replace(rolls_left=0) if boxes_only else step.before
        if game.seat == seat and not game.to_roll:
            options = ranker.options(game)
            best, played = options[0], find_option(options, game.dice, step.move)
            luck = best.value - value_before_roll
            moves.append(GradedMove(game, luck, played, best, ranker.solver(game)))
            value_before_roll = played.value
            if step.score:
                # What has just been scored is no longer to come.
                value_before_roll -= percentage_worth(step.score) if percentage else step.score.gain
    return Review(end.seats[seat].name, end.cards[seat].total, par, moves)


def with_goal_moves_marked(review: Review) -> Review:
    """Return the review with `is_for_the_goal` set on each move that deserves it."""
    ranker = MoveRanker(_own_goal)
    return review._replace(moves=[_marked(move, ranker) for move in review.moves])


def regrade(move: GradedMove, answer: Action) -> GradedMove:
    """Return the grade that another answer would have had in the same position."""
    game = move.game
    played = find_option(move.solver.options(game.dice, game.rolls_left), game.dice, answer)
    return _marked(move._replace(played=played, is_for_the_goal=False), MoveRanker(_own_goal))


def _marked(move: GradedMove, ranker: MoveRanker) -> GradedMove:
    """Set `is_for_the_goal` if a move graded for points beats the best for the game's own goal."""
    game = move.game
    has_own_goal = game.rules.has_levels or len(game.seats) > 1
    if move.lost < 1e-6 or move.solver.goal or not has_own_goal:
        return move
    solver, options = ranker.solver(game), ranker.options(game)
    played, best = (
        solver.rounded(find_option(options, game.dice, option.move).value)
        for option in (move.played, move.best)
    )
    assert solver.goal
    if game.rules.has_levels:
        return move._replace(is_for_the_goal=played > best)
    return move._replace(is_for_the_goal=is_better_for_winning(game, solver.goal, played, best))


def _own_goal(game: Game) -> Goal:
    """Return what the hints play for in a game that is not just for points."""
    return _percentage_goal_of(game) if game.rules.has_levels else win_goal(game)


def chances_by_turn(steps: Sequence[Step]) -> list[TurnChances]:
    """Return how each turn of a game changed the seats' chances to win."""
    turns, before = [], chances_between_turns(steps[0].before)
    for step in steps:
        if step.score is not None:
            after = chances_between_turns(step.after)
            turns.append(TurnChances(step, before, after))
            before = after
    return turns


def turning_point(turns: Sequence[TurnChances]) -> tuple[int, TurnChances]:
    """Return the winner's seat (the first, in a tie), and the turn that raised its chance most."""
    winner = turns[-1].after.index(max(turns[-1].after))
    return winner, max(turns, key=lambda turn: turn.after[winner] - turn.before[winner])


def find_option(options: Sequence[Option], dice: Dice, move: Action) -> Option:
    """Return the option that stands for this move.

    Rerolls that keep the same faces are listed only once, so a reroll is matched by those faces.
    """
    if not isinstance(move, Reroll):
        return next(option for option in options if option.move == move)
    keep = kept_dice(dice, move.positions)
    same = next(one for one in options if one.reroll and kept_dice(dice, one.reroll) == keep)
    return same._replace(reroll=move.positions)


def _percentage_goal_of(game: Game) -> Goal:
    return percentage_goal(game.rules, game.card, game.card.total)
