"""The table of how a turn ends under best play, and the rows of it that a reroll is for."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.language import _
from yahtz.levels import PER_POINT
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import Box, any_dice
from yahtz.solver.keeps import chances_of_rolls, points_of_rolls
from yahtz.solver.turn import ABOUT_EQUAL, Option, TurnSolver, kept_dice

# Three dice of each face add up to exactly the 63 that the BONUS needs.
BONUS_SHARE = 3
# A row is an aim only if it weighs more than this share of the heaviest.
LEAST_SHARE = 0.2


class Ending(NamedTuple):
    """One row of the table: a box, or None for no score. Each score belongs to just one row."""

    box: Box | None
    is_zero: bool = False
    earns_bonus: bool = False
    # A joker that earns the YAHTZEE BONUS has one row, whichever box it goes to.
    is_joker: bool = False

    @classmethod
    def of(cls, score: Score) -> "Ending":
        if score.yahtzee_bonus:
            return cls(None, is_joker=True)
        return cls(score.box, bool(score.box) and not score.points, bool(score.bonus))

    def words(self, rules: Rules) -> str:
        if not self.box:
            return _("another YAHTZEE") if self.is_joker else _("no score")
        template = _("{box} and the BONUS") if self.earns_bonus else "{box}"
        return (_("0 in {box}") if self.is_zero else template).format(box=rules.label(self.box))


class Odds(NamedTuple):
    """How likely an ending is after one move, and the mean of its points without the BONUS."""

    chance: float
    points: float
    # Its mean value to the solver, which counts later turns too.
    value: float


class RankedMoves(NamedTuple):
    """A position, its solver, and some of its moves, the best first."""

    solver: TurnSolver
    dice: Dice
    rolls_left: int
    options: Sequence[Option]
    # In reveal, the level by which a percentage is divided.
    level: int = 1

    @property
    def is_in_percentage(self) -> bool:
        return bool(self.solver.goal and self.solver.goal.kind == "percentage")

    @property
    def about_equal(self) -> float:
        """The difference in value, in points or in percent, within which moves count as equal."""
        return ABOUT_EQUAL * (PER_POINT if self.is_in_percentage else 1)

    def score_chances(self, option: Option) -> dict[Score, float]:
        """Return the chance of each score that the turn can end in, if best play follows a move."""
        if option.score:
            return {option.score: 1.0}
        keep = kept_dice(self.dice, option.reroll)
        return self.solver.score_chances(self.solver.roll_chances(keep, self.rolls_left))

    def endings(self, option: Option) -> dict[Ending, Odds]:
        """Return a move's column of the table, the likeliest row first."""
        rows: dict[Ending, dict[Score, float]] = defaultdict(dict)
        for score, chance in self.score_chances(option).items():
            rows[Ending.of(score)][score] = chance
        column = {}
        for ending, scores in rows.items():
            total = sum(scores.values())
            points = sum(chance * (one.gain - one.bonus) for one, chance in scores.items())
            value = sum(chance * self.solver.value_of(score) for score, chance in scores.items())
            column[ending] = Odds(total, points / total, value / total)
        return dict(sorted(column.items(), key=lambda row: -row[1].chance))

    def aims(self) -> list[tuple[Ending, Odds]]:
        """Pick up to two rows that the first move is for, and return them the likelier first.

        They are those with the highest chance times points. A row that the second move reaches more
        often is passed over, unless it is the likeliest, or the highest while a place is free.
        """
        column, *rivals = map(self.endings, self.options[:2])
        weights = self._weights(column)
        heaviest = max(column, key=weights.__getitem__)
        rows = [one for one in column if weights[one] > LEAST_SHARE * weights[heaviest]]

        def is_an_argument(ending: Ending) -> bool:
            theirs = sum(rival[ending].chance for rival in rivals if ending in rival)
            return ending == rows[0] or theirs <= column[ending].chance

        arguments = sorted(filter(is_an_argument, rows), key=weights.__getitem__, reverse=True)
        named = [*arguments, heaviest][:2]
        return [(ending, column[ending]) for ending in rows if ending in named]

    def _weights(self, column: dict[Ending, Odds]) -> dict[Ending, float]:
        """Return each row's chance times its points, and times any chance to win that it leaves.

        A box that takes any dice, such as CHANCE, weighs nothing unless most misses end there.
        """
        rules, is_for_a_chance = self.solver.rules, self.solver.goal and not self.is_in_percentage
        weights = {}
        for ending, odds in column.items():
            points = odds.points + rules.bonus * ending.earns_bonus
            weights[ending] = odds.chance * points * (odds.value if is_for_a_chance else 1)
        spare = [one for one in column if one.box and rules.rule_of[one.box].pattern is any_dice]
        hit = max(
            (one for one in column if one not in spare), key=weights.__getitem__, default=None
        )
        misses = 1 - column[hit].chance if hit and weights[hit] else 0
        return weights | {one: 0 for one in spare if column[one].chance <= misses / 2}

    def least_points(self, option: Option, box: Box) -> int:
        """Return the least that a box is sure to give after a reroll, thanks to the kept dice."""
        chances = chances_of_rolls([(kept_dice(self.dice, option.reroll), 1.0)])
        rolls = zip(points_of_rolls(self.solver.rules, box), chances, strict=True)
        return min(points for points, chance in rolls if chance)
