"""Lists the upper halves of a card, which are a grid's columns, and where each box leads."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from yahtz.dice import FACES
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import UPPER
from yahtz.solver.values import GridLayout

# The status of an upper box. A rule that restricts the choice of box needs to know no more.
FILLED, OPEN, EARNS_BONUS = range(3)
# The points in an upper box, by face and then by the number of matching dice.
UPPER_POINTS = np.outer(FACES, range(6))
SUBTOTAL_COUNT = 5 * sum(FACES) + 1


class UpperHalves:
    """Every upper half with a given number of boxes filled.

    None leads to another of them, so they can be solved together. `columns` are their columns in
    the grid. `next_column`, `gain` and `status` say what filling an upper box does, and are
    indexed by box, number of matching dice and state.
    """

    def __init__(
        self, layout: GridLayout, filled: int, score_value: Callable[[Score], float]
    ) -> None:
        self.filled = filled
        states = {
            layout.column_for(boxes, subtotal): (boxes, subtotal)
            for boxes in combinations(UPPER, filled)
            for subtotal in (layout.rules.bonus_at, *layout.subtotals(boxes))
        }
        self.columns = np.array(list(states))
        # The columns of the upper halves with one more box filled, by boxes and subtotal.
        leads_to = {
            boxes: np.array([layout.column_for(boxes, n) for n in range(SUBTOTAL_COUNT)])
            for boxes in combinations(UPPER, filled + 1)
        }
        bonuses = {
            subtotal: _bonuses(layout, subtotal) for subtotal in {n for _, n in states.values()}
        }
        # A filled box gains minus infinity, so that it is never the best choice.
        shape = (*UPPER_POINTS.shape, len(states))
        self.next_column = np.zeros(shape, np.intp)
        self.gain = np.full(shape, -np.inf, np.float32)
        for state, (boxes, subtotal) in enumerate(states.values()):
            for box_index, box in enumerate(UPPER):
                if box not in boxes:
                    next_boxes = tuple(other for other in UPPER if other in (*boxes, box))
                    self.next_column[box_index, :, state] = leads_to[next_boxes][
                        subtotal + UPPER_POINTS[box_index]
                    ]
                    self.gain[box_index, :, state] = (
                        UPPER_POINTS[box_index] + bonuses[subtotal][box_index]
                    )
        earns_bonus = self.gain > UPPER_POINTS[:, :, None]
        self.status = np.select([self.gain < 0, earns_bonus], [FILLED, EARNS_BONUS], OPEN)
        # So far `gain` is in points. Convert it to the measure that this grid is for.
        for status, bonus in ((OPEN, 0), (EARNS_BONUS, layout.rules.bonus)):
            rows = zip(UPPER, UPPER_POINTS.tolist(), strict=True)
            values = np.array(
                [[[score_value(Score(box, n, bonus))] for n in row] for box, row in rows]
            )
            np.copyto(self.gain, values, where=self.status == status)


def _bonuses(layout: GridLayout, subtotal: int) -> list[list[int]]:
    """Return the BONUS earned from this subtotal, by box and number of matching dice."""
    card = Card({UPPER[0]: subtotal}, turns_left=1)
    return [
        [layout.rules.score(card, box, points).bonus for points in row]
        for box, row in zip(UPPER, UPPER_POINTS.tolist(), strict=True)
    ]
