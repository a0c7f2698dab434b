"""Splits the cost of a move into this turn, the BONUS and later turns, and puts that into words."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

from yahtz.coach.aims import BONUS_SHARE, RankedMoves
from yahtz.coach.moves import chance_words, points_words
from yahtz.language import N_, _, decimal, percent
from yahtz.levels import PER_POINT, box_tenths
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, Box, any_dice
from yahtz.solver.keeps import points_of_rolls
from yahtz.solver.turn import Option, kept_dice
from yahtz.solver.values import PERCENTAGE, POINTS, worth_of_bonus
from yahtz.terminal.text import spaced

PLACES = (N_("{amount} this turn"), N_("{amount} on the BONUS"), N_("{amount} in later turns"))


class Cost(NamedTuple):
    """How a move differs from the best on average, in three parts that add up to the difference.

    A loss is negative. The unit is points or, where the goal is the percentage, percent at level 1.
    """

    this_turn: float
    # The BONUS, whether it is earned in this turn or later.
    bonus: float
    later: float


def costs_of(ranked: RankedMoves) -> list[Cost]:
    """Return the cost of each move against the first. The goal must be points or the percentage."""
    rules, card = ranked.solver.rules, ranked.solver.card
    kind, unit = (PERCENTAGE, PER_POINT) if ranked.is_in_percentage else (POINTS, 1)

    def bonus_with(score: Score) -> float:
        return unit * score.bonus + worth_of_bonus(rules, card.after(score), kind)

    now, bonus = _gains_this_turn(ranked), _gains_over_best(ranked, bonus_with)
    totals = [option.value - ranked.options[0].value for option in ranked.options]
    parts = zip(now, bonus, totals, strict=True)
    return [Cost(turn, on_bonus, total - turn - on_bonus) for turn, on_bonus, total in parts]


def moves_json(ranked: RankedMoves) -> list[dict[str, object]]:
    """Return the moves as JSON. Those that are ranked by points have their cost."""
    moves: list[dict[str, object]] = [
        {"reroll": one.reroll, "box": one.score and one.score.box, "expected": one.expected}
        for one in ranked.options
    ]
    if moves and not ranked.solver.goal:
        for move, cost in zip(moves, costs_of(ranked), strict=True):
            move["parts"] = cost._asdict()
    return moves


def endings_json(ranked: RankedMoves) -> list[dict[str, object]]:
    """Return each box and points that the turn can end in after the first move, likeliest first."""
    chances: dict[tuple[Box | None, int], float] = defaultdict(float)
    for score, chance in ranked.score_chances(ranked.options[0]).items():
        chances[score.box, score.points] += chance
    ordered = sorted(chances.items(), key=lambda ending: -ending[1])
    return [{"box": box, "points": points, "chance": chance} for (box, points), chance in ordered]


def against_tempting_move(ranked: RankedMoves) -> RankedMoves:
    """Keep the best move and one rival.

    That is the runner-up, unless a move that is ahead this turn holds what the dice already make.
    """
    best, *others = ranked.options
    gains = dict(zip(ranked.options, _gains_this_turn(ranked), strict=True))
    ahead = sorted((one for one in others if round(gains[one], 1) > 0), key=gains.__getitem__)
    tempting = (one for one in reversed(ahead) if _holds_what_is_made(ranked, one))
    return ranked._replace(options=[best, *islice(chain(tempting, others), 1)])


def _holds_what_is_made(ranked: RankedMoves, option: Option) -> bool:
    """Return whether a move keeps or scores an open box's pattern, or three of its face."""
    rules = ranked.solver.rules
    for box in rules.open_boxes(ranked.solver.card):
        least = BONUS_SHARE * FACE_OF[box] if box in FACE_OF else 1
        if rules.rule_of[box].pattern is any_dice or rules.points(box, ranked.dice) < least:
            continue
        if option.score.box == box if option.score else ranked.least_points(option, box) >= least:
            return True
    return False


