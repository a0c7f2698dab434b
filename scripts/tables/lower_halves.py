"""The rows of a table, and what the rules let each roll do from one of them."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from yahtz.dice import Dice
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.solver.keeps import ROLLS
from yahtz.solver.layout import Layout

Menu = tuple[Score, ...]


def lower_halves(layout: Layout) -> Iterator[Card]:
    """A card for each row, with no upper box filled. Each comes after all that it leads to."""
    rules, seen = layout.rules, set()
    for filled in range(len(rules.lower), -1, -1):
        for boxes in combinations(rules.lower, filled):
            for turns_left in rules.possible_turns(boxes):
                for yahtzee in (0, 50):
                    card = Card({box: yahtzee * (box == YAHTZEE) for box in boxes}, turns_left)
                    if layout.row(card) not in seen:
                        seen.add(layout.row(card))
                        yield card


class DictatedRolls:
    """The rolls for which the rules narrow the choice: a joker, or any roll in `classic`.

    Of the upper half, such a rule looks only at the box of the roll's commonest face, so it is
    asked three times: with that box filled, open, and about to earn the BONUS.
    """

    def __init__(self, rules: Rules, card: Card) -> None:
        self.rows = [row for row, dice in enumerate(ROLLS) if rules.restricts_choice(card, dice)]
        rolls = [ROLLS[row] for row in self.rows]
        faces = [max(dice, key=dice.count) for dice in rolls]
        self.own_box = [face - 1 for face in faces]
        self.matching = [dice.count(face) for dice, face in zip(rolls, faces, strict=True)]
        asked = [_menus(rules, card, dice, face) for dice, face in zip(rolls, faces, strict=True)]
        self.menus = list(dict.fromkeys(menu for three in asked for menu in three))
        number = {menu: index for index, menu in enumerate(self.menus)}
        self.menu_by_status = np.array([[number[menu] for menu in three] for three in asked])
        self.repeating = [
            row for row, three in zip(self.rows, asked, strict=True) if three[0][0].extra_turn
        ]


def _menus(rules: Rules, card: Card, dice: Dice, face: int) -> list[Menu]:
    own, other = UPPER[face - 1], UPPER[face % 6]
    uppers: tuple[dict[Box, int], ...] = ({own: 0}, {}, {other: rules.bonus_at - 1})
    cards = (card._replace(boxes={**card.boxes, **upper}) for upper in uppers)
    return [tuple(rules.choices(one, dice)) for one in cards]
