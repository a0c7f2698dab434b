"""Estimates the chance of reaching a score, for a player who plays for just that score.

Such a player does better than the distribution under best play for points suggests, because they
take risks when short and play safe when ahead. So this curve is fitted to exact chances instead.

The need is measured in standard deviations above the mean of the points to come. At each of a few
such distances, the log-odds of success are a weighted sum of what the grids know about the card.
Between those distances they follow a straight line.
"""

import math
from bisect import bisect
from itertools import accumulate
from operator import mul

from yahtz.rules.base import Card, Rules
from yahtz.solver.distributions import bounds_to_come
from yahtz.solver.values import cell_index, moments

DISTANCES = (-4, -2, -1, -0.5, 0, 0.5, 1, 2, 4, 8)
# For each distance, the weights of 1, the skewness, 1 / turns left and the deviation / 50. They
# come from a logistic regression on the exact chances of six random needs for each card with three
# or more turns left in 400 games, half played by `good` and half by `perfect`.
WEIGHTS = {
    "classic": (
        (6.88, 1.00, 0.13, 0.78),
        (3.01, 1.30, -0.22, 0.58),
        (0.24, 0.66, 0.98, 0.97),
        (1.32, -0.05, -0.81, -0.28),
        (1.14, -0.32, -1.65, -0.64),
        (-0.11, -0.34, -0.79, -0.18),
        (-2.59, -0.04, 2.76, 0.47),
        (-4.58, 0.36, 1.01, 0.98),
        (-4.23, 0.26, -1.85, -0.76),
        (-10.57, 1.27, 0.44, -0.12),
    ),
    "standard": (
        (6.46, 0.52, -0.02, 0.44),
        (3.17, 0.26, -0.89, 2.12),
        (1.05, 0.36, 0.24, 0.80),
        (1.30, 0.18, -1.44, -0.34),
        (1.79, -0.23, -3.19, -0.97),
        (0.10, -0.34, -0.76, -0.45),
        (-2.40, -0.17, 2.23, 0.65),
        (-4.69, 0.39, 2.12, 0.97),
        (-2.71, 0.06, -3.64, -1.46),
        (-10.13, 1.30, 0.73, -0.65),
    ),
    "reveal": (
        (7.20, 2.59, -0.69, 2.99),
        (4.73, 0.90, -1.25, -0.59),
        (2.66, 0.17, -2.77, -0.45),
        (2.45, 0.13, -3.08, -1.28),
        (0.43, -0.55, 0.19, -0.13),
        (-1.11, -0.51, 1.66, 0.46),
        (-1.69, 0.17, -0.55, 0.41),
        (-1.96, 0.56, -2.57, -0.98),
        (-6.05, 0.68, 2.62, -2.78),
        (-12.01, -0.02, 0.00, 0.00),
    ),
}
# The fit saw too few cards with a skewness outside this range.
LEAST_SKEWNESS, MOST_SKEWNESS = -1, 4
# The curve is flat beyond these log-odds, which keeps a huge need from overflowing it.
MOST_LOG_ODDS = 30


class TargetCurve:
    """The estimated chance of beating each amount of points, on a card with turns left."""

    def __init__(self, rules: Rules, card: Card) -> None:
        self.least, self.most = bounds_to_come(rules, card)
        self._mean, deviation, skewness = moments(rules, cell_index(rules, card))
        self._deviation = max(deviation, 1.0)
        skewness = min(max(skewness, LEAST_SKEWNESS), MOST_SKEWNESS)
        facts = (1, skewness, 1 / card.turns_left, self._deviation / 50)
        fitted = (sum(map(mul, weights, facts)) for weights in WEIGHTS[rules.name])
        # A higher need must never look easier, however unusual the card.
        self._log_odds: list[float] = list(accumulate(fitted, min))

    def chance_to_beat(self, points: float) -> float:
        """Return the chance of more than these points, without regard to `least` and `most`."""
        distance = (points - self._mean) / self._deviation
        # The first and last lines go on past the ends.
        right = bisect(DISTANCES, distance, 1, len(DISTANCES) - 1)
        share = (distance - DISTANCES[right - 1]) / (DISTANCES[right] - DISTANCES[right - 1])
        log_odds = (1 - share) * self._log_odds[right - 1] + share * self._log_odds[right]
        return 1 / (1 + math.exp(min(-log_odds, MOST_LOG_ODDS)))
