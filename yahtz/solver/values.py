"""The shipped tables. Each has a cell for the start of any turn, in the order that `layout` gives.

NAME.f32             the mean of the points to come, as little-endian 32-bit floats
NAME.shape           two bytes: their standard deviation and their skewness, in steps
NAME-percentage.f32  the mean of what is to come, under best play for the percentage
"""

import mmap
import os
import struct
from functools import cache
from typing import Any

from yahtz.errors import YahtzError, cause
from yahtz.rules.base import Card, Rules
from yahtz.solver.layout import layout_of

POINTS, SHAPE, PERCENTAGE = ".f32", ".shape", "-percentage.f32"
CELLS = {POINTS: struct.Struct("<f"), SHAPE: struct.Struct("Bb"), PERCENTAGE: struct.Struct("<f")}
SPREAD_STEP, SKEW_STEP = 0.5, 0.125


def table_path(rules: Rules, kind: str = POINTS) -> str:
    return os.path.join(os.path.dirname(__file__), "tables", rules.name + kind)


def to_come(rules: Rules, card: Card, kind: str = POINTS) -> float:
    """Under best play, with bonuses not yet earned."""
    return float(_cell(rules, kind, place_of(rules, card))[0]) if card.turns_left else 0.0


def moments(rules: Rules, place: int) -> tuple[float, float, float]:
    """The mean, standard deviation and skewness of the points to come."""
    spread, skew = _cell(rules, SHAPE, place)
    return _cell(rules, POINTS, place)[0], spread * SPREAD_STEP, skew * SKEW_STEP


def place_of(rules: Rules, card: Card) -> int:
    """The same for all cards with the same prospects."""
    layout = layout_of(rules)
    return layout.row(card) * layout.columns + layout.column(card)


def _cell(rules: Rules, kind: str, place: int) -> tuple[Any, ...]:
    return CELLS[kind].unpack_from(_table(rules, kind), place * CELLS[kind].size)


@cache
def _table(rules: Rules, kind: str) -> mmap.mmap:
    path, layout = table_path(rules, kind), layout_of(rules)
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size == layout.rows * layout.columns * CELLS[kind].size:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        why = "it has the wrong size"
    except OSError as error:
        why = cause(error)
    raise YahtzError(f"Cannot use {path} ({why}). Installing yahtz again will mend it.")
