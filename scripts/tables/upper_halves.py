"""The columns of a table, and where filling an upper box leads from each."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from yahtz.dice import FACES
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import UPPER, Box
from yahtz.solver.layout import Layout

# What a box can do for a state, as far as any rule that dictates a choice can tell.
FILLED, OPEN, EARNS_BONUS = range(3)
# By face, then by the number of matching dice.
POINTS = np.outer(FACES, range(6))
SUBTOTALS = 5 * sum(FACES) + 1


class UpperHalves:
    """Every upper half with a given number of boxes filled. None leads to another of them."""

    def __init__(self, layout: Layout, filled: int, worth: Callable[[Score], float]) -> None:
        self.filled = filled
        states = {
            layout.column(card): (boxes, card.upper)
            for boxes in combinations(UPPER, filled)
            for card in _cards(layout, boxes)
        }
        self.columns = np.array(list(states))
        leads_to = {
            boxes: np.zeros(SUBTOTALS, np.intp) for boxes in combinations(UPPER, filled + 1)
        }
        for boxes, columns in leads_to.items():
            for card in _cards(layout, boxes):
                columns[card.upper] = layout.column(card)
        bonuses = {
            subtotal: _bonuses(layout, subtotal) for subtotal in {n for _, n in states.values()}
        }
        # By box, number of matching dice and state. A filled box gains minus infinity.
        shape = (*POINTS.shape, len(states))
        self.next_column = np.zeros(shape, np.intp)
        self.gain = np.full(shape, -np.inf, np.float32)
        for state, (boxes, subtotal) in enumerate(states.values()):
            for place, box in enumerate(UPPER):
                if box not in boxes:
                    then = tuple(other for other in UPPER if other in (*boxes, box))
                    self.next_column[place, :, state] = leads_to[then][subtotal + POINTS[place]]
                    self.gain[place, :, state] = POINTS[place] + bonuses[subtotal][place]
        earning = self.gain > POINTS[:, :, None]
        self.status = np.select([self.gain < 0, earning], [FILLED, EARNS_BONUS], OPEN)
        for status, bonus in ((OPEN, 0), (EARNS_BONUS, layout.rules.bonus)):
            rows = zip(UPPER, POINTS.tolist(), strict=True)
            worths = np.array([[[worth(Score(box, n, bonus))] for n in row] for box, row in rows])
            np.copyto(self.gain, worths, where=self.status == status)


def _cards(layout: Layout, boxes: tuple[Box, ...]) -> list[Card]:
    """Only the subtotal matters, so the first box holds all of it."""
    empty = dict.fromkeys(boxes, 0)
    return [
        Card({**empty, **dict.fromkeys(boxes[:1], subtotal)}, turns_left=1)
        for subtotal in layout.subtotals(boxes)
    ]


def _bonuses(layout: Layout, subtotal: int) -> list[list[int]]:
    card = Card({UPPER[0]: subtotal}, turns_left=1)
    return [
        [layout.rules.score(card, box, points).bonus for points in row]
        for box, row in zip(UPPER, POINTS.tolist(), strict=True)
    ]
