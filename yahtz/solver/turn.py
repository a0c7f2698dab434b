"""Solves one turn in plain Python, from the tables' values for the turns after it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from yahtz.dice import ALL_POSITIONS, Dice, Positions
from yahtz.game import Fill, Game, Reroll
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER
from yahtz.solver.keeps import KEEPS, PLACE
from yahtz.solver.rolling import Endings, Solution, best_keeps, chances_of_rolls
from yahtz.solver.values import to_come

T = TypeVar("T")
# Values are compared in so many steps to the unit, so that a true tie is seen as one.
EXACT_STEPS, ESTIMATED_STEPS = 10**9, 10**5


class Goal(NamedTuple):
    """Something other than points to play for. Among moves that do as well, points decide."""

    # Of ending the turn with a score.
    worth: Callable[[Score], float]
    exact: bool


class Option(NamedTuple):
    """A legal move, and the mean of the points to come if best play for points follows it."""

    expected: float
    reroll: Positions = ()
    score: Score | None = None
    # What it is worth for the goal, if best play for that follows it. With none, `expected`.
    worth: float = 0.0

    @property
    def move(self) -> Reroll | Fill:
        return Fill(self.score.box) if self.score else Reroll(self.reroll)


class Turn:
    def __init__(self, rules: Rules, card: Card, goal: Goal | None = None) -> None:
        self.rules = rules
        self.card = card
        self.goal = goal
        self._endings = endings = Endings(rules, card)
        afterwards = by_prospects(lambda score: to_come(rules, card.after(score)))
        self._points = Solution(endings, [one.gain + afterwards(one) for one in endings.scores])
        self._aimed = (
            Solution(endings, list(map(goal.worth, endings.scores))) if goal else self._points
        )
        self._steps = ESTIMATED_STEPS if goal and not goal.exact else EXACT_STEPS

    def options(self, dice: Dice, rolls_left: int) -> list[Option]:
        """Best first. Of rerolls that keep the same faces, only one is listed."""
        points, aimed, options = self._points, self._aimed, []
        for score in self.rules.choices(self.card, dice):
            number = self._endings.numbers[score]
            options.append(Option(points.worths[number], (), score, aimed.worths[number]))
        if rolls_left:
            expected, worth = points.keeps(rolls_left), aimed.keeps(rolls_left)
            for keep, reroll in _rerolls(dice).items():
                size, place = len(keep), PLACE[keep]
                options.append(Option(expected[size][place], reroll, None, worth[size][place]))
        # The sort is stable, so a tie goes to stopping, and then to the fewest dice.
        return sorted(options, key=lambda one: self._rank(one.worth, one.expected), reverse=True)

    def before_rolling(self) -> Option:
        """Its `expected` is what the table holds for this card, worked out afresh."""
        return Option(self._points.before_rolling(), worth=self._aimed.before_rolling())

    def rounded(self, worth: float) -> float:
        return round(worth * self._steps) / self._steps

    def outcomes(self, keep: Dice, rolls_left: int) -> dict[Score, float]:
        """The exact chance of each score, if these dice are kept and best play follows."""
        rolls = chances_of_rolls([(keep, 1.0)])
        for left in range(rolls_left - 1, 0, -1):
            levels = zip(self._aimed.keeps(left), self._points.keeps(left), KEEPS, strict=True)
            best = best_keeps([self._ranked(*level) for level in levels])
            rolls = chances_of_rolls([(one[-1], p) for one, p in zip(best, rolls, strict=True)])
        scores = zip(self._aimed.worths, self._points.worths, strict=True)
        ranks = [(self._rank(*values), -number) for number, values in enumerate(scores)]
        found: dict[Score, float] = defaultdict(float)
        for (_rank, number), chance in zip(self._endings.best(ranks), rolls, strict=True):
            found[self._endings.scores[-number]] += chance
        return {score: chance for score, chance in found.items() if chance}

    def _ranked(
        self, worths: Sequence[float], points: Sequence[float], keeps: Sequence[Dice]
    ) -> list[tuple[Any, ...]]:
        return list(zip(map(self._rank, worths, points), map(len, keeps), keeps, strict=True))

    def _rank(self, worth: float, expected: float) -> tuple[float, float]:
        return round(worth * self._steps), round(expected * EXACT_STEPS)


class Coach:
    """Ranks the moves of a game, solving each turn only once."""

    def __init__(self, goal_of: Callable[[Game], Goal] | None = None) -> None:
        self._goal_of = goal_of
        self._position: object = None

    def turn(self, game: Game) -> Turn:
        if (position := (game.rules, game.seat, game.cards)) != self._position:
            self._turn = Turn(game.rules, game.card, self._goal_of(game) if self._goal_of else None)
            self._position = position
        return self._turn

    def options(self, game: Game) -> list[Option]:
        return self.turn(game).options(game.dice, game.rolls_left)


def kept(dice: Dice, reroll: Positions) -> Dice:
    return tuple(sorted([face for position, face in enumerate(dice, 1) if position not in reroll]))


@cache
def _rerolls(dice: Dice) -> dict[Dice, Positions]:
    """One for each handful that can be kept, with the fewest dice thrown first."""
    by_count = (combinations(ALL_POSITIONS, count) for count in ALL_POSITIONS)
    return {kept(dice, positions): positions for group in by_count for positions in group}


def by_prospects(look_ahead: Callable[[Score], T]) -> Callable[[Score], T]:
    """Spares repeated work: later turns care only whether a lower box scored, not how much."""
    known: dict[Hashable, T] = {}

    def looked_up(score: Score) -> T:
        key = (score.box, score.points if score.box in UPPER else score.points > 0)
        if key not in known:
            known[key] = look_ahead(score)
        return known[key]

    return looked_up
