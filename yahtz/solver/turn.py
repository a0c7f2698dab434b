"""Ranks the moves of one turn, using the value grids for the turns after it."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeVar

from yahtz.dice import ALL_POSITIONS, Dice, Positions
from yahtz.game import Fill, Game, Reroll, reroll_keeping
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER
from yahtz.solver.keeps import (
    KEEP_INDEX,
    KEEPS,
    PerKeep,
    PossibleScores,
    TurnValues,
    best_keep_of_each_roll,
    chances_of_rolls,
    mean_of_each_keep,
)
from yahtz.solver.values import expected_to_come

T = TypeVar("T")
# Values are multiplied by this and rounded before they are compared, so that a true tie is seen
# as one.
EXACT_SCALE = 10**9
# Estimates are reported in steps of 1 in this many. A chance that is not proved to be 0 or 1 stays
# at least one step away from both.
ESTIMATE_SCALE = 10**5
LEAST_ESTIMATE = 1 / ESTIMATE_SCALE
# Moves that are within this many points of each other count as equally good.
ABOUT_EQUAL = 0.5
# A game is all but decided if the move for points wins more often than the first of these, or no
# move wins as often as the second.
ALL_BUT_WON, ALL_BUT_LOST = 0.995, 0.001


class Goal(NamedTuple):
    """Something other than points to play for. Among moves that do equally well, points decide."""

    # Gives the value of ending the turn with a score, such as the chance to win after it.
    value_of: Callable[[Score], float]
    # False if that value is only an estimate.
    exact: bool
    # What the value is: the chance to win, the chance of a needed score, or reveal's percentage.
    kind: Literal["win", "need", "percentage"] = "need"
    # In ranking moves, this much is added to the value for each point that can be expected.
    per_point: float = 0.0


class Option(NamedTuple):
    """A legal move, either a `reroll` or a `score`, and how good it is."""

    # The mean of the points to come, if best play for points follows the move.
    expected: float
    reroll: Positions = ()
    score: Score | None = None
    # The mean value for the goal, if best play for that follows. With no goal it is `expected`.
    value: float = 0.0

    @property
    def move(self) -> Reroll | Fill:
        return Fill(self.score.box) if self.score else Reroll(self.reroll)


class TurnSolver:
    """Finds the best play in a card's next turn, for a goal or, with none, for points."""

    def __init__(self, rules: Rules, card: Card, goal: Goal | None = None) -> None:
        self.rules = rules
        self.card = card
        self.goal: Goal | None = None
        self.possible = possible = PossibleScores(rules, card)
        later_points = cache_by_next_card(lambda score: expected_to_come(rules, card.after(score)))
        points = [score.gain + later_points(score) for score in possible.scores]
        self._for_points = self._for_goal = TurnValues(possible, points)
        # What best play keeps from each roll, and scores with it, once that has been asked for.
        self._keeps_by_rolls_left: dict[int, list[Dice]] = {}
        self._scores: list[Score] = []
        if goal:
            self._set_goal(goal)

    @property
    def is_exact(self) -> bool:
        """False if the values of moves are only estimates."""
        return not self.goal or self.goal.exact

    def with_goal(self, goal: Goal) -> "TurnSolver":
        """Return a solver for a goal in the same turn, which shares this one's work on points."""
        solver = copy.copy(self)
        solver._set_goal(goal)
        return solver

    def options(self, dice: Dice, rolls_left: int) -> list[Option]:
        """Return the legal moves, best first. Rerolls that keep the same faces are listed once."""
        for_points, for_goal, options = self._for_points, self._for_goal, []
        for score in self.rules.choices(self.card, dice):
            points = for_points.score_values[self.possible.index_of[score]]
            options.append(Option(points, (), score, self.value_of(score)))
        if rolls_left:
            expected, values = for_points.keep_values(rolls_left), for_goal.keep_values(rolls_left)
            for keep, reroll in _reroll_for_each_keep(dice).items():
                size, index = len(keep), KEEP_INDEX[keep]
                options.append(Option(expected[size][index], reroll, None, values[size][index]))
        # The sorts are stable, so a tie goes to stopping, and then to the fewest dice.
        options.sort(key=lambda one: round(one.expected * EXACT_SCALE), reverse=True)
        if not self.goal or self.is_decided(options[0].value, max(one.value for one in options)):
            return options
        return sorted(options, key=lambda one: self._rank(one.value, one.expected), reverse=True)

    def value_of(self, score: Score) -> float:
        """Return the value of ending the turn with this score."""
        return self._for_goal.score_values[self.possible.index_of[score]]

    def is_decided(self, chance_for_points: float, best_chance: float) -> bool:
        """Return whether a game is so nearly won or lost that it is played for points."""
        is_to_win = bool(self.goal and self.goal.kind == "win")
        return is_to_win and (chance_for_points > ALL_BUT_WON or best_chance < ALL_BUT_LOST)

    def before_rolling(self) -> Option:
        """Return the values of the whole turn, as an Option that holds no move.

        Its `expected` is what the grid holds for this card, worked out afresh.
        """
        return Option(self._for_points.before_rolling(), value=self._for_goal.before_rolling())

    def rounded(self, value: float) -> float:
        """Round a value for a report. An estimated chance is never rounded to 0 or to 1."""
        if self.is_exact:
            return round(value * EXACT_SCALE) / EXACT_SCALE
        if 0 < value < 1:
            value = min(max(value, LEAST_ESTIMATE), 1 - LEAST_ESTIMATE)
        return round(value * ESTIMATE_SCALE) / ESTIMATE_SCALE

    def score_chances(self, roll_chances: Sequence[float]) -> dict[Score, float]:
        """Return the chance of each score under best play, given that of each final roll."""
        chances: dict[Score, float] = defaultdict(float)
        for score, chance in zip(self._best_scores(), roll_chances, strict=True):
            chances[score] += chance
        return {score: chance for score, chance in chances.items() if chance}

    def roll_chances(self, keep: Dice, rolls_left: int) -> list[float]:
        """Return the chance that the turn ends on each of `DISTINCT_ROLLS`, under best play."""
        roll_chances = chances_of_rolls([(keep, 1.0)])
        for left in range(rolls_left - 1, 0, -1):
            keep_chances = zip(self._best_keeps(left), roll_chances, strict=True)
            roll_chances = chances_of_rolls(list(keep_chances))
        return roll_chances

    def means(
        self,
        measure: Callable[[Score], float],
        dice: Dice,
        rolls_left: int,
        options: Sequence[Option],
    ) -> list[float]:
        """Return the expected `measure(score)` of this turn for each move, if best play follows."""
        after_keep = self._means_after_keeps(cache(measure), rolls_left) if rolls_left else []
        means = []
        for option in options:
            keep = kept_dice(dice, option.reroll)
            mean = (
                measure(option.score) if option.score else after_keep[len(keep)][KEEP_INDEX[keep]]
            )
            means.append(mean)
        return means

    def _means_after_keeps(self, measure: Callable[[Score], float], rolls_left: int) -> PerKeep:
        """Return the measure's mean for every keep, working backward from the turn's last roll."""
        after_roll = [measure(score) for score in self._best_scores()]
        for left in range(1, rolls_left):
            after_keep = mean_of_each_keep(after_roll)
            after_roll = [
                after_keep[len(keep)][KEEP_INDEX[keep]] for keep in self._best_keeps(left)
            ]
        return mean_of_each_keep(after_roll)

    def _set_goal(self, goal: Goal) -> None:
        self.goal, self._keeps_by_rolls_left, self._scores = goal, {}, []
        self._for_goal = TurnValues(self.possible, list(map(goal.value_of, self.possible.scores)))

    def _best_keeps(self, rolls_left: int) -> list[Dice]:
        """Return the dice that best play keeps from each roll. A tie goes to keeping more."""
        if rolls_left in self._keeps_by_rolls_left:
            return self._keeps_by_rolls_left[rolls_left]
        values = self._for_goal.keep_values(rolls_left)
        expected = self._for_points.keep_values(rolls_left)
        ranked: PerKeep = []
        for size, same_size in enumerate(KEEPS):
            ranks = map(self._rank, values[size], expected[size])
            ranked.append([(rank, size, keep) for rank, keep in zip(ranks, same_size, strict=True)])
        keeps = [keep for _rank, _size, keep in best_keep_of_each_roll(ranked)]
        return self._keeps_by_rolls_left.setdefault(rolls_left, keeps)

    def _best_scores(self) -> list[Score]:
        """Return the score that best play takes with each roll. A tie goes to the earlier one."""
        if not self._scores:
            ranks = map(self._rank, self._for_goal.score_values, self._for_points.score_values)
            ranked = [(rank, -index) for index, rank in enumerate(ranks)]
            best = self.possible.best_for_each_roll(ranked)
            self._scores = [self.possible.scores[-negated_index] for _rank, negated_index in best]
        return self._scores

    def _rank(self, value: float, expected: float) -> tuple[float, float]:
        """Return a key that orders moves by their value for the goal, and then by points."""
        # Points do not make up for a chance that is proved to be none.
        if self.goal and value:
            value += self.goal.per_point * expected
        return round(value * EXACT_SCALE), round(expected * EXACT_SCALE)


