"""Exact chances to win when no seat has more than one turn left, apart from extra turns."""

from collections.abc import Callable

from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.keeps import PossibleScores, TurnValues
from yahtz.solver.value_tables import cell_index

# Each extra turn takes a Yahtzee, which comes in under 5% of turns. So the chance of making up
# this many points, or of this many extra turns in a row, is below one in a million.
HOPELESS_DEFICIT, MOST_EXTRA_TURNS = 700, 6


class LastRoundSolver:
    """Works out chances to win, given that every seat plays to win and a tie counts as half.

    In each method, `behind` is how many points `card` trails by at the start of its turn.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # These three are caches, whose keys begin with the card's `cell_index`.
        self._possible_scores: dict[int, PossibleScores] = {}
        self._chance_by_values: dict[tuple[int, tuple[float, ...]], float] = {}
        self._chance_by_deficit: dict[tuple[int, float], float] = {}

    def last_seat_chance(self, card: Card, score: Score, behind: float) -> float:
        """Return the chance that the last seat to play wins, if its turn ends with this score."""
        if score.extra_turn:
            return self._last_seat_chance_before_rolling(card.after(score), behind - score.gain)
        return (score.gain > behind) + (score.gain == behind) / 2

    def first_seat_chance(
        self, card: Card, score: Score, rival: Card, behind: float, extra_turns: int = 0
    ) -> float:
        """Return the chance that the first of two seats wins, if its turn ends with this score.

        The rival still has its last turn to come.
        """
        rival, lead = self._rules.after_rival(rival, score), score.gain - behind
        if not score.extra_turn:
            return 1 - self._last_seat_chance_before_rolling(rival, lead)
        if extra_turns >= MOST_EXTRA_TURNS:
            return 0.5
        # The extra turn comes after the rival's turn, so the two seats swap roles.
        own = card.after(score)
        return 1 - self._solve_turn(
            rival, lambda reply: self.first_seat_chance(rival, reply, own, lead, extra_turns + 1)
        )

    def _last_seat_chance_before_rolling(self, card: Card, behind: float) -> float:
        if not 0 <= behind < HOPELESS_DEFICIT:
            return float(behind < 0)
        if (key := (cell_index(self._rules, card), behind)) not in self._chance_by_deficit:
            self._chance_by_deficit[key] = self._solve_turn(
                card, lambda score: self.last_seat_chance(card, score, behind)
            )
        return self._chance_by_deficit[key]

    def _solve_turn(self, card: Card, chance_after: Callable[[Score], float]) -> float:
        """Return the chance to win at the start of a turn, given the chance after each score."""
        if (cell := cell_index(self._rules, card)) not in self._possible_scores:
            self._possible_scores[cell] = PossibleScores(self._rules, card)
        possible = self._possible_scores[cell]
        values = tuple(map(chance_after, possible.scores))
        # Many different leads leave the same scores winning, so they are solved only once.
        if (cell, values) not in self._chance_by_values:
            self._chance_by_values[cell, values] = TurnValues(possible, values).before_rolling()
        return self._chance_by_values[cell, values]
