"""Solves a turn as `yahtz.solver.keeps` does, but with NumPy and for many states at once.

A state is one cell of a grid. Each array of values has a row for each roll or keep, and a column
for each state.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from yahtz.dice import FACES
from yahtz.solver.keeps import KEEP_INDEX, ONE_DIE_FEWER, ONE_DIE_MORE

Values = NDArray[np.floating]
Indexes = NDArray[np.intp]

# Solving so many states at a time keeps the work inside the processor's cache.
BATCH_SIZE = 400
# The chance of each distinct roll when all five dice are thrown.
_ROLL_CHANCES = (
    np.bincount([KEEP_INDEX[tuple(sorted(dice))] for dice in product(FACES, repeat=5)]) / 6**5
)
# For each size and face, the index of what every keep becomes when that face is added.
_ONE_DIE_MORE: list[Indexes] = [np.array(same_size).T.copy() for same_size in ONE_DIE_MORE]
# For each size and n, the index of every keep's nth smaller keep. Keeps that have no nth one come
# last in their list, so the array just stops short of them.
_ONE_DIE_FEWER: list[list[Indexes]] = [
    [np.array([fewer[nth] for fewer in same_size if len(fewer) > nth]) for nth in range(size)]
    for size, same_size in enumerate(ONE_DIE_FEWER)
]


def turn_values(final_values: Values) -> Values:
    """Return each state's mean under best play, given each roll's value if the turn ends on it."""
    batches = np.array_split(final_values, -(-final_values.shape[1] // BATCH_SIZE), axis=1)
    return np.concatenate([_solve_batch(batch) for batch in batches])


def certainty_equivalents(appetite: float, final_values: Values) -> Values:
    """Return `turn_values` for a player who seeks risk, or shuns it if `appetite` is negative.

    Such a player values x points as exp(appetite * x). Each result is the sure number of points
    that they would like just as well as playing the turn.
    """
    offset, sign = final_values[0].copy(), np.sign(appetite)
    utility = turn_values(sign * np.exp(appetite * (final_values - offset)))
    equivalents: Values = np.log(sign * utility) / appetite + offset
    return equivalents


def _solve_batch(final_values: Values) -> Values:
    # Subtracting an offset keeps the numbers small, and so their rounding errors too.
    offset = final_values[0].copy()
    rolls = final_values - offset
    for _reroll in range(2):
        rolls = _best_keep_of_each_roll(_mean_of_each_keep(rolls))
    mean: Values = _ROLL_CHANCES.astype(rolls.dtype) @ rolls + offset
    return mean


def _mean_of_each_keep(rolls: Values) -> list[Values]:
    """Return the keeps' values by size, each the mean of the six that one more die makes of it."""
    values = [rolls]
    for first, *others in reversed(_ONE_DIE_MORE):
        total = values[0].take(first, axis=0)
        for indexes in others:
            total += values[0].take(indexes, axis=0)
        total *= 1 / 6
        values.insert(0, total)
    return values


def _best_keep_of_each_roll(values: list[Values]) -> Values:
    """Return each roll's value, as that of the best keep within it. This overwrites `values`."""
    for smaller, own, same_size in zip(values, values[1:], _ONE_DIE_FEWER[1:], strict=False):
        for indexes in same_size:
            part = own[: len(indexes)]
            np.maximum(part, smaller.take(indexes, axis=0), out=part)
    return values[-1]
