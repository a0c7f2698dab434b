"""Says what a worse move loses against the best, by naming the largest part of the difference.

The solver's values split that difference exactly: into this turn and later turns, and apart from
that into the BONUS and the rest. A part that is too small to explain it is left unsaid.
"""

from collections.abc import Callable, Sequence

from yahtz.coach.aims import BONUS_SHARE, CERTAIN, Aim, Outcomes, RankedMoves, intended_aim
from yahtz.coach.moves import points_words, whole_percent
from yahtz.language import _, decimal
from yahtz.levels import PER_POINT, box_tenths, percentage_worth
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.solver.turn import ABOUT_EQUAL, TurnSolver
from yahtz.solver.values import PERCENTAGE, POINTS, worth_of_bonus
from yahtz.terminal.text import spaced

# A part that is less of the cost than this is never named.
LEAST_SHARE = 1 / 3
# A difference between two chances that is smaller than this explains nothing.
LEAST_DIFFERENCE = 0.02
# The upper boxes that are still open are named if there are no more than this.
MOST_BOXES_NAMED = 2

# The chance of each score that can end the turn after a move.
Endings = dict[Score, float]


def explain_cost(ranked: RankedMoves, best_ends: Endings, aims: Sequence[Aim]) -> list[str]:
    """Say why the second move is worse than the first, which has these endings and aims.

    Return a sentence and perhaps a shorter one that could do, or none if nothing explains it.
    """
    sentence = _("{move} {effect}.")
    if (other := ranked.options[1]).score:
        cost = Cost(ranked, best_ends, {other.score: 1.0}, aims)
        move, effect = _taking(ranked.solver, other.score), cost.effect_of_scoring(other.score)
        return [sentence.format(move=move, effect=effect)] if effect else []
    theirs, sentences = ranked.outcomes(other), []
    cost, keep = Cost(ranked, best_ends, theirs.score_chances, aims), spaced(theirs.keep)
    move = _("Keeping {faces}").format(faces=keep) if keep else _("Rerolling all five")
    own_aim = intended_aim(theirs, ranked.dice)
    is_other_aim = own_aim and own_aim.box not in [aim.box for aim in aims]
    if own_aim and is_other_aim and (effect := cost.effect_of_rerolling(theirs, in_brief=True)):
        told = _("{move} for {aim} fails {chance} of the time, and {effect}.")
        fails = whole_percent(1 - own_aim.chance)
        sentences.append(told.format(move=move, aim=own_aim.words, chance=fails, effect=effect))
    if effect := cost.effect_of_rerolling(theirs, in_brief=False):
        sentences.append(sentence.format(move=move, effect=effect))
    return sentences


