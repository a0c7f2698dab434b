"""Says why a move is the best: what it is for, its chance, and what the next best move lacks.

A reason is a list of sentences, the most needed first, so that a short screen can drop the last.
"""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.coach.aims import BONUS_SHARE, Aim, Outcomes
from yahtz.coach.moves import whole_percent
from yahtz.dice import Dice
from yahtz.language import _, decimal
from yahtz.levels import box_tenths
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.turn import ABOUT_EQUAL, Option, TurnSolver, kept_dice
from yahtz.terminal.text import spaced, wrap

# A difference between two chances that is smaller than this explains nothing.
LEAST_DIFFERENCE = 0.02


class RankedMoves(NamedTuple):
    """A position, its solver, and its moves: the one to explain, and then the one that it beats."""

    solver: TurnSolver
    dice: Dice
    rolls_left: int
    options: Sequence[Option]

    def outcomes(self, reroll: Option) -> Outcomes:
        return Outcomes(self.solver, kept_dice(self.dice, reroll.reroll), self.rolls_left)


def explain_move(ranked: RankedMoves) -> list[str]:
    """Return the reason for the first move. Its first sentence names the move."""
    best, *others = ranked.options
    # A move that is about equal lacks nothing worth saying.
    margin = 1e-9 if ranked.solver.goal else ABOUT_EQUAL
    other = others[0] if others and best.value >= others[0].value + margin else None
    if best.score:
        sentences = [_box_purpose(ranked.solver, best.score), other and _box_gain(ranked, other)]
    else:
        outcomes = ranked.outcomes(best)
        aims = outcomes.aims(to_beat=ranked.solver.options(ranked.dice, 0)[0].value)
        gain = other and _reroll_gain(ranked, outcomes, aims, other)
        sentences = [_reroll_purpose(outcomes, aims), gain]
    return [sentence for sentence in sentences if sentence]


def fitted(sentences: Sequence[str], columns: int, rows: int) -> list[str]:
    """Return the lines of as many sentences as fit in the rows. The first is always kept."""
    texts = (" ".join(sentences[:count]) for count in range(len(sentences), 1, -1))
    fitting = (lines for text in texts if len(lines := wrap(text, columns)) <= rows)
    return next(fitting, wrap(sentences[0], columns))


def points_words(points: int) -> str:
    return _("1 point") if points == 1 else _("{count} points").format(count=points)


def _reroll_purpose(outcomes: Outcomes, aims: Sequence[Aim]) -> str:
    """Name the dice to keep, the one or two results that they are kept for, and their chances."""
    faces = spaced(outcomes.keep)
    keep = _("Keep {faces}").format(faces=faces) if faces else _("Reroll all five")
    if not aims:
        return _("{keep}, and roll for more.").format(keep=keep)
    first, *second = sorted(aims, key=lambda aim: -aim.chance)
    fields = {"keep": keep, "aim": first.words, "chance": whole_percent(first.chance)}
    if fallback := outcomes.fallback_box():
        template = _("{keep} to try for {aim} ({chance} chance), with {box} to fall back on.")
        fields["box"] = outcomes.solver.rules.label(fallback)
    elif second:
        template = _("{keep} to try for {aim} ({chance} chance) or {other} ({its_chance}).")
        fields |= {"other": second[0].words, "its_chance": whole_percent(second[0].chance)}
    else:
        template = _("{keep} to try for {aim} ({chance} chance).")
    return template.format_map(fields)


def _reroll_gain(ranked: RankedMoves, ours: Outcomes, aims: Sequence[Aim], other: Option) -> str:
    """Say how often a reroll beats stopping, or which aim suffers most from another reroll."""
    if other.score:
        chance = ours.chance_that(lambda value: value > other.value + 1e-9)
        stop = _("no score")
        if box := other.score.box:
            box = ranked.solver.rules.label(box)
            stop = _("{points} in {box}").format(points=other.score.points, box=box)
        beats = _("The chance of doing better than {stop} is {chance}.")
        return beats.format(stop=stop, chance=whole_percent(chance))
    theirs = ranked.outcomes(other)
    drops = [(aim, aim.chance - theirs.chance_of(aim.box, aim.least)) for aim in aims]
    if not (drops := [(aim, drop) for aim, drop in drops if drop >= LEAST_DIFFERENCE]):
        return ""
    aim, drop = max(drops, key=lambda pair: pair[0].worth * pair[1])
    template = _("Keeping {faces} lowers the chance of {aim} from {high} to {low}.")
    if not theirs.keep:
        template = _("Rerolling all five lowers the chance of {aim} from {high} to {low}.")
    high, low = whole_percent(aim.chance), whole_percent(aim.chance - drop)
    return template.format(faces=spaced(theirs.keep), aim=aim.words, high=high, low=low)


def _box_purpose(solver: TurnSolver, score: Score) -> str:
    """Name the box and its points, and anything more that they earn."""
    rules, after = solver.rules, solver.card.after(score)
    if score.box is None:
        return _("Stop with no score, which fills no box.")
    open_faces = [FACE_OF[box] for box in reversed(UPPER) if box not in after.boxes]
    is_on_track = (
        0 < rules.bonus_at - after.upper <= BONUS_SHARE * sum(open_faces[: after.turns_left])
    )
    template = _("Take {points} in {box}.")
    if score.extra_turn:
        template = _("Take {points} in {box}, and an extra turn.")
    elif score.yahtzee_bonus:
        template = _("Take {points} in {box}, and the YAHTZEE BONUS.")
    elif score.bonus:
        template = _("Take {points} in {box}: that earns the {bonus} point BONUS.")
    elif is_on_track and score.box in UPPER and score.points >= BONUS_SHARE * FACE_OF[score.box]:
        template = _("Take {points} in {box}: that keeps you on track for the BONUS.")
    box = rules.label(score.box)
    return template.format(points=points_words(score.points), box=box, bonus=score.bonus)


def _box_gain(ranked: RankedMoves, other: Option) -> str:
    """Say what a reroll would risk, or what another box would give now and in later turns."""
    best = ranked.options[0]
    if not (best.score and other.score and other.score.box):
        chance = ranked.outcomes(other).chance_that(lambda value: value < best.value - 1e-9)
        risk = _("The chance that a reroll ends worse is {chance}.")
        return risk.format(chance=whole_percent(chance))
    goal, now = ranked.solver.goal, other.score.gain - best.score.gain
    later = other.expected - best.expected - now
    if goal and goal.kind == "percentage" and box_tenths(other.score) < box_tenths(best.score):
        template = _("{box} would do worse for the percentage.")
    elif now > 0 and not goal:
        template = _("{box} would give {now} more now, but {later} less in later turns.")
    elif now >= 0 or (later <= -ABOUT_EQUAL and not goal):
        template = _("{box} is worth more if it stays open.")
    elif later >= ABOUT_EQUAL and not goal:
        template = _("{box} would give {now} less now, and only {later} more in later turns.")
    else:
        template = _("{box} would give {now} less.")
    box = ranked.solver.rules.label(other.score.box)
    return template.format(box=box, now=points_words(abs(now)), later=decimal(abs(later)))
