"""The 1996 game, in which the scorer picks the box."""

from yahtz.dice import Dice
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import (
    FACE_OF,
    FOUR_OF_A_KIND,
    FREE_TURN,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    THREE_OF_A_KIND,
    UPPER,
    YAHTZEE,
    Box,
    fits,
    matching,
    most_alike,
)

FIXED_POINTS = {FULL_HOUSE: 25, SMALL_STRAIGHT: 35, LARGE_STRAIGHT: 45, YAHTZEE: 50}
LATER_YAHTZEE = 100


class Classic(Rules):
    name = "classic"
    lower = (
        THREE_OF_A_KIND,
        FOUR_OF_A_KIND,
        FULL_HOUSE,
        SMALL_STRAIGHT,
        LARGE_STRAIGHT,
        YAHTZEE,
        FREE_TURN,
    )
    bonus = 35
    automatic = True

    def __init__(self) -> None:
        self._satisfied: dict[Dice, dict[Box, int]] = {}

    def points(self, box: Box, dice: Dice) -> int:
        if box in UPPER:
            count = matching(box, dice)
            return count * FACE_OF[box] if count >= 3 else 0
        return FIXED_POINTS.get(box, sum(dice)) if fits(box, dice) else 0

    def satisfied(self, dice: Dice) -> dict[Box, int]:
        """The boxes that compete for these dice, filled or not, with the winner of a tie first."""
        if dice not in self._satisfied:
            rivals = (box for box in reversed(self.boxes) if box != FREE_TURN)
            self._satisfied[dice] = {
                box: points
                for box in ([YAHTZEE] if most_alike(dice) == 5 else rivals)
                if (points := self.points(box, dice))
            }
        return self._satisfied[dice]

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        return [self.pick(card, dice)]

    def pick(self, card: Card, dice: Dice) -> Score:
        """The automatic scorer."""
        satisfied = self.satisfied(dice)
        if YAHTZEE in satisfied and YAHTZEE in card.boxes:
            return Score(YAHTZEE, LATER_YAHTZEE, extra_turn=True)
        scores = [self.score(card, box, n) for box, n in satisfied.items() if box not in card.boxes]
        if scores:
            return max(scores, key=lambda score: score.gain)
        if FREE_TURN not in card.boxes:
            return Score(FREE_TURN, self.points(FREE_TURN, dice))
        return Score(None, 0)


CLASSIC = Classic()
