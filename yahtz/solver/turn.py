"""Solves one turn in plain Python, from the table's values for the turns after it."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, Dice, Positions
from yahtz.game import Fill, Game, Reroll
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, Box
from yahtz.solver.keeps import GROWN, PLACE, ROLLS, SHRUNK
from yahtz.solver.values import to_come

# Values by a handful's size and place.
KeepValues = list[Sequence[float]]
_ONE_MORE = [[itemgetter(*places) for places in level] for level in GROWN]
# The first place is named twice because a getter of one item gives no tuple.
_ONE_FEWER = [[itemgetter(places[0], *places) for places in level] for level in SHRUNK[1:]]


class Option(NamedTuple):
    """A legal move, and the mean of the points to come if best play follows it."""

    expected: float
    reroll: Positions = ()
    score: Score | None = None

    @property
    def move(self) -> Reroll | Fill:
        return Fill(self.score.box) if self.score else Reroll(self.reroll)


class Turn:
    def __init__(self, rules: Rules, card: Card) -> None:
        self.rules = rules
        self.card = card
        self._afterwards: dict[tuple[Box | None, int], float] = {}
        self._keeps: list[KeepValues] = []

    def options(self, dice: Dice, rolls_left: int) -> list[Option]:
        """Best first. Of rerolls that keep the same faces, only one is listed."""
        scores = self.rules.choices(self.card, dice)
        options = [Option(self._worth(score), score=score) for score in scores]
        if rolls_left:
            values = self._keep_values(rolls_left)
            rerolls = {
                kept(dice, positions): positions
                for count in ALL_POSITIONS
                for positions in combinations(ALL_POSITIONS, count)
            }
            options += [Option(values[len(k)][PLACE[k]], reroll) for k, reroll in rerolls.items()]
        # Rounded, so that a true tie goes to stopping, and then to the fewest dice.
        return sorted(options, key=lambda option: -round(option.expected, 9))

    def before_rolling(self) -> float:
        """What the table holds for this card, worked out afresh."""
        return self._keep_values(3)[0][0]

    def _keep_values(self, rolls_left: int) -> KeepValues:
        while len(self._keeps) < rolls_left:
            rolls = _best_keeps(self._keeps[-1]) if self._keeps else self._endings()
            self._keeps.append(_means(rolls))
        return self._keeps[rolls_left - 1]

    def _endings(self) -> list[float]:
        """What each roll is worth if the turn ends on it."""
        rules, card = self.rules, self.card
        # With one box open, `max` still needs two things to compare.
        by_box = [[0.0] * len(ROLLS)] * 2
        for box in () if rules.automatic else rules.open_boxes(card):
            points = _points_of_rolls(rules, box)
            worth = {amount: self._worth(rules.score(card, box, amount)) for amount in set(points)}
            by_box.append([worth[amount] for amount in points])
        return [
            max(map(self._worth, rules.choices(card, dice))) if rules.dictates(card, dice) else free
            for dice, free in zip(ROLLS, map(max, *by_box), strict=True)
        ]

    def _worth(self, score: Score) -> float:
        # Later turns care only whether a lower box scored, not how much.
        key = (score.box, score.points if score.box in UPPER else score.points > 0)
        if key not in self._afterwards:
            self._afterwards[key] = to_come(self.rules, self.card.after(score))
        return score.gain + self._afterwards[key]


class Coach:
    """Ranks the moves of a game, solving each turn only once."""

    def __init__(self) -> None:
        self._turn: Turn | None = None

    def options(self, game: Game) -> list[Option]:
        if not self._turn or (self._turn.rules, self._turn.card) != (game.rules, game.card):
            self._turn = Turn(game.rules, game.card)
        return self._turn.options(game.dice, game.rolls_left)


def kept(dice: Dice, reroll: Positions) -> Dice:
    return tuple(sorted([face for position, face in enumerate(dice, 1) if position not in reroll]))


@cache
def _points_of_rolls(rules: Rules, box: Box) -> list[int]:
    return [rules.points(box, dice) for dice in ROLLS]


def _means(rolls: Sequence[float]) -> KeepValues:
    """A handful is worth the mean of the six that one more die makes of it."""
    values = [rolls]
    for level in reversed(_ONE_MORE):
        larger = values[0]
        values.insert(0, [sum(six(larger)) / 6 for six in level])
    return values


def _best_keeps(values: KeepValues) -> Sequence[float]:
    """A roll is worth the best handful that can be kept from it."""
    best = values[0]
    for own, level in zip(values[1:], _ONE_FEWER, strict=True):
        best = [max(value, *fewer(best)) for value, fewer in zip(own, level, strict=True)]
    return best
