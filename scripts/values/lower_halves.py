"""Lists the lower halves of a card, which are a grid's rows, and the rolls restricted in each."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from yahtz.dice import Dice
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.solver.keeps import DISTINCT_ROLLS
from yahtz.solver.values import GridLayout

# The scores that the rules allow for one roll.
Choices = tuple[Score, ...]


def lower_halves(layout: GridLayout) -> Iterator[Card]:
    """Yield a card for each row, with no upper box filled. Each follows all that it leads to."""
    rules, seen = layout.rules, set()
    for filled in range(len(rules.lower), -1, -1):
        for boxes in combinations(rules.lower, filled):
            for turns_left in rules.possible_turns(boxes):
                for yahtzee in (0, 50):
                    card = Card({box: yahtzee * (box == YAHTZEE) for box in boxes}, turns_left)
                    if layout.row(card) not in seen:
                        seen.add(layout.row(card))
                        yield card


class RestrictedRolls:
    """The rolls for which the rules narrow the choice of box: a joker, or any roll in `classic`.

    Of the upper half, such a rule looks only at the box of the roll's commonest face. So the rules
    are asked once for each status of that box: filled, open, and about to earn the BONUS.
    """

    def __init__(self, rules: Rules, card: Card) -> None:
        # Their indexes in DISTINCT_ROLLS. The next lists have an item for each of these rolls.
        self.rows = [
            row for row, dice in enumerate(DISTINCT_ROLLS) if rules.restricts_choice(card, dice)
        ]
        rolls = [DISTINCT_ROLLS[row] for row in self.rows]
        faces = [max(dice, key=dice.count) for dice in rolls]
        self.upper_box = [face - 1 for face in faces]
        self.matching_dice = [dice.count(face) for dice, face in zip(rolls, faces, strict=True)]
        by_roll = [
            _choices_by_status(rules, card, dice, face)
            for dice, face in zip(rolls, faces, strict=True)
        ]
        # Each different list of choices once, and its index by roll and by status.
        self.choice_lists = list(
            dict.fromkeys(choices for by_status in by_roll for choices in by_status)
        )
        index_of = {choices: index for index, choices in enumerate(self.choice_lists)}
        self.list_by_status = np.array(
            [[index_of[choices] for choices in by_status] for by_status in by_roll]
        )
        # The indexes in DISTINCT_ROLLS of those that earn an extra turn.
        self.extra_turn_rows = [
            row
            for row, by_status in zip(self.rows, by_roll, strict=True)
            if by_status[0][0].extra_turn
        ]


def _choices_by_status(rules: Rules, card: Card, dice: Dice, face: int) -> list[Choices]:
    """Return a roll's choices if the box for `face` is filled, open, or would earn the BONUS."""
    own, other = UPPER[face - 1], UPPER[face % 6]
    uppers: tuple[dict[Box, int], ...] = ({own: 0}, {}, {other: rules.bonus_at - 1})
    cards = (card._replace(boxes={**card.boxes, **upper}) for upper in uppers)
    return [tuple(rules.choices(one, dice)) for one in cards]
