"""Exact chances to win in a game's last few turns, found by trying every way that they can go."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.distributions import bounds_to_come
from yahtz.solver.keeps import PossibleScores, TurnValues
from yahtz.solver.turn import cache_by_next_card
from yahtz.solver.values import cell_index

# Each extra turn takes a Yahtzee, which comes in under 5% of turns. So the chance of making up
# this many points for each turn left, or of this many extra turns in a row, is negligible.
HOPELESS_DEFICIT, MOST_EXTRA_TURNS = 700, 6
# A solver is replaced once it remembers this many chances, which is several games' worth.
MOST_REMEMBERED = 50_000


class Position:
    """What is still to play for on a card. Cards whose remaining turns are alike share one."""

    def __init__(self, solver: "EndgameSolver", card: Card) -> None:
        self._solver = solver
        self.card = card
        self.turns_left = card.turns_left
        self.least, most = bounds_to_come(solver.rules, card)
        self.most = min(most, HOPELESS_DEFICIT * card.turns_left)
        self._chance_by_values: dict[tuple[float, ...], float] = {}

    @cached_property
    def _possible(self) -> PossibleScores:
        return PossibleScores(self._solver.rules, self.card)

    @cached_property
    def outcomes(self) -> list[tuple[Score, int, "Position"]]:
        """Each score that the next turn can end in, with its gain and the position after it."""
        after = cache_by_next_card(lambda score: self._solver.position(self.card.after(score)))
        return [(score, score.gain, after(score)) for score in self._possible.scores]

    def solve_turn(self, chances: Iterable[float]) -> float:
        """Return the chance at the start of the next turn, given that after each of `outcomes`."""
        # Many different leads leave the same scores winning, so they are solved only once.
        if (values := tuple(chances)) not in self._chance_by_values:
            self._chance_by_values[values] = TurnValues(self._possible, values).before_rolling()
        return self._chance_by_values[values]


class EndgameSolver:
    """Works out chances to win, given that every seat plays to win and a tie counts as half.

    In each method, `behind` is how many points the player trails by at the start of their turn.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._positions: dict[int | None, Position] = {}
        self.chances: dict[tuple[object, ...], float] = {}

    def position(self, card: Card) -> Position:
        """Return the position that stands for this card."""
        cell = cell_index(self.rules, card) if card.turns_left else None
        if cell not in self._positions:
            self._positions[cell] = Position(self, card)
        return self._positions[cell]

    def chance_alone(self, own: Position, behind: float) -> float:
        """Return the chance to win against a total that can no longer change."""
        if not own.least <= behind <= own.most:
            return float(behind < own.least)
        if not own.turns_left:
            return 0.5
        if (key := (own, behind)) not in self.chances:
            self.chances[key] = own.solve_turn(
                [self.chance_alone(after, behind - gain) for _score, gain, after in own.outcomes]
            )
        return self.chances[key]

    def chance_after_score(
        self, score: Score, own: Position, rival: Position, lead: int, extra_turns: int = 0
    ) -> float:
        """Return the chance to win a duel, for a player whose score has just led to `own`.

        The `lead` includes that score. `extra_turns` counts the turns just before it that each
        earned an extra one.
        """
        if not rival.turns_left:
            return self.chance_alone(own, -lead)
        if (rival_card := self.rules.after_rival(rival.card, score)) is not rival.card:
            rival = self.position(rival_card)
        if not own.turns_left:
            return 1 - self.chance_alone(rival, lead)
        if not score.extra_turn:
            return 1 - self._chance_in_duel(rival, own, lead, 0)
        if extra_turns >= MOST_EXTRA_TURNS:
            return 0.5
        # An extra turn comes after the rival's turn, like any other.
        return 1 - self._chance_in_duel(rival, own, lead, extra_turns + 1)

    def _chance_in_duel(
        self, own: Position, rival: Position, behind: int, extra_turns: int
    ) -> float:
        """Return the chance to win for the player about to roll, when both have turns left."""
        if not own.least - rival.most <= behind <= own.most - rival.least:
            return float(behind < own.least - rival.most)
        if (key := (own, rival, behind, extra_turns)) not in self.chances:
            self.chances[key] = own.solve_turn(
                self.chance_after_score(score, after, rival, gain - behind, extra_turns)
                for score, gain, after in own.outcomes
            )
        return self.chances[key]


@lru_cache(maxsize=1)
def _shared_solver(rules: Rules) -> EndgameSolver:
    return EndgameSolver(rules)


def endgame_solver(rules: Rules) -> EndgameSolver:
    """Return a solver that remembers its earlier work, since one turn's search covers the next."""
    if len(_shared_solver(rules).chances) > MOST_REMEMBERED:
        _shared_solver.cache_clear()
    return _shared_solver(rules)
