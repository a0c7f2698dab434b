"""Grades a game: what each roll changed, and what each choice gave away."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.game import Game, Reroll, Step
from yahtz.solver.turn import Coach, Option, kept
from yahtz.solver.values import to_come


class Graded(NamedTuple):
    """A roll and what was done with it."""

    game: Game
    luck: float
    played: Option
    best: Option

    @property
    def turn(self) -> int:
        return self.game.card.turns_taken + 1

    @property
    def lost(self) -> float:
        return max(0.0, self.best.expected - self.played.expected)


class Review(NamedTuple):
    """One seat's game. Its score is par + luck - lost."""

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


def review(steps: Sequence[Step]) -> list[Review]:
    """Takes every step of a finished game."""
    end, coach = steps[-1].after, Coach()
    par = to_come(end.rules, end.rules.blank_card())
    reviews = [
        Review(seat.name, card.total, par, [])
        for seat, card in zip(end.seats, end.cards, strict=True)
    ]
    before_roll = [par] * len(reviews)
    for step in steps:
        game = step.before
        if game.in_the_air:
            continue
        options = coach.options(game)
        played = _played(step, options)
        luck = options[0].expected - before_roll[game.seat]
        reviews[game.seat].moves.append(Graded(game, luck, played, options[0]))
        before_roll[game.seat] = played.expected - (step.score.gain if step.score else 0)
    return reviews


def _played(step: Step, options: Sequence[Option]) -> Option:
    if not isinstance(step.move, Reroll):
        return next(option for option in options if option.move == step.move)
    dice, positions = step.before.dice, step.move.positions
    same = next(one for one in options if kept(dice, one.reroll) == kept(dice, positions))
    return same._replace(reroll=positions)