class Cost:
    """How much worse one move is than the best, and how that divides.

    Each `effect` method returns words that follow the name of the worse move, or "" if no one part
    explains enough.
    """

    def __init__(
        self, ranked: RankedMoves, best_ends: Endings, other_ends: Endings, aims: Sequence[Aim]
    ) -> None:
        self._solver = solver = ranked.solver
        self._aims = aims
        self._best, self._other = ranked.options[:2]
        self._best_ends, self._other_ends = best_ends, other_ends
        self.total = self._best.value - self._other.value
        self._in_percentage = bool(solver.goal and solver.goal.kind == "percentage")
        # A chance to win, or to reach a score, is not a sum of turns, and so cannot be split.
        self._can_be_split = self._in_percentage or not solver.goal
        # How many more points the best move scores this turn, whatever the goal is.
        self._points_now = self._difference(lambda score: score.gain)
        self.now = self._difference(self._worth_now)
        self.later = self.total - self.now
        self.is_mostly_bonus = self._can_be_split and self._difference(self._bonus) > self.total / 2

    def effect_of_scoring(self, score: Score) -> str:
        """Say what is lost by ending the turn with this score."""
        if self.is_mostly_bonus:
            return self._bonus_after(score)
        best = self._best.score
        is_used_anyway = _chance_of_box(self._best_ends, score.box) > 1 / 2
        is_mostly_later = self._can_be_split and self.later > self.now
        adds_less = best and self._in_percentage and box_tenths(score) < box_tenths(best)
        if adds_less and not is_mostly_later:
            return _("does worse for the percentage")
        if (is_mostly_later and not is_used_anyway) or (best and score.gain >= best.gain):
            return self._using_up(score)
        if best:
            return self._fewer_points(score, best)
        if not self._can_be_split:
            return ""
        return self._stopping_too_soon(score) or (self._using_up(score) if is_mostly_later else "")

    def effect_of_rerolling(self, theirs: Outcomes, in_brief: bool) -> str:
        """Say what the worse reroll loses. `in_brief` is for a sentence that has a chance in it."""
        if self.is_mostly_bonus:
            return self._bonus_at_risk(theirs, in_brief)
        losses = self._aims_given_up(theirs)
        if sum(losses.values()) >= self.total * (1 / 2 if self._can_be_split else LEAST_SHARE):
            dearest = next(iter(losses))
            if in_brief or (len(losses) > 1 and losses[dearest] < self.total / 2):
                words = f" {_('and')} ".join(aim.dice_words for aim in losses)
                return _("makes {aims} less likely").format(aims=words)
            effect = _("cuts the chance of {aim} from {high} to {low}")
            return effect.format_map(_two_chances(dearest, theirs))
        if not self._can_be_split:
            return ""
        # Where a sure score was passed up, its points are the plainest part of the cost.
        best = self._best.score
        if self.now < self.total * (LEAST_SHARE if best else 1 / 2):
            return self._box_put_at_risk()
        if best and not in_brief:
            chance = whole_percent(_chance(self._other_ends, lambda one: one.gain < best.gain))
            effect = _("scores less than {points} {chance} of the time")
            return effect.format(points=points_words(best.gain), chance=chance)
        if self._points_now < ABOUT_EQUAL:
            return ""
        return _("averages {points} points less this turn").format(points=decimal(self._points_now))

    def _fewer_points(self, score: Score, best: Score) -> str:
        effect = _("gives {points} less")
        if not self._solver.goal and self.later >= ABOUT_EQUAL:
            effect = _("gives {points} less now, and {later} less in later turns")
        elif not self._solver.goal and self.later <= -ABOUT_EQUAL:
            effect = _("gives {points} less now, and only {later} more in later turns")
        points = points_words(best.gain - score.gain)
        return effect.format(points=points, later=decimal(abs(self.later)))

    def _stopping_too_soon(self, score: Score) -> str:
        more = _chance(self._best_ends, lambda one: one.gain > score.gain)
        less = _chance(self._best_ends, lambda one: one.gain < score.gain)
        if not less and 0 < more < CERTAIN:
            effect = _("stops too soon: rolling on scores more {chance} of the time, never less")
            return effect.format(chance=whole_percent(more))
        if self._points_now < ABOUT_EQUAL:
            return ""
        effect = _("stops too soon: rolling on averages {points} points more this turn")
        return effect.format(points=decimal(self._points_now))

    def _using_up(self, score: Score) -> str:
        if not score.box:
            return ""
        if self._solver.goal:
            return _("uses up a box that is worth more if it stays open")
        effect = _("uses up that box, which costs {later} points in later turns")
        if -self.now >= ABOUT_EQUAL:
            effect = _("gains {now} now, but using up that box costs {later} in later turns")
        now = points_words(round(-self.now)) if self._best.score else decimal(-self.now)
        return effect.format(now=now, later=decimal(self.later))

    def _box_put_at_risk(self) -> str:
        """Name the box that the worse reroll most dearly uses up, and how often it does."""
        usual = _mean(self._best_ends, self._worth_later)

        def loss(box: Box) -> float:
            return self._difference(lambda one: (self._worth_later(one) - usual) * (one.box == box))

        rules = self._solver.rules
        box = max(rules.open_boxes(self._solver.card), key=loss)
        chance = _chance_of_box(self._other_ends, box)
        is_likelier = chance - _chance_of_box(self._best_ends, box) >= LEAST_DIFFERENCE
        if not is_likelier or loss(box) < LEAST_SHARE * self.total:
            return ""
        effect = _("ends in {box} {chance} of the time, a box that is worth more later")
        return effect.format(box=rules.label(box), chance=whole_percent(chance))

    def _aims_given_up(self, theirs: Outcomes) -> dict[Aim, float]:
        """Return what the other reroll loses on each of the best move's aims, dearest first."""

        def drop(aim: Aim) -> float:
            return aim.chance - theirs.chance_of(aim.box, aim.least)

        def loss(aim: Aim) -> float:
            return drop(aim) * (aim.value - self._other.value)

        aims = [aim for aim in self._aims if drop(aim) >= LEAST_DIFFERENCE]
        return {aim: loss(aim) for aim in sorted(aims, key=loss, reverse=True)}

    def _bonus_after(self, score: Score) -> str:
        """Say where a score leaves the BONUS."""
        card = self._solver.card.after(score)
        short, few_open = self._solver.rules.bonus_at - card.upper, self._few_upper_boxes(card)
        if score.box not in UPPER and not self._best_builds_the_bonus():
            return _("leaves later bad rolls less room, which puts the BONUS at risk")
        if few_open:
            effect = _("leaves you {short} short of the BONUS, with only {boxes} open")
        elif all(box in card.boxes for box in UPPER):
            effect = _("misses the BONUS by {short}")
        elif score.box not in UPPER:
            return self._nothing_for_the_bonus()
        elif _is_under_par(score):
            effect = _("sets back the BONUS, which needs about three of each face")
        else:
            effect = _("does less for the BONUS, and leaves you {short} short of it")
        return effect.format(short=short, boxes=few_open)

    def _nothing_for_the_bonus(self) -> str:
        """Say that a score adds nothing, and name any upper box that rolling on usually fills."""
        chances = {box: _chance_of_box(self._best_ends, box) for box in UPPER}
        box = max(UPPER, key=chances.__getitem__)
        if self._best.score or chances[box] < 1 / 2:
            return _("does nothing for the BONUS")
        effect = _("does nothing for the BONUS; rolling on fills {box} {chance} of the time")
        return effect.format(box=self._solver.rules.label(box), chance=whole_percent(chances[box]))

    def _bonus_at_risk(self, theirs: Outcomes, in_brief: bool) -> str:
        """Say what a reroll does to the BONUS."""
        card = self._solver.card
        if not in_brief and (aims := [a for a in self._aims_given_up(theirs) if a.box in UPPER]):
            effect = _("hurts the BONUS: the chance of {aim} falls from {high} to {low}")
            return effect.format_map(_two_chances(aims[0]._replace(earns_bonus=False), theirs))
        if not self._best_builds_the_bonus():
            if self._difference(_is_under_par) < 0:
                return _("more often wastes one of ONES to SIXES, which the BONUS needs")
            effect = _("makes the BONUS less likely")
            if self._points_now >= ABOUT_EQUAL and not in_brief:
                effect = _("averages {points} points less this turn, and hurts the BONUS later")
            return effect.format(points=decimal(self._points_now))
        if few_open := self._few_upper_boxes(card):
            effect = _("hurts the BONUS: you are {short} short, with only {boxes} open")
            return effect.format(short=self._solver.rules.bonus_at - card.upper, boxes=few_open)
        return _("does less for the BONUS")

    def _best_builds_the_bonus(self) -> bool:
        """Return whether the best move adds to the subtotal, and does not merely spare a box."""

        def builds(score: Score) -> bool:
            return bool(score.bonus) or (score.box in UPPER and not _is_under_par(score))

        return self._difference(builds) >= LEAST_DIFFERENCE

    def _few_upper_boxes(self, card: Card) -> str:
        """Name the upper boxes that are open on a card, or return "" if they are too many."""
        labels = [self._solver.rules.label(box) for box in UPPER if box not in card.boxes]
        return f" {_('and')} ".join(labels) if len(labels) <= MOST_BOXES_NAMED else ""

    def _worth_now(self, score: Score) -> float:
        return percentage_worth(score) if self._in_percentage else score.gain

    def _worth_later(self, score: Score) -> float:
        return self._solver.value_of(score) - self._worth_now(score)

    def _bonus(self, score: Score) -> float:
        """Return what the BONUS is worth with this score: earned now, or still to be earned."""
        rules, card = self._solver.rules, self._solver.card.after(score)
        kind, unit = (PERCENTAGE, PER_POINT) if self._in_percentage else (POINTS, 1)
        return unit * score.bonus + worth_of_bonus(rules, card, kind)

    def _difference(self, measure: Callable[[Score], float]) -> float:
        """Return how much higher a measure is after the best move than the other, on average."""
        return _mean(self._best_ends, measure) - _mean(self._other_ends, measure)


def _mean(endings: Endings, measure: Callable[[Score], float]) -> float:
    return sum(chance * measure(score) for score, chance in endings.items())


def _chance(endings: Endings, test: Callable[[Score], bool]) -> float:
    return _mean(endings, test)


def _chance_of_box(endings: Endings, box: Box | None) -> float:
    return _chance(endings, lambda score: score.box == box)


def _is_under_par(score: Score) -> bool:
    """Return whether a score fills one of ONES to SIXES with fewer than three dice."""
    return score.box in FACE_OF and score.points < BONUS_SHARE * FACE_OF[score.box]


def _two_chances(aim: Aim, theirs: Outcomes) -> dict[str, str]:
    """Return an aim's words, with its chance after the best reroll and after the other."""
    low = theirs.chance_of(aim.box, aim.least)
    return {"aim": aim.words, "high": whole_percent(aim.chance), "low": whole_percent(low)}


def _taking(solver: TurnSolver, score: Score) -> str:
    if not score.box:
        return _("Taking no score")
    box = solver.rules.label(score.box)
    return _("Taking {points} in {box}").format(points=score.points, box=box)
