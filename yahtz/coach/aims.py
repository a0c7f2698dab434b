"""Finds what a reroll is for, from how the turn can end if best play follows it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from yahtz.coach.moves import points_words
from yahtz.dice import Dice
from yahtz.language import N_, _
from yahtz.levels import PER_POINT
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, UPPER, YAHTZEE, Box, any_dice
from yahtz.solver.keeps import points_of_rolls
from yahtz.solver.turn import ABOUT_EQUAL, Option, TurnSolver, kept_dice

# Three dice of each face add up to exactly the 63 that the BONUS needs.
BONUS_SHARE = 3
# A player would not think of a result with less chance than this as the aim, if there is another.
LONG_SHOT = 0.02
CERTAIN = 1 - 1e-9
DICE_COUNTS = (
    N_("one or more {box}"),
    N_("two or more {box}"),
    N_("three or more {box}"),
    N_("four or more {box}"),
    N_("five {box}"),
)


class Aim(NamedTuple):
    """Dice that a reroll hopes for: those that score at least `least` in `box`."""

    dice_words: str
    box: Box
    least: int
    # The chance that the turn ends with such dice, whichever box they then go to.
    chance: float
    # How much such endings add to the reroll, for each unit of that chance.
    worth: float = 0.0
    # Whether they would earn the BONUS.
    earns_bonus: bool = False

    @property
    def words(self) -> str:
        with_bonus = _("{aim} and the BONUS").format(aim=self.dice_words)
        return with_bonus if self.earns_bonus else self.dice_words


class Outcomes:
    """The ways that a turn can end, if these dice are kept and the others are rolled."""

    def __init__(self, solver: TurnSolver, keep: Dice, rolls_left: int) -> None:
        self.solver = solver
        self.keep = keep
        self.rolls_left = rolls_left
        self._roll_chances = solver.roll_chances(keep, rolls_left)

    @cached_property
    def score_chances(self) -> dict[Score, float]:
        return self.solver.score_chances(self._roll_chances)

    def chance_of(self, box: Box, least: int = 1) -> float:
        """Return the chance that the turn's final dice would score at least this in a box."""
        rolls = zip(points_of_rolls(self.solver.rules, box), self._roll_chances, strict=True)
        return sum(chance for points, chance in rolls if points >= least)

    def aims(self, to_beat: float) -> list[Aim]:
        """Return the one or two results, better than this value, that the kept dice do most for."""
        good: dict[Box, list[Score]] = defaultdict(list)
        for score in self.score_chances:
            if score.box and score.gain and self.solver.value_of(score) > to_beat + 1e-9:
                # A joker is one aim, whichever box it goes to.
                is_joker = score.yahtzee_bonus or not self.chance_of(score.box)
                good[YAHTZEE if is_joker else score.box].append(score)
        aims = [aim for box in good if (aim := self._aim(box, good[box], to_beat)).chance < CERTAIN]
        afresh = Outcomes(self.solver, (), self.rolls_left)

        def gain(aim: Aim) -> float:
            """Return what the aim adds, over what it would if no dice were kept."""
            anyway = afresh.chance_of(aim.box, aim.least) if self.keep else 0
            return aim.worth * (aim.chance - anyway)

        aims.sort(key=gain, reverse=True)
        return [aim for aim in aims if aim.chance >= LONG_SHOT and gain(aim) > 0][:2] or aims[:1]

    def fallback_box(self) -> Box | None:
        """Return a box that the kept dice already make, if its points cannot get better."""
        rule_of, boxes = self.solver.rules.rule_of, (score.box for score in self.score_chances)
        fixed = (box for box in boxes if box and box not in UPPER and rule_of[box].value is not sum)
        return next((box for box in fixed if self.chance_of(box) > CERTAIN), None)

    def _aim(self, box: Box, scores: list[Score], to_beat: float) -> Aim:
        """Return the aim for a box's good scores, as a player would put it."""
        rules, card, goal = self.solver.rules, self.solver.card, self.solver.goal
        words, least = rules.label(box), min(score.points for score in scores)
        earns_bonus = False
        every_point_counts = goal and goal.exact and goal.kind != "percentage"
        needs_its_points = every_point_counts or rules.rule_of[box].pattern is any_dice
        if box == YAHTZEE:
            least = 1
            if box in card.boxes:
                words = _("another YAHTZEE") if card.boxes[box] else _("a joker")
        elif face := FACE_OF.get(box):
            kept, short = face * self.keep.count(face), rules.bonus_at - card.upper
            if not every_point_counts:
                # A player aims for the BONUS if it is near, or else for three of a face.
                usual = BONUS_SHARE * face
                least = max(least, kept + face, short if kept < short <= usual else usual)
            count = -(-least // face)
            words = _(DICE_COUNTS[count - 1]).format(box=words)
            earns_bonus = kept < short <= count * face
        elif needs_its_points and self.chance_of(box, least) < self.chance_of(box):
            words = _("at least {points} in {box}").format(box=words, points=points_words(least))
        else:
            least = 1
        taken = sum(self.score_chances[score] for score in scores)
        value = sum(self.score_chances[one] * self.solver.value_of(one) for one in scores) / taken
        chance = self.chance_of(box, least)
        worth = chance and taken * (value - to_beat) / chance
        return Aim(words, box, least, chance, worth, earns_bonus)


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

    def outcomes(self, reroll: Option) -> Outcomes:
        return Outcomes(self.solver, kept_dice(self.dice, reroll.reroll), self.rolls_left)
