"""Says in a player's words what a reroll is for: the results that it aims at, and their chances."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from yahtz.coach.moves import whole_percent
from yahtz.dice import FACES, Dice, Positions
from yahtz.language import N_, _
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import FACE_OF, UPPER, YAHTZEE, Box, any_dice
from yahtz.solver.keeps import DISTINCT_ROLLS, KEEP_INDEX, TurnValues
from yahtz.solver.turn import TurnSolver, kept_dice
from yahtz.solver.values import expected_to_come
from yahtz.terminal.text import spaced, width

# A reason is cut down to this many columns where it can be, to fit a line after "Hint: ".
LINE = 73
# Three dice of each face add up to exactly the 63 that the BONUS needs.
BONUS_SHARE = 3
# An aim with less chance than the first is left out, and one under the second needs company.
LONG_SHOT, UNLIKELY = 0.02, 0.15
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


class RerollReason:
    """Explains one reroll, from how the turn can end if best play follows it."""

    def __init__(self, solver: TurnSolver, dice: Dice, rolls_left: int, reroll: Positions) -> None:
        self._solver, self._rules, self._card = solver, solver.rules, solver.card
        self._dice, self._rolls_left = dice, rolls_left
        self._keep = keep = kept_dice(dice, reroll)
        self._keep_words = (
            _("Keep {faces}").format(faces=spaced(keep)) if keep else _("Reroll all five")
        )
        self._score_chances = solver.score_chances(keep, rolls_left)
        self._roll_chances = solver.roll_chances(keep, rolls_left)

    def explain(self, remark: str = "") -> str:
        """Return what the reroll is for, and why it passes over a more obvious move, if it does.

        Any `remark` follows the sentence that names the aims.
        """
        solver, rules, card = self._solver, self._rules, self._card
        aims = (solver.goal and self._aims(solver.goal.value_of)) or self._aims(
            lambda score: score.gain + expected_to_come(rules, card.after(score))
        )
        open_boxes, faces = rules.open_boxes(card), set(self._keep)
        box = UPPER[min(faces) - 1] if len(faces) == 1 else open_boxes[0] if open_boxes else YAHTZEE
        is_collecting = box in UPPER and faces <= {FACE_OF[box]}
        if is_collecting and earns_bonus(rules, card, box, len(self._keep)):
            template = _("{keep}: in {box} that already earns the BONUS. Roll the rest for more.")
        elif (
            is_collecting
            and open_boxes == [box]
            and not (rules.automatic or 0 < self._bonus_count(box) <= BONUS_SHARE)
        ):
            template = _("{keep}: only {box} is left, so roll for as many as you can.")
        elif aims:
            return " ".join(
                filter(None, [self._name_aims(aims), remark or self._why_not_the_obvious()])
            )
        else:
            template = _("{keep}: rolling the others cannot make things worse.")
        reason = template.format(keep=self._keep_words, box=box in rules.boxes and rules.label(box))
        return f"{reason} {remark}".rstrip()

    def explain_for_target(self, purpose: str) -> str:
        """Return how the reroll serves the solver's goal. `purpose` is, say, "to win"."""
        assert self._solver.goal
        value_of = self._solver.goal.value_of
        aims, possible = self._aims(value_of), self._solver.possible
        hopes = [score for score in possible.scores if self._solver.rounded(value_of(score))]
        if len(aims) > 1 or not (aims and all(_meets(hope, aims[0]) for hope in hopes)):
            return self.explain(_("That is your best way {purpose}.").format(purpose=purpose))
        template = _("Only {aim} leaves a way {purpose}. {keep} to try for it ({chance} chance).")
        if all(hope.extra_turn or hope.yahtzee_bonus for hope in hopes):
            template += " " + _("A Yahtzee has been scored before, so this one is worth 100.")
        chance = whole_percent(aims[0].chance)
        return template.format(
            keep=self._keep_words, aim=aims[0].words, chance=chance, purpose=purpose
        )

    def _aims(self, value_of: Callable[[Score], float]) -> list[Aim]:
        """Return the better-than-average results, those that add most to the reroll first."""
        chances = self._score_chances
        mean = sum(value_of(score) * chance for score, chance in chances.items())
        good: dict[Box, list[Score]] = defaultdict(list)
        for score in chances:
            if score.box and score.gain and value_of(score) > mean + 1e-9:
                # A joker is one aim, whichever box it goes to.
                good[YAHTZEE if score.yahtzee_bonus else score.box].append(score)

        def upside(box: Box) -> float:
            return sum(chances[score] * (value_of(score) - mean) for score in good[box])

        # Dice are never kept for the sake of a face that is not among them.
        helped = [box for box in good if box not in UPPER or FACE_OF[box] in (self._keep or FACES)]
        boxes = sorted(helped or good, key=upside, reverse=True)
        aims = [self._aim(box, min(score.points for score in good[box])) for box in boxes]
        # More of a kept face is an aim in any player's eyes, even beside a far better one.
        own = UPPER[self._keep[0] - 1] if len(set(self._keep)) == 1 else None
        if own and own not in good and any(s.box == own and value_of(s) > 1e-9 for s in chances):
            aims.append(self._aim(own, FACE_OF[own] * max(BONUS_SHARE, len(self._keep) + 1)))
        return [aim for aim in aims if aim.chance < CERTAIN]

    def _aim(self, box: Box, least: int) -> Aim:
        """Return the aim for a box whose good scores begin at `least`, as a player would put it."""
        rules, goal = self._rules, self._solver.goal
        words, needs_the_points = rules.label(box), goal and goal.exact
        if box == YAHTZEE:
            words, least = _("another YAHTZEE") if box in self._card.boxes else words, 1
        elif face := FACE_OF.get(box):
            count, for_bonus = least // face, self._bonus_count(box)
            # Unless a target needs more, a player aims for the BONUS, or else for three of a face.
            if not needs_the_points:
                usual = min(count, max(BONUS_SHARE, self._keep.count(face) + 1))
                count = for_bonus if 0 < for_bonus <= count else usual
            words, least = _(DICE_COUNTS[count - 1]).format(box=words), count * face
            if for_bonus and count >= for_bonus:
                words = _("{aim} and the BONUS").format(aim=words)
        elif rules.rule_of[box].value is sum and (
            needs_the_points or self._chance_of(box, 1) > CERTAIN
        ):
            if self._chance_of(box, least) < self._chance_of(box, 1):
                words = _("at least {points} points in {box}").format(points=least, box=words)
        else:
            least = 1
        return Aim(words, box, least, self._chance_of(box, least))

    def _chance_of(self, box: Box, least: int) -> float:
        """Return the chance that the turn's final dice would score at least this in a box."""
        rolls = zip(DISTINCT_ROLLS, self._roll_chances, strict=True)
        return sum(chance for dice, chance in rolls if self._rules.points(box, dice) >= least)

    def _bonus_count(self, box: Box) -> int:
        """Return the fewest dice in this upper box that earn the BONUS, or 0 if none do."""
        return next((n for n in range(1, 6) if earns_bonus(self._rules, self._card, box, n)), 0)

    def _name_aims(self, aims: list[Aim]) -> str:
        """Return a sentence with the chief aim, and a second aim or the box to fall back on."""
        # A player would not think of a long shot as the aim while there is a likelier one.
        aims = [aim for aim in aims if aim.chance >= LONG_SHOT] or aims[:1]
        # Naming an aim that other dice serve better would argue for keeping those.
        direct = list(filter(self._is_the_direct_way, aims))
        chief, *others = direct or aims
        second = max(others, key=lambda other: other.chance, default=None)
        first, last = sorted([chief, second or chief], key=lambda aim: -aim.chance)
        fallback = self._fallback_box(chief)
        fields = {
            "keep": self._keep_words,
            "aim": chief.words,
            "chance": whole_percent(chief.chance),
        }
        plain = _("{keep} to try for {aim} ({chance} chance).").format_map(fields)
        if fallback and (not second or self._chance_of(fallback, 1) > CERTAIN > second.chance * 2):
            template = _("{keep} to try for {aim} ({chance} chance), with {box} to fall back on.")
        elif second:
            template = _("{keep} to try for {aim} ({chance} chance) or {other} ({its_chance}).")
            if not direct:
                template = _(
                    "{keep} so that you can go for either {aim} ({chance} chance) "
                    "or {other} ({its_chance})."
                )
            fields |= {"aim": first.words, "chance": whole_percent(first.chance)}
            fields |= {"other": last.words, "its_chance": whole_percent(last.chance)}
        elif not direct and sum(self._other_boxes(chief).values()) > UNLIKELY:
            return plain + " " + _("That leaves more ways to score if you miss.")
        else:
            return plain
        fuller = template.format(box=fallback and self._rules.label(fallback), **fields)
        # An aim that explains the move alone is not worth a second line.
        is_enough = direct and chief.chance >= UNLIKELY and first.chance < 2 * chief.chance
        is_safe = fallback and fallback not in UPPER and self._chance_of(fallback, 1) > CERTAIN
        return plain if is_enough and not is_safe and width(fuller) > LINE else fuller

    def _fallback_box(self, aim: Aim) -> Box | None:
        """Return the other box in which most of the turns that miss the aim score, if any."""
        misses = self._other_boxes(aim)
        likely = (box for box in misses if misses[box] > 0.6 * (1 - aim.chance))
        # A box for a face that is not kept does not look like a fallback.
        return next((box for box in likely if box not in UPPER or FACE_OF[box] in self._keep), None)

    def _other_boxes(self, aim: Aim) -> dict[Box, float]:
        """Return the chance that the turn scores in each box other than the aim's."""
        misses: dict[Box, float] = defaultdict(float)
        for score, chance in self._score_chances.items():
            if score.points and score.box and score.box != aim.box and not score.yahtzee_bonus:
                misses[score.box] += chance
        return misses

    def _is_the_direct_way(self, aim: Aim) -> bool:
        """Return whether no other dice could be kept for a clearly better try at the aim."""
        possible = self._solver.possible
        is_aim = [float(_meets(score, aim)) for score in possible.scores]
        chances = TurnValues(possible, is_aim).keep_values(self._rolls_left)
        rerolls = (one.reroll for one in self._solver.options(self._dice, self._rolls_left))
        keeps = [self._keep, *(kept_dice(self._dice, reroll) for reroll in rerolls if reroll)]
        own, *others = (chances[len(keep)][KEEP_INDEX[keep]] for keep in keeps)
        return bool(own >= 0.9 * max(others))

    def _why_not_the_obvious(self) -> str:
        """Return why the reroll breaks up a full house, two pairs or a bigger group, or else ""."""
        dice, keep, filled = self._dice, self._keep, self._card.boxes
        face = max(dice, key=lambda one: (dice.count(one), one))
        box, counts = UPPER[face - 1], sorted(map(dice.count, set(dice)))
        wants_house = "full-house" not in filled and self._card.turns_left > 1
        is_higher = keep and keep[0] > face
        if len(set(keep)) > 1:
            why = _("Keeping a fourth die for the straight leaves fewer ways to score.")
            return why if self._breaks_up_four_of_a_straight() else ""
        if wants_house and counts == [2, 3]:
            return _("A later turn will probably bring another FULL HOUSE.")
        if wants_house and counts == [1, 2, 2] and len(keep) == 2:
            return _("Keeping both pairs for FULL HOUSE scores less on average.")
        if face in keep or dice.count(face) <= max(1, len(keep)):
            return ""
        # A filled box explains nothing if the dice are kept for another kind of box.
        is_for_own_box = keep and UPPER[keep[0] - 1] not in filled
        if box in filled and is_for_own_box and not (is_higher and "three-of-a-kind" not in filled):
            template = _("Your {face}s help less, as {box} is filled.")
        else:
            template = _("Higher dice score more than your {face}s would.") if is_higher else ""
        return template.format(face=face, box=self._rules.label(box))

    def _breaks_up_four_of_a_straight(self) -> bool:
        """Return whether the dice lack just one for five in a row, yet only three are kept."""
        rules = self._rules
        is_wanted = any(
            box in ("large-straight", "straight") for box in rules.open_boxes(self._card)
        )
        held = (run.intersection(self._dice) for run in ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6}))
        keep = set(self._keep)
        is_three = len(keep) == len(self._keep) == 3
        return is_wanted and is_three and any(len(four) == 4 and keep < four for four in held)


def earns_bonus(rules: Rules, card: Card, box: Box, count: int) -> bool:
    """Return whether this many dice in an open upper box would earn the BONUS."""
    face = FACE_OF[box]
    points = rules.points(box, (face,) * count + (7 - face,) * (5 - count))
    return box not in card.boxes and rules.score(card, box, points).bonus > 0


def takes_any_dice(rules: Rules, box: Box) -> bool:
    """Return whether a box is one such as CHANCE, which every roll fits."""
    return rules.rule_of[box].pattern is any_dice


def _meets(score: Score, aim: Aim) -> bool:
    """Return whether a score is in the aim's box, with enough points.



    A joker that earns the YAHTZEE BONUS meets only an aim at YAHTZEE, whichever box it fills.
    """
    if score.yahtzee_bonus:
        return aim.box == YAHTZEE
    return score.box == aim.box and score.points >= aim.least