class MoveRanker:
    """Ranks the moves at each point of a game, solving each turn only once.

    A ranker for a goal can build on the work of a ranker `for_points`.
    """

    def __init__(
        self, goal_of: Callable[[Game], Goal] | None = None, for_points: "MoveRanker | None" = None
    ) -> None:
        self._goal_of = goal_of
        self._for_points = for_points
        self._position: object = None
        self._solver: TurnSolver

    def solver(self, game: Game) -> TurnSolver:
        """Return the solver for the turn in play, reusing the last one within the same turn."""
        if (position := (game.rules, game.seat, game.cards)) != self._position:
            base = self._for_points
            solver = base.solver(game) if base else TurnSolver(game.rules, game.card)
            self._solver = solver.with_goal(self._goal_of(game)) if self._goal_of else solver
            self._position = position
        return self._solver

    def options(self, game: Game) -> list[Option]:
        """Return the legal moves, best first."""
        return self.solver(game).options(game.dice, game.rolls_left)


def kept_dice(dice: Dice, reroll: Positions) -> Dice:
    """Return the sorted faces of the dice that are not rerolled."""
    return tuple(sorted([face for position, face in enumerate(dice, 1) if position not in reroll]))


@cache
def _reroll_for_each_keep(dice: Dice) -> dict[Dice, Positions]:
    """Map each keep to one reroll that leaves it, in the order in which ties are settled.

    Fewer dice come first. Then a run comes before dice with a gap, and high dice before low.
    """
    by_count = (combinations(ALL_POSITIONS, count) for count in ALL_POSITIONS)
    keeps = dict.fromkeys(kept_dice(dice, positions) for group in by_count for positions in group)
    ordered = sorted(keeps, key=lambda keep: (-len(keep), keep and keep[-1] - keep[0], -sum(keep)))
    return {keep: reroll_keeping(dice, keep) for keep in ordered}


def cache_by_next_card(function: Callable[[Score], T]) -> Callable[[Score], T]:
    """Cache a function that depends only on the turns that follow a score.

    Those turns care only whether a lower box scored, not how much, so many scores share a result.
    """
    results: dict[Hashable, T] = {}

    def cached(score: Score) -> T:
        key = (score.box, score.points if score.box in UPPER else score.points > 0)
        if key not in results:
            results[key] = function(score)
        return results[key]

    return cached
