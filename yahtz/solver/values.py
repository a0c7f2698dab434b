"""The shipped tables: the mean of the points still to come, at the start of any turn.

A table is little-endian 32-bit floats, row by row, in the order that `layout` gives.
"""

import mmap
import os
import struct
from functools import cache

from yahtz.errors import YahtzError, cause
from yahtz.rules.base import Card, Rules
from yahtz.solver.layout import layout_of

VALUE = struct.Struct("<f")


def table_path(rules: Rules) -> str:
    return os.path.join(os.path.dirname(__file__), "tables", f"{rules.name}.f32")


def to_come(rules: Rules, card: Card) -> float:
    """Under best play, with bonuses not yet earned."""
    if not card.turns_left:
        return 0.0
    layout = layout_of(rules)
    place = layout.row(card) * layout.columns + layout.column(card)
    value: float = VALUE.unpack_from(_table(rules), place * VALUE.size)[0]
    return value


@cache
def _table(rules: Rules) -> mmap.mmap:
    path, layout = table_path(rules), layout_of(rules)
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size == layout.rows * layout.columns * VALUE.size:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        why = "it has the wrong size"
    except OSError as error:
        why = cause(error)
    raise YahtzError(f"Cannot use {path} ({why}). Installing yahtz again will mend it.")
