"""Works out which dice are best to keep, given the value of each way to end the turn.

A "keep" is the sorted faces of the dice that are not rerolled; there are 462, of 0 to 5 dice.
A "roll" is a keep of all five. Two rules solve a turn, working backward from its end: a keep's
value is the mean over one more die, and a roll's value is that of the best keep within it.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from operator import itemgetter
from typing import Any

from yahtz.dice import FACES, Dice
from yahtz.game import ROLLS_PER_TURN
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import Box
from yahtz.signals import act_on_signals

# KEEPS[size] lists the keeps of that many dice. Those with the most different faces come first,
# so that the grid builder can work on whole slices.
KEEPS: list[list[Dice]] = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(6)
]
DISTINCT_ROLLS = KEEPS[5]
# Each keep's index in the list for its size.
KEEP_INDEX = {keep: index for same_size in KEEPS for index, keep in enumerate(same_size)}

# One item for each keep, indexed like KEEPS: [size][index].
PerKeep = list[Sequence[Any]]


def _neighbouring_keeps() -> tuple[list[list[list[int]]], list[list[list[int]]]]:
    """Return, for each keep, the indexes of the keeps with one die more, and with one fewer."""
    one_more = [
        [[KEEP_INDEX[tuple(sorted((*keep, face)))] for face in FACES] for keep in same_size]
        for same_size in KEEPS[:5]
    ]
    one_fewer: list[list[list[int]]] = [[[] for _keep in same_size] for same_size in KEEPS]
    for size, same_size in enumerate(one_more):
        for index, larger_keeps in enumerate(same_size):
            for larger in larger_keeps:
                one_fewer[size + 1][larger].append(index)
    return one_more, one_fewer


ONE_DIE_MORE, ONE_DIE_FEWER = _neighbouring_keeps()


class PossibleScores:
    """Every score that a turn on this card can end in, and which of them each roll allows."""

    def __init__(self, rules: Rules, card: Card) -> None:
        self.index_of: dict[Score, int] = {}
        # Picture a grid of score indexes, with a row for each roll that lists its choices. It is
        # stored by column, so that one `itemgetter` call can look up a value for every roll.
        if rules.automatic:
            columns = [[0] * len(DISTINCT_ROLLS)]
        else:
            columns = self._open_box_columns(rules, card)
        for row, dice in enumerate(DISTINCT_ROLLS):
            if rules.restricts_choice(card, dice):
                allowed = rules.choices(card, dice)
                # A roll with fewer choices than there are columns repeats them.
                for nth, column in enumerate(columns):
                    column[row] = self._add(allowed[nth % len(allowed)])
        self.scores = list(self.index_of)
        self.columns = columns
        self._getters = [itemgetter(*column) for column in columns]

    def best_for_each_roll(self, score_values: Sequence[Any]) -> Sequence[Any]:
        """Return the highest value that each roll allows, given a value for each of `scores`."""
        columns = [getter(score_values) for getter in self._getters]
        return list(map(max, *columns)) if len(columns) > 1 else list(columns[0])

    def _open_box_columns(self, rules: Rules, card: Card) -> list[list[int]]:
        """Return, for each open box, the index of the score that each roll makes in it."""
        columns = []
        for box in rules.open_boxes(card):
            points = points_of_rolls(rules, box)
            index_for = {n: self._add(rules.score(card, box, n)) for n in set(points)}
            columns.append([index_for[n] for n in points])
        return columns

    def _add(self, score: Score) -> int:
        """Add the score if it is new, and return its index."""
        return self.index_of.setdefault(score, len(self.index_of))


class TurnValues:
    """The value of every keep in a turn under best play, given the value of each score."""

    def __init__(self, possible: PossibleScores, score_values: Sequence[float]) -> None:
        # An endgame or a review solves many turns, and Ctrl-C must not wait for them all.
        act_on_signals()
        self.score_values = score_values
        self._possible = possible
        # With one roll left, then with two, and so on as far as has been asked for.
        self._keep_values: list[PerKeep] = []

    def keep_values(self, rolls_left: int) -> PerKeep:
        """Return the mean value of each keep, when so many rolls (at least one) are left."""
        while len(self._keep_values) < rolls_left:
            if self._keep_values:
                roll_values = best_keep_of_each_roll(self._keep_values[-1])
            else:
                roll_values = self._possible.best_for_each_roll(self.score_values)
            self._keep_values.append(mean_of_each_keep(roll_values))
        return self._keep_values[rolls_left - 1]

    def before_rolling(self) -> float:
        """Return the value of the whole turn, which is that of keeping no dice at its start."""
        return float(self.keep_values(ROLLS_PER_TURN)[0][0])


@cache
def points_of_rolls(rules: Rules, box: Box) -> list[int]:
    """Return what each of `DISTINCT_ROLLS` scores in this box."""
    return [rules.points(box, dice) for dice in DISTINCT_ROLLS]


@cache
def points_range(rules: Rules, box: Box) -> tuple[int, int]:
    """Return the least and the most that any roll scores in this box."""
    return min(points_of_rolls(rules, box)), max(points_of_rolls(rules, box))


def best_keep_of_each_roll(keep_values: PerKeep) -> Sequence[Any]:
    """Return, for each roll, the highest value among the keeps that can be taken from it."""
    best = list(keep_values[0])
    for values, same_size in zip(keep_values[1:], ONE_DIE_FEWER[1:], strict=True):
        best_of_smaller, best = best, []
        for value, smaller_keeps in zip(values, same_size, strict=True):
            highest = value
            # This is several times as fast as `max`, and most of the solver's time goes here.
            for smaller in smaller_keeps:
                if best_of_smaller[smaller] > highest:
                    highest = best_of_smaller[smaller]
            best.append(highest)
    return best


def chances_of_rolls(keep_chances: Sequence[tuple[Dice, float]]) -> list[float]:
    """Return the chance of each roll after a throw, given the chance of each keep before it."""
    chances = [[0.0] * len(same_size) for same_size in KEEPS]
    for keep, chance in keep_chances:
        chances[len(keep)][KEEP_INDEX[keep]] += chance
    for smaller, larger, same_size in zip(chances, chances[1:], ONE_DIE_MORE, strict=False):
        for chance, larger_keeps in zip(smaller, same_size, strict=True):
            if chance:
                for index in larger_keeps:
                    larger[index] += chance / 6
    return chances[-1]


def mean_of_each_keep(roll_values: Sequence[float]) -> PerKeep:
    """Return each keep's value, as the mean of the six keeps that one more die makes of it."""
    values = [roll_values]
    for same_size in reversed(ONE_DIE_MORE):
        v = values[0]
        means = [(v[a] + v[b] + v[c] + v[d] + v[e] + v[f]) / 6 for a, b, c, d, e, f in same_size]
        values.insert(0, means)
    return values
