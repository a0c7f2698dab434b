"""Reads the shipped grids, which hold what is still to come on any card as a turn starts.

RULES.f32             the mean of the points to come, as little-endian 32-bit floats
RULES.shape           two bytes: their standard deviation and their skewness, in steps
RULES-percentage.f32  the mean of what is to come, under best play for the percentage

`scripts/values` builds them, and `GridLayout` gives the order of their cells.
"""

import mmap
import os
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from yahtz.errors import YahtzError, cause
from yahtz.rules.base import Card, Rules
from yahtz.rules.boxes import FACE_OF, UPPER, Box

DATA_FOLDER = os.path.join(os.path.dirname(__file__), "data")
# The kinds of grid, each named by the ending of its file.
POINTS, SHAPE, PERCENTAGE = ".f32", ".shape", "-percentage.f32"
CELL_FORMATS = {
    POINTS: struct.Struct("<f"),
    SHAPE: struct.Struct("Bb"),
    PERCENTAGE: struct.Struct("<f"),
}
DEVIATION_STEP, SKEWNESS_STEP = 0.5, 0.125

BoxSet = frozenset[Box]
ALL_UPPER: BoxSet = frozenset(UPPER)


def expected_to_come(rules: Rules, card: Card, kind: str = POINTS) -> float:
    """Return the mean that best play still adds to a card, including bonuses not yet earned.

    It is in points, or with `kind=PERCENTAGE` in the units of `percentage_worth`.
    """
    return float(_read_cell(rules, kind, cell_index(rules, card))[0]) if card.turns_left else 0.0


def worth_of_bonus(rules: Rules, card: Card, kind: str = POINTS) -> float:
    """Return how much of `expected_to_come` is owed to the BONUS still being within reach."""
    if not card.turns_left:
        return 0.0
    layout = layout_of(rules)
    settled = layout.row(card) * layout.columns + layout.column_for(card.boxes, rules.bonus_at)
    return expected_to_come(rules, card, kind) - float(_read_cell(rules, kind, settled)[0])


def moments(rules: Rules, cell: int) -> tuple[float, float, float]:
    """Return the mean, standard deviation and skewness of the points to come, for a cell."""
    deviation, skewness = _read_cell(rules, SHAPE, cell)
    return _read_cell(rules, POINTS, cell)[0], deviation * DEVIATION_STEP, skewness * SKEWNESS_STEP


def cell_index(rules: Rules, card: Card) -> int:
    """Return the index of a card's cell. Cards whose remaining turns are alike share a cell."""
    layout = layout_of(rules)
    return layout.row(card) * layout.columns + layout.column(card)


def grid_path(rules: Rules, kind: str = POINTS) -> str:
    return os.path.join(DATA_FOLDER, rules.name + kind)


def _read_cell(rules: Rules, kind: str, cell: int) -> tuple[Any, ...]:
    cell_format = CELL_FORMATS[kind]
    return cell_format.unpack_from(_open_grid(rules, kind), cell * cell_format.size)


@cache
def _open_grid(rules: Rules, kind: str) -> mmap.mmap:
    """Map a grid into memory. Raise YahtzError if it is unreadable or has the wrong size."""
    path, layout = grid_path(rules, kind), layout_of(rules)
    expected_size = layout.rows * layout.columns * CELL_FORMATS[kind].size
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size == expected_size:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        why = "it has the wrong size"
    except OSError as error:
        why = cause(error)
    raise YahtzError(f"Cannot use {path} ({why}). Installing yahtz again will mend it.")


class GridLayout:
    """The row and column of each card in a rule set's grids.

    A row stands for the lower half of a card: its filled boxes and its `Rules.page`. A column
    stands for the upper half: its filled boxes and their subtotal. Subtotals that can no longer
    change the BONUS share one column, whether it is paid or out of reach. That column is solved
    even where no game can reach it, so that the worth of the BONUS can be told on any card.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._all_lower = frozenset(rules.lower)
        self._row_in_page = {filled: row for row, filled in enumerate(_subsets(rules.lower))}
        self.rows = rules.pages * len(self._row_in_page)
        self._subtotals = _reachable_subtotals(rules)
        self._shared_column: dict[BoxSet, int] = {}
        self._own_column: dict[BoxSet, dict[int, int]] = {}
        self.columns = 0
        for filled in _subsets(UPPER):
            undecided = enumerate(self._undecided_subtotals(filled), start=self.columns + 1)
            self._shared_column[filled] = self.columns
            self._own_column[filled] = {subtotal: column for column, subtotal in undecided}
            self.columns += 1 + len(self._own_column[filled])

    def subtotals(self, filled: Iterable[Box]) -> list[int]:
        """Return every subtotal that the upper boxes among these could add up to, in order."""
        return sorted(self._subtotals[ALL_UPPER.intersection(filled)])

    def row(self, card: Card) -> int:
        card = self.rules.as_solo_card(card)
        filled = self._all_lower.intersection(card.boxes)
        return self.rules.page(card) * len(self._row_in_page) + self._row_in_page[filled]

    def column(self, card: Card) -> int:
        return self.column_for(card.boxes, card.upper)

    def column_for(self, boxes: Iterable[Box], subtotal: int) -> int:
        """Return the column for these filled boxes and a subtotal, even one they cannot make."""
        filled = ALL_UPPER.intersection(boxes)
        return self._own_column[filled].get(subtotal, self._shared_column[filled])

    def _undecided_subtotals(self, filled: BoxSet) -> list[int]:
        """Return the subtotals that are short of the BONUS, but can still reach it."""
        most_to_come, bonus_at = max(self._subtotals[ALL_UPPER - filled]), self.rules.bonus_at
        return sorted(n for n in self._subtotals[filled] if bonus_at - most_to_come <= n < bonus_at)


@cache
def layout_of(rules: Rules) -> GridLayout:
    return GridLayout(rules)


def _subsets(boxes: Sequence[Box]) -> list[BoxSet]:
    """Return every subset, in the grids' order: none, the first, the second, both, and so on."""
    subsets: list[BoxSet] = [frozenset()]
    for box in boxes:
        subsets += [subset | {box} for subset in subsets]
    return subsets


def _reachable_subtotals(rules: Rules) -> dict[BoxSet, set[int]]:
    """Return, for each set of filled upper boxes, the subtotals that they can add up to."""
    reachable: dict[BoxSet, set[int]] = {frozenset(): {0}}
    for box in UPPER:
        amounts = _possible_points(rules, box)
        for filled, subtotals in list(reachable.items()):
            reachable[filled | {box}] = {n + amount for n in subtotals for amount in amounts}
    return reachable


def _possible_points(rules: Rules, box: Box) -> set[int]:
    """Return the points that an upper box can hold, by trying 0 to 5 dice of its face in it."""
    face = FACE_OF[box]
    only_box_open = Card({other: 0 for other in rules.boxes if other != box}, turns_left=1)
    rolls = ((face,) * count + (7 - face,) * (5 - count) for count in range(6))
    scores = (score for dice in rolls for score in rules.choices(only_box_open, dice))
    return {score.points for score in scores if score.box == box}
