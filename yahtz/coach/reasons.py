"""Says in a player's words why a move is the best. Every reason is worked out from the position."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from yahtz.coach.reroll_reasons import (
    BONUS_SHARE,
    DICE_COUNTS,
    RerollReason,
    earns_bonus,
    takes_any_dice,
)
from yahtz.dice import Dice
from yahtz.game import Game
from yahtz.language import _, decimal
from yahtz.levels import box_tenths
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.solver.keeps import PossibleScores, TurnValues, points_range
from yahtz.solver.turn import Option, TurnSolver, kept_dice


class Choice(NamedTuple):
    """A position, its solver, and its moves with the one to explain first."""

    solver: TurnSolver
    dice: Dice
    rolls_left: int
    options: Sequence[Option]

    @property
    def best(self) -> Option:
        return self.options[0]


class Target(NamedTuple):
    """Something other than points to play for, in the words that a reason needs."""

    # Where the player stands, as a sentence: "You are 34 points behind."
    standing: str
    # What the chance is a chance of: "to win".
    purpose: str


def ranked_choice(solver: TurnSolver, dice: Dice, rolls_left: int) -> Choice:
    """Return a position's moves, best first. Of equal rerolls, the one that looks right leads.

    That is a run before dice with a gap, such as 3 4 5 6 before 1 3 4 5, and then high before low.
    """

    def look(option: Option) -> tuple[int, int, int]:
        keep = kept_dice(dice, option.reroll)
        return len(option.reroll), keep[-1] - keep[0] if keep else 0, -sum(keep)

    def worth(option: Option) -> tuple[float, float]:
        return solver.rounded(option.value), round(option.expected, 9)

    groups = groupby(solver.options(dice, rolls_left), key=worth)
    return Choice(
        solver, dice, rolls_left, [one for _worth, tied in groups for one in sorted(tied, key=look)]
    )


def win_target(game: Game) -> Target:
    """Return the target of winning, with the gap between the seat in play and the best rival."""
    rivals = [card.total for seat, card in enumerate(game.cards) if seat != game.seat]
    lead = game.card.total - max(rivals)
    if not lead:
        return Target(_("The scores are level."), _("to win"))
    standing = _("You are {points} ahead.") if lead > 0 else _("You are {points} behind.")
    purpose = _("to tie") if _can_only_tie(game, -lead) else _("to win")
    return Target(standing.format(points=points_words(abs(lead))), purpose)


def _can_only_tie(game: Game, behind: int) -> bool:
    """Return whether this is the last turn, and its best score would just close the gap."""
    if game.card.turns_left > 1:
        return False
    scores = PossibleScores(game.rules, game.card).scores
    return max(one.gain for one in scores) == behind and not any(one.extra_turn for one in scores)


def need_target(need: int) -> Target:
    return Target(_("You need {points}.").format(points=points_words(need)), _("to get there"))


def points_words(points: int) -> str:
    return _("1 point") if points == 1 else _("{count} points").format(count=points)


def explain_move(choice: Choice, target: Target | None = None) -> str:
    """Return why the first move is the best: for the `target` if one is given, or else for points.

    Where every move does equally well for the target, the reason is about points.
    """
    best = choice.best
    worse = [option for option in choice.options if option.value < best.value - 1e-9]
    if target and worse:
        # The move that a player would weigh against it is the best for points among the worse.
        tempting = max(worse, key=lambda option: option.expected)
        return f"{target.standing} {_explain_for_target(choice, tempting, target.purpose)}"
    if not best.score:
        return RerollReason(choice.solver, choice.dice, choice.rolls_left, best.reroll).explain()
    return " ".join(
        filter(None, [_explain_box(choice, best.score), _bonus_to_come(choice, best.score)])
    )


def _explain_box(choice: Choice, score: Score) -> str:
    """Say what makes this box the one to fill: a bonus, a good score, or the least harm."""
    rules, card, box = choice.solver.rules, choice.solver.card, score.box
    if box is None:
        return _("No open box fits these dice.")
    fields = {"box": rules.label(box), "points": points_words(score.gain - score.bonus)}
    rerolls = [option.expected for option in choice.options if option.reroll]
    has_its_share = box in UPPER and score.points >= BONUS_SHARE * FACE_OF[box]
    if score.extra_turn:
        template = _("{box} gives {points} and an extra turn.")
    elif score.yahtzee_bonus:
        template = _("With the YAHTZEE BONUS, this joker gives {points} in {box}.")
    elif score.bonus:
        template = _("{box} gives {points}, and that earns the {bonus} point BONUS.")
    elif len(choice.options) == 1:
        template = _("{box} is the only box that these dice can go to.")
    elif card.turns_left == 1 and rerolls and max(rerolls) < score.gain:
        template = _("{box} gives a sure {points}; rolling again averages only {mean}.")
        fields["mean"] = decimal(max(rerolls))
    elif has_its_share and _is_on_track_for_bonus(rules, card.after(score)):
        template = _("Take {points} in {box}: that keeps you on track for the BONUS.")
    elif score.points >= points_range(rules, box)[1]:
        template = _("Take {points} in {box}. These dice may not come again.")
    elif score.points > (usual := _mean_in_one_turn(rules, box, lambda one: one.points)) + 0.5:
        template = _("Take {points} in {box} now. Left for later, it averages only {mean}.")
        fields["mean"] = decimal(usual, ".0f")
    else:
        return _explain_poor_score(choice, score, fields)
    return template.format(bonus=score.bonus, **fields)


def _bonus_to_come(choice: Choice, score: Score) -> str:
    """Say how the BONUS can still be earned, if this score passes up or falls short of it."""
    rules, after = choice.solver.rules, choice.solver.card.after(score)
    passes_it_up = any(one.score and one.score.bonus for one in choice.options)
    is_short = 0 < score.points < BONUS_SHARE * FACE_OF.get(score.box or "", 0)
    if after.bonus or not after.turns_left or not (passes_it_up or is_short or not score.points):
        return ""
    for count in range(1, BONUS_SHARE + 1):
        for box in UPPER:
            if earns_bonus(rules, after, box, count):
                dice = _(DICE_COUNTS[count - 1]).format(box=rules.label(box))
                return _("Later, {dice} will earn the BONUS.").format(dice=dice)
    return ""


def _explain_poor_score(choice: Choice, score: Score, fields: dict[str, str]) -> str:
    """Say what is gained by spending this box on dice that suit it badly."""
    rules, card, box = choice.solver.rules, choice.solver.card, score.box
    assert box
    # The first of these is the move played, in a review, or else the next best.
    others = [one.score for one in choice.options[1:] if one.score and one.score.box]
    richer = [other for other in others if other.gain > score.gain]
    other = next(iter(richer + others), None)
    is_hardest = not score.points and box == min(rules.open_boxes(card), key=partial(_odds, rules))
    is_for_percentage = rules.has_levels and choice.solver.goal
    if not other:
        template = _("{box} gives a sure {points}, which a reroll would put at risk.")
    elif is_for_percentage and score.points and box_tenths(score) >= 0 > box_tenths(others[0]):
        template, other = (
            _("{box} takes these dice without losing percentage, unlike {other}."),
            others[0],
        )
    elif other.box and takes_any_dice(rules, box) and takes_any_dice(rules, other.box):
        template = _("Take {points} in {box}; you will still have {other} for later.")
    elif richer and score.points > BONUS_SHARE:
        template = _("Take {points} in {box}, and save {other} for a better roll.")
    elif richer and is_hardest:
        template = _("Take 0 in {box}, the box you are least likely to make, and save {other}.")
    elif richer:
        template = _("Take just {points} in {box}, to save {other} for a better roll.")
    elif is_hardest:
        template = _("Nothing scores, and {box} is the box you are least likely to make.")
    elif not score.points:
        template = _("Nothing scores, and {box} is the cheapest box to give up.")
    elif takes_any_dice(rules, box) and other.box in UPPER[:2]:
        template = _("Take {points} in {box}; {other} stays open for a worse roll.")
    elif takes_any_dice(rules, box):
        template = _("Take {points} in {box}, and save {other} for a better roll.")
    else:
        template = _("{box} gives {points}, and no other box gives more for these dice.")
    return template.format(other=other and other.box and rules.label(other.box), **fields)


def _explain_for_target(choice: Choice, tempting: Option, purpose: str) -> str:
    """Say how the first move serves the target better than the `tempting` one."""
    solver, best, rules = choice.solver, choice.best, choice.solver.rules
    if not (score := best.score):
        return RerollReason(solver, choice.dice, choice.rolls_left, best.reroll).explain_for_target(
            purpose
        )
    other = tempting.score
    if score.box is None:
        return _("No open box fits these dice.")
    if solver.rounded(best.value) == 1:
        template = _("{points} in {box} makes you certain {purpose}.")
    elif not (other and other.box):
        template = _(
            "Take the sure {points} in {box}: a reroll could lower that, and your chance {purpose}."
        )
    elif score.bonus:
        template = _("{box} secures the BONUS now, and that is your best way {purpose}.")
    elif score.gain > other.gain:
        template = _(
            "{box} banks {extra} more than {other} now, and that is more likely {purpose}."
        )
    else:
        template = _(
            "Taking {points} in {box} keeps {other} open, which is your best way {purpose}."
        )
    return template.format(
        points=points_words(score.gain),
        box=rules.label(score.box),
        other=other and other.box and rules.label(other.box),
        extra=other and points_words(score.gain - other.gain),
        purpose=purpose,
    )


def _is_on_track_for_bonus(rules: Rules, card: Card) -> bool:
    """Return whether the BONUS is still to come, and three dice in each open box would earn it."""
    faces = [FACE_OF[box] for box in reversed(UPPER) if box not in card.boxes]
    return 0 < rules.bonus_at - card.upper <= BONUS_SHARE * sum(faces[: card.turns_left])


def _odds(rules: Rules, box: Box) -> float:
    """Return the chance that a whole turn spent on this box scores anything in it."""
    return _mean_in_one_turn(rules, box, lambda score: score.points > 0)


def _mean_in_one_turn(rules: Rules, box: Box, measure: Callable[[Score], float]) -> float:
    """Return the mean of a measure of the score, if a whole turn is spent on this one box."""
    only_box_open = Card({other: 0 for other in rules.boxes if other != box}, turns_left=1)
    possible = PossibleScores(rules, only_box_open)
    values = [float(measure(score)) if score.box == box else 0.0 for score in possible.scores]
    return TurnValues(possible, values).before_rolling()
