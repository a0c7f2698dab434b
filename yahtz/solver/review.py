"""Grades a game: what each roll changed, and what each choice gave away."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.game import Action, Game, Reroll, Step
from yahtz.reveal.progress import percentage_worth
from yahtz.solver.goals import chances_between_turns, for_percentage
from yahtz.solver.turn import Coach, Goal, Option, Turn, kept
from yahtz.solver.values import PERCENTAGE, POINTS, to_come


class Graded(NamedTuple):
    """A roll and what was done with it."""

    game: Game
    luck: float
    played: Option
    best: Option
    solved: Turn

    @property
    def turn(self) -> int:
        return self.game.card.turns_taken + 1

    @property
    def lost(self) -> float:
        return max(0.0, self.best.worth - self.played.worth)


class Review(NamedTuple):
    """One seat's game. Played for points, its `worth` is its score."""

    name: str
    score: int
    par: float
    moves: list[Graded]

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    @property
    def lost(self) -> float:
        return sum(move.lost for move in self.moves)

    @property
    def worth(self) -> float:
        return self.par + self.luck - self.lost


class Swing(NamedTuple):
    """A turn, with each seat's chance to win before and after it."""

    step: Step
    before: list[float]
    after: list[float]


def review(steps: Sequence[Step], percentage: bool = False) -> list[Review]:
    """Takes every step of a finished game."""
    return [review_seat(steps, seat, percentage) for seat in range(len(steps[-1].after.seats))]


def review_seat(steps: Sequence[Step], seat: int, percentage: bool = False) -> Review:
    end = steps[-1].after
    coach = Coach(_percentage_goal if percentage else None)
    par = to_come(end.rules, end.rules.blank_card(), PERCENTAGE if percentage else POINTS)
    moves, before_roll = [], par
    for step in steps:
        game = step.before
        if game.seat == seat and not game.to_roll:
            options = coach.options(game)
            played, luck = same_among(options, game.dice, step.move), options[0].worth - before_roll
            moves.append(Graded(game, luck, played, options[0], coach.turn(game)))
            before_roll = played.worth
            if step.score:
                before_roll -= percentage_worth(step.score) if percentage else step.score.gain
    return Review(end.seats[seat].name, end.cards[seat].total, par, moves)


def swings(steps: Sequence[Step]) -> list[Swing]:
    found, before = [], chances_between_turns(steps[0].before)
    for step in steps:
        if step.score is not None:
            found.append(Swing(step, before, after := chances_between_turns(step.after)))
            before = after
    return found


def turning_point(turns: Sequence[Swing]) -> tuple[int, Swing]:
    """A winner's seat, and the turn that raised its chance most."""
    winner = turns[-1].after.index(max(turns[-1].after))
    return winner, max(turns, key=lambda swing: swing.after[winner] - swing.before[winner])


def _percentage_goal(game: Game) -> Goal:
    return for_percentage(game.rules, game.card, game.card.total)


def same_among(options: Sequence[Option], dice: Dice, move: Action) -> Option:
    """Of rerolls that keep the same faces, the options list only one."""
    if not isinstance(move, Reroll):
        return next(option for option in options if option.move == move)
    positions = move.positions
    keep = kept(dice, positions)
    same = next(one for one in options if one.reroll and kept(dice, one.reroll) == keep)
    return same._replace(reroll=positions)
