"""Exact chances when no seat has more than one turn left, but for the extra ones it may earn."""

from collections.abc import Callable

from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.rolling import Endings, Solution
from yahtz.solver.values import place_of

# Each extra turn takes a Yahtzee, which comes in under 5% of turns. So the chance of making up
# this many points, or of this many extra turns in a row, is below one in a million.
HOPELESS, MOST_EXTRA_TURNS = 700, 6


class LastRound:
    """Every seat plays for the win, and a tie counts as half."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._endings: dict[int, Endings] = {}
        self._solved: dict[tuple[int, tuple[float, ...]], float] = {}
        self._alone: dict[tuple[int, float], float] = {}

    def after_alone(self, card: Card, score: Score, behind: float) -> float:
        """For the last seat with a turn, once it has ended that turn with this score."""
        if score.extra_turn:
            return self._before_alone(card.after(score), behind - score.gain)
        return (score.gain > behind) + (score.gain == behind) / 2

    def after_first(
        self, card: Card, score: Score, rival: Card, behind: float, extra_turns: int = 0
    ) -> float:
        """The same for the first of two seats, whose rival has its last turn to come."""
        rival, lead = self._rules.after_rival(rival, score), score.gain - behind
        if not score.extra_turn:
            return 1 - self._before_alone(rival, lead)
        if extra_turns >= MOST_EXTRA_TURNS:
            return 0.5
        own = card.after(score)
        return 1 - self._solve(
            rival, lambda reply: self.after_first(rival, reply, own, lead, extra_turns + 1)
        )

    def _before_alone(self, card: Card, behind: float) -> float:
        if not 0 <= behind < HOPELESS:
            return float(behind < 0)
        if (key := (place_of(self._rules, card), behind)) not in self._alone:
            self._alone[key] = self._solve(card, lambda one: self.after_alone(card, one, behind))
        return self._alone[key]

    def _solve(self, card: Card, worth: Callable[[Score], float]) -> float:
        """Many different leads leave the same scores winning, and are solved as one."""
        if (place := place_of(self._rules, card)) not in self._endings:
            self._endings[place] = Endings(self._rules, card)
        endings = self._endings[place]
        worths = tuple(map(worth, endings.scores))
        if (place, worths) not in self._solved:
            self._solved[place, worths] = Solution(endings, worths).before_rolling()
        return self._solved[place, worths]
