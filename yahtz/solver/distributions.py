"""Probability distributions of the points still to come on a card, under best play for points."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import Protocol

from yahtz.game import ROLLS_PER_TURN
from yahtz.rules.base import Card, Rules
from yahtz.rules.boxes import UPPER
from yahtz.solver.keeps import points_range
from yahtz.solver.turn import TurnSolver
from yahtz.solver.values import cell_index, moments

# Eleven points of the standard normal distribution, with weights, for averaging over it.
_Z_SCORES = [0.7 * step for step in range(-5, 6)]
_DENSITIES = [math.exp(-z * z / 2) for z in _Z_SCORES]
_NORMAL_SAMPLES = [
    (z, density / sum(_DENSITIES)) for z, density in zip(_Z_SCORES, _DENSITIES, strict=True)
]
# Longer runs of extra turns are too rare to count in a last turn's distribution.
EXTRA_TURNS_COUNTED = 3

# A lower and an upper bound on the points to come.
Bounds = tuple[float, float]


class Distribution(Protocol):
    """The chances of each amount of points still to come."""

    # Amounts of points, each with its chance.
    samples: list[tuple[float, float]]
    # The standard deviation of the curve that `samples` stand for; 0 if they are every outcome.
    deviation: float
    # No way of playing the card scores less than `least`, or more than `most`.
    least: float
    most: float

    def chance_to_beat(self, points: float) -> float:
        """Return the chance of more than these points, plus half the chance of just so many."""


class DiscreteDistribution(Distribution):
    """A list of every outcome. It suits the last turns, which can end in only a few ways."""

    deviation = 0.0

    def __init__(self, chances: dict[float, float], bounds: Bounds) -> None:
        self.least, self.most = bounds
        self.samples = sorted(chances.items())
        self._amounts = [points for points, _chance in self.samples]
        # The chance of each amount or more, and a last 0 for anything above them all.
        from_the_top = (chance for _points, chance in reversed(self.samples))
        self._at_least = list(accumulate(from_the_top, initial=0.0))[::-1]

    def chance_to_beat(self, points: float) -> float:
        at_least = self._at_least[bisect_left(self._amounts, points)]
        more = self._at_least[bisect_right(self._amounts, points)]
        return min(1.0, (at_least + more) / 2)


class LogNormalDistribution(Distribution):
    """A log-normal curve, moved and stretched to have a given mean, deviation and skewness.

    It is cut off at the bounds. A negative skewness mirrors it.
    """

    def __init__(self, mean: float, deviation: float, skewness: float, bounds: Bounds) -> None:
        self.least, self.most = bounds
        # A log-normal's coefficient of variation v solves v^3 + 3v = skewness. At 0 the curve
        # would be the normal one, which these formulas cannot reach.
        root = ((skewness + math.hypot(skewness, 2)) / 2) ** (1 / 3)
        variation = root - 1 / root or 1e-4
        self.deviation = max(deviation, 1.0)
        self._scale = self.deviation / variation
        self._shift = mean - self._scale
        self._sigma = sigma = math.copysign(math.sqrt(math.log1p(variation * variation)), variation)
        amounts = (
            (self._shift + self._scale * math.exp(sigma * (z - sigma / 2)), p)
            for z, p in _NORMAL_SAMPLES
        )
        self.samples = [(max(self.least, min(amount, self.most)), p) for amount, p in amounts]

    def chance_to_beat(self, points: float) -> float:
        if not self.least <= points <= self.most:
            return float(points < self.least)
        if (scaled := (points - self._shift) / self._scale) <= 0:
            return float(self._scale > 0)
        return math.erfc((math.log(scaled) / self._sigma + self._sigma / 2) / math.sqrt(2)) / 2


NO_MORE_POINTS = DiscreteDistribution({0: 1.0}, (0, 0))
_worked_out: dict[tuple[Rules, int], DiscreteDistribution] = {}


def points_distribution(rules: Rules, card: Card) -> Distribution:
    """Return the distribution of the points to come: worked out near the end, else estimated."""
    if not card.turns_left:
        return NO_MORE_POINTS
    cell = cell_index(rules, card)
    # Two turns of `classic` can end in too many ways to list them without a wait.
    if card.turns_left > (1 if rules.automatic else 2):
        return LogNormalDistribution(*moments(rules, cell), bounds_to_come(rules, card))
    if (rules, cell) not in _worked_out:
        _worked_out[rules, cell] = _list_outcomes(rules, card)
    return _worked_out[rules, cell]


def _list_outcomes(rules: Rules, card: Card) -> DiscreteDistribution:
    """Return the chance of each amount of points to come, with any extra turns included."""
    solver = TurnSolver(rules, card)
    outcomes = solver.score_chances(solver.roll_chances((), ROLLS_PER_TURN)).items()
    extra_gain, extra_chance = next(
        ((score.gain, chance) for score, chance in outcomes if score.extra_turn), (0, 0.0)
    )
    without_extra_turns = [
        (score.gain + later, chance * later_chance)
        for score, chance in outcomes
        if not score.extra_turn
        for later, later_chance in points_distribution(rules, card.after(score)).samples
    ]
    chances: dict[float, float] = defaultdict(float)
    # An extra turn brings this very card back, so it has the same outcomes.
    for extra_turns in range(EXTRA_TURNS_COUNTED + 1 if extra_chance else 1):
        for points, chance in without_extra_turns:
            chances[points + extra_turns * extra_gain] += chance * extra_chance**extra_turns
    return DiscreteDistribution(chances, bounds_to_come(rules, card))


def bounds_to_come(rules: Rules, card: Card) -> Bounds:
    """Return a lower and an upper bound on the points to come, however the card is played.

    Extra turns make the upper one infinite.
    """
    if not card.turns_left:
        return 0, 0
    if math.isinf(extras := rules.most_extra_points(card)):
        return 0, extras
    ranges = {box: points_range(rules, box) for box in rules.open_boxes(card)}
    upper = sum(ranges[box][1] for box in UPPER if box in ranges)
    can_earn_bonus = card.upper < rules.bonus_at <= card.upper + upper
    least, most = map(sum, zip(*ranges.values(), strict=True))
    return least, most + rules.bonus * can_earn_bonus + extras
