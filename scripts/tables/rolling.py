"""The three rolls of a turn, for many states at once: a row to a roll, a column to a state."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from yahtz.dice import FACES
from yahtz.solver.keeps import GROWN, PLACE, SHRUNK

Values = NDArray[np.floating]
Places = NDArray[np.intp]

# So many states at a time keep the work inside the processor's cache.
BATCH = 400
_ODDS = np.bincount([PLACE[tuple(sorted(dice))] for dice in product(FACES, repeat=5)]) / 6**5
_GROWN: list[Places] = [np.array(level).T.copy() for level in GROWN]
# For each size, the first smaller handful of every keep, then the second of those with one, ...
_SHRUNK: list[list[Places]] = [
    [np.array([fewer[nth] for fewer in level if len(fewer) > nth]) for nth in range(size)]
    for size, level in enumerate(SHRUNK)
]


def turn_values(endings: Values) -> Values:
    """The mean of a turn's best play, given what each roll is worth if the turn ends on it."""
    batches = np.array_split(endings, -(-endings.shape[1] // BATCH), axis=1)
    return np.concatenate([_turn(batch) for batch in batches])


def sure_equivalents(taste: float, endings: Values) -> Values:
    """The same, for a player who values x points as exp(taste * x), and so seeks or shuns risk."""
    offset, sign = endings[0].copy(), np.sign(taste)
    utility = turn_values(sign * np.exp(taste * (endings - offset)))
    equivalents: Values = np.log(sign * utility) / taste + offset
    return equivalents


def _turn(endings: Values) -> Values:
    # Small numbers round less.
    offset = endings[0].copy()
    rolls = endings - offset
    for _reroll in range(2):
        rolls = _best_keeps(_means(rolls))
    mean: Values = _ODDS.astype(rolls.dtype) @ rolls + offset
    return mean


def _means(rolls: Values) -> list[Values]:
    values = [rolls]
    for first, *others in reversed(_GROWN):
        total = values[0].take(first, axis=0)
        for places in others:
            total += values[0].take(places, axis=0)
        total *= 1 / 6
        values.insert(0, total)
    return values


def _best_keeps(values: list[Values]) -> Values:
    """Overwrites `values`."""
    for smaller, own, level in zip(values, values[1:], _SHRUNK[1:], strict=False):
        for places in level:
            part = own[: len(places)]
            np.maximum(part, smaller.take(places, axis=0), out=part)
    return values[-1]
