"""Where a card's value lies in its rule set's value table.

A row stands for the lower half of a card and a column for the upper half. Subtotals that can no
longer change the BONUS share one column, whether it is paid or out of reach.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from yahtz.rules.base import Card, Rules
from yahtz.rules.boxes import FACE_OF, UPPER, Box

Filled = frozenset[Box]
ALL_UPPER: Filled = frozenset(UPPER)


class Layout:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._all_lower = frozenset(rules.lower)
        self._row_in_page = {filled: row for row, filled in enumerate(_subsets(rules.lower))}
        self.rows = rules.pages * len(self._row_in_page)
        self._subtotals = _reachable_subtotals(rules)
        self._decided_column: dict[Filled, int] = {}
        self._own_column: dict[Filled, dict[int, int]] = {}
        self.columns = 0
        for filled in _subsets(UPPER):
            undecided = enumerate(self._undecided(filled), start=self.columns + 1)
            self._decided_column[filled] = self.columns
            self._own_column[filled] = {subtotal: column for column, subtotal in undecided}
            self.columns += 1 + len(self._own_column[filled])

    def subtotals(self, filled: Iterable[Box]) -> list[int]:
        """Every subtotal that the upper boxes among these could add up to."""
        return sorted(self._subtotals[ALL_UPPER.intersection(filled)])

    def row(self, card: Card) -> int:
        card = self.rules.played_alone(card)
        filled = self._all_lower.intersection(card.boxes)
        return self.rules.page(card) * len(self._row_in_page) + self._row_in_page[filled]

    def column(self, card: Card) -> int:
        filled = ALL_UPPER.intersection(card.boxes)
        return self._own_column[filled].get(card.upper, self._decided_column[filled])

    def _undecided(self, filled: Filled) -> list[int]:
        """The subtotals that are short of the BONUS, but can still reach it."""
        most_to_come, bonus_at = max(self._subtotals[ALL_UPPER - filled]), self.rules.bonus_at
        return sorted(
            self._subtotals[filled].intersection(range(bonus_at - most_to_come, bonus_at))
        )


@cache
def layout_of(rules: Rules) -> Layout:
    return Layout(rules)


def _subsets(boxes: Sequence[Box]) -> list[Filled]:
    """In the order that the shipped tables keep: none, the first, the second, both, and so on."""
    subsets: list[Filled] = [frozenset()]
    for box in boxes:
        subsets += [subset | {box} for subset in subsets]
    return subsets


def _reachable_subtotals(rules: Rules) -> dict[Filled, set[int]]:
    reachable: dict[Filled, set[int]] = {frozenset(): {0}}
    for box in UPPER:
        amounts = _possible_points(rules, box)
        for filled, subtotals in list(reachable.items()):
            reachable[filled | {box}] = {n + amount for n in subtotals for amount in amounts}
    return reachable


def _possible_points(rules: Rules, box: Box) -> set[int]:
    face = FACE_OF[box]
    last_box = Card({other: 0 for other in rules.boxes if other != box}, turns_left=1)
    rolls = ((face,) * count + (7 - face,) * (5 - count) for count in range(6))
    scores = (score for dice in rolls for score in rules.choices(last_box, dice))
    return {score.points for score in scores if score.box == box}
