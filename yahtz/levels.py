"""The picture game's level and percentage, and how scores change them."""

from collections.abc import Iterable
from typing import NamedTuple

from yahtz.game import Step
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF

TOP_LEVEL = 10
# A final total moves the percentage by PER_POINT for each point that it lies outside this range.
LOSES_UNDER, GAINS_OVER, PER_POINT = 180, 220, 0.4
# Amounts are in tenths of a percent, which keeps the halves exact.
# For an upper box, by the number of matching dice:
TENTHS_BY_MATCHES = (-100, -50, 0, 0, 50, 100)
# For a lower box, if the dice show its pattern:
TENTHS_IF_MADE = {
    "three-of-a-kind": 25,
    "four-of-a-kind": 40,
    "yaht": 100,
    "full-house": 25,
    "straight": 50,
}


class Standing(NamedTuple):
    """A player's level, and the percentage within it, from -100 to 100."""

    level: int = 1
    percent: int = 0


class Change(NamedTuple):
    """A gain or loss of `amount` percent, applied to the standing `before`."""

    before: Standing
    amount: int

    @property
    def reached(self) -> int:
        """The new percentage, limited to -100 to 100, before any change of level."""
        return max(-100, min(100, self.before.percent + self.amount))

    @property
    def after(self) -> Standing:
        """The new standing. 100% goes up a level and -100% goes down, if there is such a level."""
        level = self.before.level
        if self.reached == 100 and level < TOP_LEVEL:
            return Standing(level + 1)
        if self.reached == -100 and level > 1:
            return Standing(level - 1)
        return Standing(level, self.reached)

    @property
    def clears_picture(self) -> bool:
        """Whether this change has just made a picture fully clear, at 100% or -100%."""
        return abs(self.reached) == 100 and self.after != self.before

    @property
    def wins(self) -> bool:
        """Whether the new standing is 100% at the top level."""
        return self.after == Standing(TOP_LEVEL, 100)


def box_tenths(score: Score) -> int:
    """Return the tenths of a percent that a filled box earns, before dividing by the level."""
    if score.box in FACE_OF:
        return TENTHS_BY_MATCHES[score.points // FACE_OF[score.box]]
    if score.box in TENTHS_IF_MADE:
        return TENTHS_IF_MADE[score.box] if score.points else 0
    # Only the two CHANCE boxes are left.
    return 20 * _distance_outside(score.points, 16, 25)


def total_tenths(total: int) -> int:
    """Return the tenths of a percent that a final total earns, before dividing by the level."""
    return round(10 * PER_POINT) * _distance_outside(total, LOSES_UNDER, GAINS_OVER)


def percentage_worth(score: Score) -> float:
    """Return the percentage that a score is worth in all, before dividing by the level.

    That is the box's own, plus what its points add through a final total above `GAINS_OVER`.
    """
    return box_tenths(score) / 10 + PER_POINT * score.gain


def box_change(standing: Standing, score: Score) -> Change:
    """Return the change in standing for filling a box."""
    return _change_at_level(standing, box_tenths(score))


def total_change(standing: Standing, total: int) -> Change:
    """Return the change in standing for a game's final total."""
    return _change_at_level(standing, total_tenths(total))


def changes(standing: Standing, steps: Iterable[Step]) -> list[Change]:
    """Return the changes in standing over a game: one for each box, and one for the final total."""
    found = []
    for step in steps:
        if step.score is not None:
            found.append(box_change(standing, step.score))
            if step.after.over:
                found.append(total_change(found[-1].after, step.after.card.total))
            standing = found[-1].after
    return found


def _distance_outside(points: int, low: int, high: int) -> int:
    """Return how far the points are over `high` (positive) or under `low` (negative), or 0."""
    return points - max(low, min(high, points))


def _change_at_level(standing: Standing, tenths: int) -> Change:
    """Return the change for these tenths, divided by the level and rounded to a whole percent.

    Halves are rounded away from zero, which `round` does not do.
    """
    size = (abs(tenths) + 5 * standing.level) // (10 * standing.level)
    return Change(standing, size if tenths > 0 else -size)