def explain_cost(ranked: RankedMoves) -> list[str]:
    """Say what the second move would do in place of the first: in full, and then in short."""
    solver, (best, other) = ranked.solver, ranked.options
    move = _move_as_subject(ranked, other)
    if solver.goal and not ranked.is_in_percentage:
        high, low = (chance_words(solver.rounded(o.value), solver.is_exact) for o in (best, other))
        told = _("{move} instead makes your chance {low}, not {high}.")
        return [told.format(move=move, low=low, high=high)] if low != high else []
    cost = costs_of(ranked)[1]
    gains = _parts_words(ranked, cost, sign=1, with_unit=True)
    losses = _parts_words(ranked, cost, sign=-1, with_unit=not gains)
    if not losses:
        return [_("{move} instead is about as good.").format(move=move)]
    told = _("{move} instead loses {losses}.")
    if gains:
        told = _("{move} instead gains {gains}, but loses {losses}.")
    told = told.format(move=move, gains=gains, losses=losses)
    in_full = [_("On average, {text}").format(text=told[0].lower() + told[1:])]
    if solver.card.turns_left > 1:
        in_full.append(_box_used(ranked, cost))
    if -sum(cost) < ranked.about_equal:
        in_full.append(_("The two moves are about equal."))
    return [" ".join(filter(None, in_full)), told]


def _gains_this_turn(ranked: RankedMoves) -> list[float]:
    """Return how much more each move averages in this turn than the first, without the BONUS."""
    if ranked.is_in_percentage:
        return _gains_over_best(ranked, lambda score: box_tenths(score) / 10)
    return _gains_over_best(ranked, lambda score: score.gain - score.bonus)


def _gains_over_best(ranked: RankedMoves, measure: Callable[[Score], float]) -> list[float]:
    """Return how much more a measure of the score averages after each move than the first."""
    means = ranked.solver.means(measure, ranked.dice, ranked.rolls_left, ranked.options)
    return [mean - means[0] for mean in means]


def _parts_words(ranked: RankedMoves, cost: Cost, sign: int, with_unit: bool) -> str:
    """List the gains (`sign` 1) or the losses (-1), largest first, except any that round to 0."""
    places = list(PLACES)
    if ranked.is_in_percentage:
        # That part also holds what this turn's points earn through the final total.
        places[-1] = N_("{amount} later")
    amounts = [round(sign * part / ranked.level, 1) for part in cost]
    parts: list[str] = []
    for amount, place in sorted(zip(amounts, places, strict=True), reverse=True):
        if amount > 0:
            words = points_words(amount) if with_unit and not parts else decimal(amount)
            words = percent(amount, ".1f") if ranked.is_in_percentage else words
            parts.append(_(place).format(amount=words))
    return f" {_('and')} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _box_used(ranked: RankedMoves, cost: Cost) -> str:
    """Name the box that the second move fills, where that explains its cost."""
    rules, (best, other) = ranked.solver.rules, ranked.options
    if not other.score:
        return ""
    if not (used := other.score.box):
        return _("That move uses up no box.")
    if best.score and best.score.box:
        told = _("That move uses up {used}, and leaves {spared} open.")
        return told.format(used=rules.label(used), spared=rules.label(best.score.box))
    # A box that the best move is for is no argument against this one.
    # In reveal, either CHANCE is as good as the other.
    alike = [b for b in rules.boxes if points_of_rolls(rules, b) == points_of_rolls(rules, used)]
    if cost.later > min(cost) or any(ending.box in alike for ending, _odds in ranked.aims()):
        return ""
    return _("That move uses up {used}.").format(used=rules.label(used))


def _move_as_subject(ranked: RankedMoves, option: Option) -> str:
    """Name a move as the subject of a sentence."""
    if not option.score:
        faces = spaced(kept_dice(ranked.dice, option.reroll))
        return _("Keeping {faces}").format(faces=faces) if faces else _("Rerolling all five")
    if not option.score.box:
        return _("Taking no score")
    box = ranked.solver.rules.label(option.score.box)
    return _("Taking {points} in {box}").format(points=option.score.points, box=box)
