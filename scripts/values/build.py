"""Builds a value grid, working backward from full cards to the blank one.

A state is one cell of the grid. Each step solves one lower half of a card together with a group of
upper halves.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from scripts.values.lower_halves import Choices, RestrictedRolls
from scripts.values.turns import Values, turn_values
from scripts.values.upper_halves import UpperHalves
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.solver.keeps import DISTINCT_ROLLS
from yahtz.solver.values import GridLayout

# A turn that can earn an extra turn depends on its own value, so it is solved this many times over.
# A repeat Yahtzee comes in under 5% of turns, so each round cuts the error twentyfold.
FIXED_POINT_ROUNDS = 7


class BoxGroup:
    """Finds the best of several boxes for every roll.

    The boxes can tell only a few kinds of roll apart, so they are compared once for each kind.
    """

    def __init__(self, outcomes: Sequence[Sequence[int]]) -> None:
        """Take, for each box, each roll's outcome in it: a small number, such as its points."""
        self._kinds, kind_of_roll = np.unique(outcomes, axis=1, return_inverse=True)
        self._kind_of_roll = kind_of_roll.ravel()

    def best(self, values: Iterable[Values | None]) -> Values:
        """Return the best box's value by roll and state.

        `values` holds each box's values by outcome and state, or None if it is filled.
        """
        best = None
        for outcomes, by_outcome in zip(self._kinds, values, strict=True):
            if by_outcome is not None:
                own = by_outcome.take(outcomes, axis=0)
                best = own if best is None else np.maximum(best, own, out=own)
        assert best is not None
        by_roll: Values = best.take(self._kind_of_roll, axis=0)
        return by_roll


def _points_gained(score: Score) -> float:
    return score.gain


class GridBuilder:
    """Fills in one grid, by default with the mean of the points to come.

    For another measure, `score_value` gives what a score counts for, and `solve_turn` gives a
    turn's value from the value of ending it on each roll.
    """

    def __init__(
        self,
        layout: GridLayout,
        precision: type[np.floating] = np.float32,
        score_value: Callable[[Score], float] = _points_gained,
        solve_turn: Callable[[Values], Values] = turn_values,
    ) -> None:
        self.grid: Values = np.zeros((layout.rows, layout.columns), precision)
        self._layout = layout
        self._rules = rules = layout.rules
        self._score_value = score_value
        self._solve_turn = solve_turn
        self._groups = [
            UpperHalves(layout, filled, score_value) for filled in range(len(UPPER), -1, -1)
        ]
        counts = [[dice.count(FACE_OF[box]) for dice in DISTINCT_ROLLS] for box in UPPER]
        self._low_faces, self._high_faces = BoxGroup(counts[:3]), BoxGroup(counts[3:])
        by_box = [[rules.points(box, dice) for dice in DISTINCT_ROLLS] for box in rules.lower]
        self._lower = BoxGroup(by_box)
        # The value of each amount of points in each lower box.
        self._value_of_points = {
            box: np.array(
                [[score_value(Score(box, n))] for n in range(max(of_rolls) + 1)], precision
            )
            for box, of_rolls in zip(rules.lower, by_box, strict=True)
        }
        self._next_rows: dict[tuple[Box | None, bool, bool], Values] = {}

    def build(self, lower_halves: Iterable[Card]) -> Values:
        """Solve the row of each card and return the grid. A card must follow all it leads to."""
        # Once a block this large has been freed, glibc keeps smaller ones for reuse. Otherwise
        # a quarter of the time goes on fetching the same pages from the system again.
        np.empty(16 << 20, np.uint8)
        for card in lower_halves:
            restricted, row = RestrictedRolls(self._rules, card), self.grid[self._layout.row(card)]
            self._next_rows.clear()
            for group in self._groups:
                if card.turns_left > group.filled:
                    upper = row.take(group.next_column) + group.gain
                    row[group.columns] = self._solve(card, group, upper, restricted)
        return self.grid

    def _solve(
        self, card: Card, group: UpperHalves, upper: Values, restricted: RestrictedRolls
    ) -> Values:
        """Return the value at the start of a turn, for this lower half with each upper half.

        `upper` holds the value of filling each upper box, by box, matching dice and state.
        """
        final_values = self._low_faces.best(upper[:3])
        np.maximum(final_values, self._high_faces.best(upper[3:]), out=final_values)
        if len(card.boxes) < len(self._rules.lower):
            lower = (self._lower_box_values(box, card, group) for box in self._rules.lower)
            np.maximum(final_values, self._lower.best(lower), out=final_values)
        if restricted.rows:
            best_of_list = np.array(
                [
                    self._best_choice(choices, card, group, upper)
                    for choices in restricted.choice_lists
                ]
            )
            status = group.status[restricted.upper_box, restricted.matching_dice]
            chosen = np.take_along_axis(restricted.list_by_status, status, axis=1)
            final_values[restricted.rows] = np.take_along_axis(best_of_list, chosen, axis=0)
        values = self._solve_turn(final_values)
        # An extra turn leads back to this very state, whose value has so far counted as 0.
        gains = final_values[restricted.extra_turn_rows]
        for _round in range(FIXED_POINT_ROUNDS if restricted.extra_turn_rows else 0):
            final_values[restricted.extra_turn_rows] = gains + values
            values = self._solve_turn(final_values)
        return values

    def _lower_box_values(self, box: Box, card: Card, group: UpperHalves) -> Values | None:
        """Return the value of filling a lower box, by points and state; None if it is filled."""
        if box in card.boxes:
            return None
        own = self._value_of_points[box]
        by_points: Values = self._values_after(Score(box, 1), card, group) + own
        by_points[0] = self._values_after(Score(box, 0), card, group) + own[0]
        return by_points

    def _best_choice(
        self, choices: Choices, card: Card, group: UpperHalves, upper: Values
    ) -> Values:
        """Return, for each state, the value of the best of these scores."""

        def total_value(score: Score) -> Values:
            if face := FACE_OF.get(score.box or ""):
                plain: Values = upper[face - 1, score.points // face]
                return plain + score.yahtzee_bonus
            return self._values_after(score, card, group) + self._score_value(score)

        best: Values = np.maximum.reduce([total_value(score) for score in choices])
        return best

    def _values_after(self, score: Score, card: Card, group: UpperHalves) -> Values:
        """Return each state's value to come after a score that leaves the upper half alone."""
        key = (score.box, score.points > 0, score.extra_turn)
        if key not in self._next_rows:
            after = card.after(score)
            game_over = np.zeros_like(self.grid[0])
            self._next_rows[key] = (
                self.grid[self._layout.row(after)] if after.turns_left else game_over
            )
        return self._next_rows[key].take(group.columns)
