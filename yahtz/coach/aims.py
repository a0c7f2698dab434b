"""Finds what a reroll is for, from how the turn can end if best play follows it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.language import N_, _
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, UPPER, YAHTZEE, Box, any_dice
from yahtz.solver.keeps import points_of_rolls
from yahtz.solver.turn import TurnSolver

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

    words: str
    box: Box
    least: int
    # The chance that the turn ends with such dice, whichever box they then go to.
    chance: float
    # How much such endings add to the reroll, for each unit of that chance.
    worth: float


class Outcomes:
    """The ways that a turn can end, if these dice are kept and the others are rolled."""

    def __init__(self, solver: TurnSolver, keep: Dice, rolls_left: int) -> None:
        self.solver = solver
        self.keep = keep
        self._rolls_left = rolls_left
        self._roll_chances = solver.roll_chances(keep, rolls_left)

    @cached_property
    def score_chances(self) -> dict[Score, float]:
        return self.solver.score_chances(self._roll_chances)

    def chance_of(self, box: Box, least: int = 1) -> float:
        """Return the chance that the turn's final dice would score at least this in a box."""
        rolls = zip(points_of_rolls(self.solver.rules, box), self._roll_chances, strict=True)
        return sum(chance for points, chance in rolls if points >= least)

    def chance_that(self, test: Callable[[float], bool]) -> float:
        """Return the chance that the turn ends with a value that passes a test."""
        scores = self.score_chances.items()
        return sum(chance for score, chance in scores if test(self.solver.value_of(score)))

    def aims(self, to_beat: float) -> list[Aim]:
        """Return the one or two results, better than this value, that the kept dice do most for."""
        good: dict[Box, list[Score]] = defaultdict(list)
        for score in self.score_chances:
            if score.box and score.gain and self.solver.value_of(score) > to_beat + 1e-9:
                # A joker is one aim, whichever box it goes to.
                is_joker = score.yahtzee_bonus or not self.chance_of(score.box)
                good[YAHTZEE if is_joker else score.box].append(score)
        aims = [aim for box in good if (aim := self._aim(box, good[box], to_beat)).chance < CERTAIN]
        afresh = Outcomes(self.solver, (), self._rolls_left)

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
            if kept < short <= count * face:
                words = _("{aim} and the BONUS").format(aim=words)
        elif needs_its_points and self.chance_of(box, least) < self.chance_of(box):
            words = _("at least {points} points in {box}").format(box=words, points=least)
        else:
            least = 1
        upside = sum(self.score_chances[s] * (self.solver.value_of(s) - to_beat) for s in scores)
        chance = self.chance_of(box, least)
        return Aim(words, box, least, chance, chance and upside / chance)
