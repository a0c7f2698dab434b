"""Works out the exact chance of every needed score on any card. It is too large to ship."""

import numpy as np

from scripts.values.turns import Values, turn_values
from yahtz.rules.base import Card, Rules
from yahtz.solver.keeps import DISTINCT_ROLLS, PossibleScores
from yahtz.solver.turn import cache_by_next_card
from yahtz.solver.values import cell_index

# Needs run from 0 to one less than this.
NEEDS = 512
GAME_OVER: Values = (np.arange(NEEDS) == 0).astype(np.float32)


class NeedSolver:
    """Solves each card once, for all needs together, after the cards that it leads to."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._solved: dict[int, Values] = {}

    def chances(self, card: Card) -> Values:
        """Return, for each need, the chance of at least so many more points if one plays for it."""
        if not card.turns_left:
            return GAME_OVER
        if (cell := cell_index(self._rules, card)) not in self._solved:
            self._solved[cell] = self._solve(card)
        return self._solved[cell]

    def _solve(self, card: Card) -> Values:
        possible = PossibleScores(self._rules, card)
        later = cache_by_next_card(lambda score: self.chances(card.after(score)))
        # A need that the score itself meets is certain.
        by_score = np.ones((len(possible.scores), NEEDS), np.float32)
        extra_turn = next((score for score in possible.scores if score.extra_turn), None)
        for row, score in enumerate(possible.scores):
            if score != extra_turn:
                by_score[row, score.gain :] = later(score)[: NEEDS - score.gain]
        # An extra turn brings this very card back with a lower need, so those are solved first.
        step, chances = extra_turn.gain if extra_turn else NEEDS, np.empty(NEEDS, np.float32)
        for start in range(0, NEEDS, step):
            block = by_score[:, start : start + step]
            if extra_turn and start:
                block[possible.index_of[extra_turn]] = chances[start - step :][: block.shape[1]]
            by_roll = np.zeros((len(DISTINCT_ROLLS), block.shape[1]), np.float32)
            for column in possible.columns:
                np.maximum(by_roll, block.take(column, axis=0), out=by_roll)
            chances[start : start + step] = turn_values(by_roll)
        return chances
