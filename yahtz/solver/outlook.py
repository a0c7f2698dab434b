"""How the points still to come on a card are likely to fall."""

import math
from collections import defaultdict
from typing import Protocol

from yahtz.game import ROLLS
from yahtz.rules.base import Card, Rules
from yahtz.rules.boxes import UPPER
from yahtz.solver.rolling import most_points
from yahtz.solver.turn import Turn
from yahtz.solver.values import moments, place_of

# Places on a standard bell curve, and their weights, for averaging over one.
_DEVIATIONS = [0.7 * step for step in range(-5, 6)]
_HEIGHTS = [math.exp(-z * z / 2) for z in _DEVIATIONS]
_BELL = [(z, height / sum(_HEIGHTS)) for z, height in zip(_DEVIATIONS, _HEIGHTS, strict=True)]
MOST_EXTRA_TURNS = 3


class Outlook(Protocol):
    # The standard deviation. It is 0 where `samples` is the whole truth.
    blur: float
    # Amounts of points, each with its chance.
    samples: list[tuple[float, float]]

    def beats(self, points: float) -> float:
        """The chance of more than these points, and half the chance of just so many."""


class Lumps(Outlook):
    """For a last turn, which can end in only a few ways."""

    blur = 0.0

    def __init__(self, chances: dict[int, float]) -> None:
        self.samples = list(chances.items())

    def beats(self, points: float) -> float:
        return min(1.0, sum(p if n > points else p / 2 for n, p in self.samples if n >= points))


class Curve(Outlook):
    """A log-normal curve, moved and stretched to have a given mean, deviation and skewness."""

    def __init__(self, mean: float, deviation: float, skewness: float, most: float) -> None:
        root = ((skewness + math.hypot(skewness, 2)) / 2) ** (1 / 3)
        # With no skewness at all it would be the bell curve, which these formulas cannot reach.
        lean = root - 1 / root or 1e-4
        self.blur = max(deviation, 1.0)
        self._most = most
        self._scale = self.blur / lean
        self._edge = mean - self._scale
        self._width = width = math.copysign(math.sqrt(math.log1p(lean * lean)), lean)
        amounts = (
            (self._edge + self._scale * math.exp(width * (z - width / 2)), p) for z, p in _BELL
        )
        self.samples = [(max(0.0, min(amount, most)), p) for amount, p in amounts]

    def beats(self, points: float) -> float:
        if not 0 <= points <= self._most:
            return float(points < 0)
        if (stretch := (points - self._edge) / self._scale) <= 0:
            return float(self._scale > 0)
        return math.erfc((math.log(stretch) / self._width + self._width / 2) / math.sqrt(2)) / 2


FINISHED = Lumps({0: 1.0})
_last_turns: dict[tuple[Rules, int], Lumps] = {}


def outlook(rules: Rules, card: Card) -> Outlook:
    if not card.turns_left:
        return FINISHED
    place = place_of(rules, card)
    if card.turns_left > 1:
        return Curve(*moments(rules, place), _most_to_come(rules, card))
    if (rules, place) not in _last_turns:
        _last_turns[rules, place] = _last_turn(rules, card)
    return _last_turns[rules, place]


def _last_turn(rules: Rules, card: Card) -> Lumps:
    """Under best play for points. An extra turn brings this very card back."""
    outcomes = Turn(rules, card).outcomes((), ROLLS).items()
    extra_gain, repeats = next(((one.gain, p) for one, p in outcomes if one.extra_turn), (0, 0.0))
    chances: dict[int, float] = defaultdict(float)
    for extras in range(MOST_EXTRA_TURNS + 1 if repeats else 1):
        for score, chance in outcomes:
            if not score.extra_turn:
                chances[score.gain + extras * extra_gain] += chance * repeats**extras
    return Lumps(chances)


def _most_to_come(rules: Rules, card: Card) -> float:
    if math.isinf(extras := rules.most_in_extras(card)):
        return extras
    most = {box: most_points(rules, box) for box in rules.open_boxes(card)}
    upper = sum(most.get(box, 0) for box in UPPER)
    can_earn_bonus = card.upper < rules.bonus_at <= card.upper + upper
    return sum(most.values()) + rules.bonus * can_earn_bonus + extras
