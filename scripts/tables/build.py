"""Works backward from full cards, a lower half and a group of upper halves at a time."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from scripts.tables.lower_halves import DictatedRolls, Menu
from scripts.tables.rolling import Values, turn_values
from scripts.tables.upper_halves import UpperHalves
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.solver.keeps import ROLLS
from yahtz.solver.layout import Layout

# A repeat Yahtzee comes in under 5% of turns, so each round cuts the error twentyfold.
FIXED_POINT_ROUNDS = 7


class BoxGroup:
    """Boxes that can tell only a few kinds of roll apart, and so are compared once for each."""

    def __init__(self, outcomes: Sequence[Sequence[int]]) -> None:
        """Takes, for each box, a small number for what each roll does in it."""
        self._kinds, kind_of_roll = np.unique(outcomes, axis=1, return_inverse=True)
        self._kind_of_roll = kind_of_roll.ravel()

    def best(self, values: Iterable[Values | None]) -> Values:
        """By roll and state, given each open box's values by outcome and state."""
        best = None
        for outcomes, by_outcome in zip(self._kinds, values, strict=True):
            if by_outcome is not None:
                own = by_outcome.take(outcomes, axis=0)
                best = own if best is None else np.maximum(best, own, out=own)
        assert best is not None
        by_roll: Values = best.take(self._kind_of_roll, axis=0)
        return by_roll


def points(score: Score) -> float:
    return score.gain


class Builder:
    def __init__(
        self,
        layout: Layout,
        precision: type[np.floating] = np.float32,
        worth: Callable[[Score], float] = points,
        turn: Callable[[Values], Values] = turn_values,
    ) -> None:
        """`worth` is what a score counts for, and `turn` what a turn does, given its endings."""
        self.table: Values = np.zeros((layout.rows, layout.columns), precision)
        self._layout = layout
        self._rules = rules = layout.rules
        self._worth = worth
        self._turn = turn
        self._groups = [UpperHalves(layout, filled, worth) for filled in range(len(UPPER), -1, -1)]
        counts = [[dice.count(FACE_OF[box]) for dice in ROLLS] for box in UPPER]
        self._low_faces, self._high_faces = BoxGroup(counts[:3]), BoxGroup(counts[3:])
        by_box = [[rules.points(box, dice) for dice in ROLLS] for box in rules.lower]
        self._lower = BoxGroup(by_box)
        self._amounts = {
            box: np.array([[worth(Score(box, n))] for n in range(max(of_rolls) + 1)], precision)
            for box, of_rolls in zip(rules.lower, by_box, strict=True)
        }
        self._next_rows: dict[tuple[Box | None, bool, bool], Values] = {}

    def build(self, lower_halves: Iterable[Card]) -> Values:
        # Once a block this large has been freed, glibc keeps smaller ones for reuse. Otherwise
        # a quarter of the time goes on fetching the same pages from the system again.
        np.empty(16 << 20, np.uint8)
        for card in lower_halves:
            dictated, row = DictatedRolls(self._rules, card), self.table[self._layout.row(card)]
            self._next_rows.clear()
            for group in self._groups:
                if card.turns_left > group.filled:
                    upper = row.take(group.next_column) + group.gain
                    row[group.columns] = self._solve(card, group, upper, dictated)
        return self.table

    def _solve(
        self, card: Card, group: UpperHalves, upper: Values, dictated: DictatedRolls
    ) -> Values:
        """`upper` holds what each upper box is worth, by matching dice and state."""
        endings = self._low_faces.best(upper[:3])
        np.maximum(endings, self._high_faces.best(upper[3:]), out=endings)
        if len(card.boxes) < len(self._rules.lower):
            lower = (self._by_points(box, card, group) for box in self._rules.lower)
            np.maximum(endings, self._lower.best(lower), out=endings)
        if dictated.rows:
            menus = np.array([self._best_of(menu, card, group, upper) for menu in dictated.menus])
            status = group.status[dictated.own_box, dictated.matching]
            chosen = np.take_along_axis(dictated.menu_by_status, status, axis=1)
            endings[dictated.rows] = np.take_along_axis(menus, chosen, axis=0)
        values = self._turn(endings)
        # An extra turn leads back to this very state, whose value has so far counted as 0.
        gains = endings[dictated.repeating]
        for _round in range(FIXED_POINT_ROUNDS if dictated.repeating else 0):
            endings[dictated.repeating] = gains + values
            values = self._turn(endings)
        return values

    def _by_points(self, box: Box, card: Card, group: UpperHalves) -> Values | None:
        if box in card.boxes:
            return None
        by_points: Values = self._after(Score(box, 1), card, group) + self._amounts[box]
        by_points[0] = self._after(Score(box, 0), card, group) + self._amounts[box][0]
        return by_points

    def _best_of(self, menu: Menu, card: Card, group: UpperHalves, upper: Values) -> Values:
        def worth(score: Score) -> Values:
            if face := FACE_OF.get(score.box or ""):
                plain: Values = upper[face - 1, score.points // face]
                return plain + score.yahtzee_bonus
            return self._after(score, card, group) + self._worth(score)

        best: Values = np.maximum.reduce([worth(score) for score in menu])
        return best

    def _after(self, score: Score, card: Card, group: UpperHalves) -> Values:
        """The values to come after a score that leaves the upper half alone."""
        key = (score.box, score.points > 0, score.extra_turn)
        if key not in self._next_rows:
            after = card.after(score)
            over = np.zeros_like(self.table[0])
            self._next_rows[key] = self.table[self._layout.row(after)] if after.turns_left else over
        return self._next_rows[key].take(group.columns)
