"""The three rolls of a turn, for any measure of how it ends."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from yahtz.dice import Dice
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import Box
from yahtz.solver.keeps import GROWN, KEEPS, PLACE, ROLLS, SHRUNK

# Something for each handful of dice, by its size and place.
ByKeep = list[Sequence[Any]]


class Endings:
    """Every score that a turn can end in, and which of them each roll allows."""

    def __init__(self, rules: Rules, card: Card) -> None:
        self.numbers: dict[Score, int] = {}
        # A column offers each roll one score, so a roll's choices lie across the columns.
        columns = [[0] * len(ROLLS)] if rules.automatic else self._free_columns(rules, card)
        for place, dice in enumerate(ROLLS):
            if rules.restricts_choice(card, dice):
                allowed = rules.choices(card, dice)
                for nth, column in enumerate(columns):
                    column[place] = self._number(allowed[nth % len(allowed)])
        self.scores = list(self.numbers)
        self._columns = [itemgetter(*column) for column in columns]

    def best(self, worths: Sequence[Any]) -> Sequence[Any]:
        """For each roll, given what each of `scores` is worth."""
        offers = [column(worths) for column in self._columns]
        return list(map(max, *offers)) if len(offers) > 1 else list(offers[0])

    def _free_columns(self, rules: Rules, card: Card) -> list[list[int]]:
        columns = []
        for box in rules.open_boxes(card):
            points = points_of_rolls(rules, box)
            number = {n: self._number(rules.score(card, box, n)) for n in set(points)}
            columns.append([number[n] for n in points])
        return columns

    def _number(self, score: Score) -> int:
        return self.numbers.setdefault(score, len(self.numbers))


class Solution:
    """What every handful is worth under the best play for one measure."""

    def __init__(self, endings: Endings, worths: Sequence[float]) -> None:
        self.worths = worths
        self._endings = endings
        self._keeps: list[ByKeep] = []

    def keeps(self, rolls_left: int) -> ByKeep:
        while len(self._keeps) < rolls_left:
            last = self._keeps[-1] if self._keeps else None
            self._keeps.append(
                _means(best_keeps(last) if last else self._endings.best(self.worths))
            )
        return self._keeps[rolls_left - 1]

    def before_rolling(self) -> float:
        return float(self.keeps(3)[0][0])


@cache
def points_of_rolls(rules: Rules, box: Box) -> list[int]:
    return [rules.points(box, dice) for dice in ROLLS]


@cache
def most_points(rules: Rules, box: Box) -> int:
    return max(points_of_rolls(rules, box))


def best_keeps(values: ByKeep) -> Sequence[Any]:
    """A roll is worth the best handful that can be kept from it."""
    best = values[0]
    for own, level in zip(values[1:], SHRUNK[1:], strict=True):
        smaller, best = best, list(own)
        for place, fewer in enumerate(level):
            # Several times as fast as `max`, in the loop where a turn's time goes.
            for other in fewer:
                if smaller[other] > best[place]:
                    best[place] = smaller[other]
    return best


def chances_of_rolls(held: Sequence[tuple[Dice, float]]) -> list[float]:
    """Given the chance of holding each handful, when all the other dice are thrown."""
    chances = [[0.0] * len(level) for level in KEEPS]
    for keep, chance in held:
        chances[len(keep)][PLACE[keep]] += chance
    for smaller, larger, level in zip(chances, chances[1:], GROWN, strict=False):
        for chance, places in zip(smaller, level, strict=True):
            for place in places if chance else ():
                larger[place] += chance / 6
    return chances[-1]


def _means(rolls: Sequence[float]) -> ByKeep:
    """A handful is worth the mean of the six that one more die makes of it."""
    values = [rolls]
    for level in reversed(GROWN):
        v = values[0]
        values.insert(
            0, [(v[a] + v[b] + v[c] + v[d] + v[e] + v[f]) / 6 for a, b, c, d, e, f in level]
        )
    return values
