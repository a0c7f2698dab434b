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
    has_run,
    is_full_house,
    matching,
    most_alike,
)


class Reveal(Rules):
    name = "reveal"
    lower = (THREE_OF_A_KIND, FOUR_OF_A_KIND, YAHT, FULL_HOUSE, STRAIGHT, *CHANCES)
    bonus = 40

    def points(self, box: Box, dice: Dice) -> int:
        if box in UPPER:
            return matching(box, dice) * FACE_OF[box]
        if box == THREE_OF_A_KIND:
            return 20 if most_alike(dice) >= 3 else 0
        if box == FOUR_OF_A_KIND:
            return 35 if most_alike(dice) >= 4 else 0
        if box == YAHT:
            return 60 if most_alike(dice) == 5 else 0
        if box == FULL_HOUSE:
            return 30 if is_full_house(dice) or most_alike(dice) == 5 else 0
        if box == STRAIGHT:
            return 45 if has_run(dice, 5) else 0
        return sum(dice)


REVEAL = Reveal()
