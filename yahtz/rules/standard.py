"""The board game, with the forced joker."""

from yahtz.dice import Dice
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import (
    CHANCE,
    FACE_OF,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    THREE_OF_A_KIND,
    UPPER,
    YAHTZEE,
    Box,
    fits,
    matching,
)

FIXED_POINTS = {FULL_HOUSE: 25, SMALL_STRAIGHT: 30, LARGE_STRAIGHT: 40, YAHTZEE: 50}
YAHTZEE_BONUS = 100


class Standard(Rules):
    name = "standard"
    lower = (
        THREE_OF_A_KIND,
        FOUR_OF_A_KIND,
        FULL_HOUSE,
        SMALL_STRAIGHT,
        LARGE_STRAIGHT,
        YAHTZEE,
        CHANCE,
    )
    bonus = 35

    def points(self, box: Box, dice: Dice) -> int:
        return _full_value(box, dice) if fits(box, dice) else 0

    def dictates(self, card: Card, dice: Dice) -> bool:
        """Whether the dice are a joker."""
        return YAHTZEE in card.boxes and fits(YAHTZEE, dice)

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        if not self.dictates(card, dice):
            return super().choices(card, dice)
        open_boxes = self.open_boxes(card)
        own = [box for box in open_boxes if FACE_OF.get(box) == dice[0]]
        lower = [box for box in open_boxes if box not in UPPER]
        extra = YAHTZEE_BONUS if card.boxes[YAHTZEE] else 0
        return [
            self.score(card, box, _full_value(box, dice))._replace(yahtzee_bonus=extra)
            for box in own or lower or open_boxes
        ]


def _full_value(box: Box, dice: Dice) -> int:
    if box in UPPER:
        return matching(box, dice) * FACE_OF[box]
    return FIXED_POINTS.get(box) or sum(dice)


STANDARD = Standard()
