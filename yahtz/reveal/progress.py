"""The level and the percentage, and how a card moves them."""

from collections.abc import Iterable
from typing import NamedTuple

from yahtz.game import Step
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF

TOP_LEVEL = 10
# A final total moves the percentage by so much for each point outside this stretch.
LOSES_UNDER, GAINS_OVER, PER_POINT = 180, 220, 0.4
# Amounts are in tenths of a percent, which keeps the halves exact.
TENTHS_BY_MATCHES = (-100, -50, 0, 0, 50, 100)
TENTHS_IF_MADE = {
    "three-of-a-kind": 25,
    "four-of-a-kind": 40,
    "yaht": 100,
    "full-house": 25,
    "straight": 50,
}


class Standing(NamedTuple):
    level: int = 1
    percent: int = 0


class Change(NamedTuple):
    before: Standing
    amount: int

    @property
    def reached(self) -> int:
        return max(-100, min(100, self.before.percent + self.amount))

    @property
    def after(self) -> Standing:
        level = self.before.level
        if self.reached == 100 and level < TOP_LEVEL:
            return Standing(level + 1)
        if self.reached == -100 and level > 1:
            return Standing(level - 1)
        return Standing(level, self.reached)

    @property
    def clears_picture(self) -> bool:
        return abs(self.reached) == 100 and self.after != self.before

    @property
    def wins(self) -> bool:
        return self.after == Standing(TOP_LEVEL, 100)


def box_tenths(score: Score) -> int:
    """What a box does to the percentage, before dividing by the level."""
    if score.box in FACE_OF:
        return TENTHS_BY_MATCHES[score.points // FACE_OF[score.box]]
    if score.box in TENTHS_IF_MADE:
        return TENTHS_IF_MADE[score.box] if score.points else 0
    return 20 * _outside(score.points, 16, 25)


def total_tenths(total: int) -> int:
    return round(10 * PER_POINT) * _outside(total, LOSES_UNDER, GAINS_OVER)


def percentage_worth(score: Score) -> float:
    """A box's own percentage, and what its points add to that of a high final total."""
    return box_tenths(score) / 10 + PER_POINT * score.gain


def box_change(standing: Standing, score: Score) -> Change:
    return _divided(standing, box_tenths(score))


def total_change(standing: Standing, total: int) -> Change:
    return _divided(standing, total_tenths(total))


def changes(standing: Standing, steps: Iterable[Step]) -> list[Change]:
    """One for each box filled, and one more for the final total."""
    found = []
    for step in steps:
        if step.score is not None:
            found.append(box_change(standing, step.score))
            if step.after.over:
                found.append(total_change(found[-1].after, step.after.card.total))
            standing = found[-1].after
    return found


def _outside(points: int, low: int, high: int) -> int:
    """Points over `high`, or minus the points under `low`."""
    return points - max(low, min(high, points))


def _divided(standing: Standing, tenths: int) -> Change:
    """Halves go away from zero, which `round` does not do."""
    size = (abs(tenths) + 5 * standing.level) // (10 * standing.level)
    return Change(standing, size if tenths > 0 else -size)
