"""The card of the 1994 picture game."""

from yahtz.dice import Dice
from yahtz.rules.base import Rules
from yahtz.rules.boxes import (
    CHANCES,
    FACE_OF,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    STRAIGHT,
    THREE_OF_A_KIND,
    UPPER,
    YAHT,
    Box,
    fits,
    matching,
)

FIXED_POINTS = {THREE_OF_A_KIND: 20, FOUR_OF_A_KIND: 35, YAHT: 60, FULL_HOUSE: 30, STRAIGHT: 45}


class Reveal(Rules):
    name = "reveal"
    lower = (THREE_OF_A_KIND, FOUR_OF_A_KIND, YAHT, FULL_HOUSE, STRAIGHT, *CHANCES)
    bonus = 40

    def points(self, box: Box, dice: Dice) -> int:
        if box in UPPER:
            return matching(box, dice) * FACE_OF[box]
        made = fits(box, dice) or (box == FULL_HOUSE and fits(YAHT, dice))
        return FIXED_POINTS.get(box, sum(dice)) if made else 0


REVEAL = Reveal()
