"""Where a card's value lies in its rule set's table.

A row stands for the lower half of a card and a column for the upper half. Subtotals that can no
longer change the BONUS share one column, whether it is paid or out of reach.
"""

from functools import cache
from itertools import accumulate

from yahtz.rules.base import BONUS_AT, TURNS, Card, Rules
from yahtz.rules.boxes import FACE_OF, UPPER, YAHTZEE, Box
from yahtz.rules.standard import STANDARD

# A set of boxes is a number with a bit for each, and so is a set of subtotals.
UPPER_SETS = 1 << len(UPPER)
LOWER_SETS = 1 << (TURNS - len(UPPER))


class Layout:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bits = {box: 1 << place for place, box in enumerate(rules.boxes)}
        self._reachable = [1]
        for box in UPPER:
            points = _possible_points(rules, box)
            self._reachable += [_shifted(subtotals, points) for subtotals in self._reachable]
        self._undecided = list(map(self._find_undecided, range(UPPER_SETS)))
        self._starts = [0, *accumulate(bits.bit_count() + 1 for bits in self._undecided)]
        self.columns = self._starts[-1]
        self.rows = LOWER_SETS * (TURNS if rules.automatic else 2 if rules is STANDARD else 1)

    def subtotals(self, card: Card) -> list[int]:
        """Every subtotal that this card's upper boxes could add up to."""
        bits = self._reachable[self._filled(card) % UPPER_SETS]
        return [subtotal for subtotal in range(bits.bit_length()) if bits >> subtotal & 1]

    def row(self, card: Card) -> int:
        if self.rules.automatic:
            page = TURNS - len(card.boxes) - card.turns_left  # The turns that found no score.
        else:
            page = self.rules is STANDARD and bool(card.boxes.get(YAHTZEE))
        return page * LOWER_SETS + self._filled(card) // UPPER_SETS

    def column(self, card: Card) -> int:
        filled, subtotal = self._filled(card) % UPPER_SETS, 1 << card.upper
        undecided = self._undecided[filled]
        if not undecided & subtotal:
            return self._starts[filled]
        return self._starts[filled] + 1 + (undecided & subtotal - 1).bit_count()

    def _filled(self, card: Card) -> int:
        return sum(map(self._bits.__getitem__, card.boxes))

    def _find_undecided(self, filled: int) -> int:
        most_to_come = self._reachable[UPPER_SETS - 1 - filled].bit_length() - 1
        return self._reachable[filled] & (1 << BONUS_AT) - (1 << max(0, BONUS_AT - most_to_come))


@cache
def layout_of(rules: Rules) -> Layout:
    return Layout(rules)


def _possible_points(rules: Rules, box: Box) -> set[int]:
    face = FACE_OF[box]
    last_box = Card({other: 0 for other in rules.boxes if other != box})
    rolls = ((face,) * count + (7 - face,) * (5 - count) for count in range(6))
    scores = (score for dice in rolls for score in rules.choices(last_box, dice))
    return {score.points for score in scores if score.box == box}


def _shifted(subtotals: int, points: set[int]) -> int:
    reached = 0
    for amount in points:
        reached |= subtotals << amount
    return reached
