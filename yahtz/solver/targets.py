"""Estimates the chance of reaching a score, for a player who plays for just that score.

Such a player does better than the distribution under best play for points suggests, because they
take risks when short and play safe when ahead. So this curve is fitted to exact chances instead.

The need is measured in standard deviations above the mean of the points to come. At each of a few
such distances, the log-odds of success are a weighted sum of what the grids know about the card.
Between those distances they follow a straight line.
"""

import json
import math
import os
from bisect import bisect
from functools import cache
from itertools import accumulate
from operator import mul
from typing import Any

from yahtz.rules.base import Card, Rules
from yahtz.solver.distributions import bounds_to_come
from yahtz.solver.values import DATA_FOLDER, cell_index, moments

DISTANCES = (-4, -2, -1, -0.5, 0, 0.5, 1, 2, 4, 8)
# For each rule set and distance, the weight of each of a curve's `facts`. `scripts/targets.py` fits
# them.
WEIGHTS_FILE = os.path.join(DATA_FOLDER, "targets.json")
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
        self.facts = (1, skewness, 1 / card.turns_left, self._deviation / 50)
        fitted = (sum(map(mul, weights, self.facts)) for weights in _weights()[rules.name])
        # A higher need must never look easier, however unusual the card.
        self._log_odds: list[float] = list(accumulate(fitted, min))

    def place(self, points: float) -> tuple[int, float]:
        """Return the index of the next of `DISTANCES`, and how far the points are on the way."""
        distance = (points - self._mean) / self._deviation
        # The first and last lines go on past the ends.
        right = bisect(DISTANCES, distance, 1, len(DISTANCES) - 1)
        return right, (distance - DISTANCES[right - 1]) / (DISTANCES[right] - DISTANCES[right - 1])

    def chance_to_beat(self, points: float) -> float:
        """Return the chance of more than these points, without regard to `least` and `most`."""
        right, share = self.place(points)
        log_odds = (1 - share) * self._log_odds[right - 1] + share * self._log_odds[right]
        return 1 / (1 + math.exp(min(-log_odds, MOST_LOG_ODDS)))


@cache
def _weights() -> Any:
    with open(WEIGHTS_FILE, encoding="ascii") as file:
        return json.load(file)
