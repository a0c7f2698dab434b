"""Sorts a player's mistakes into a few kinds, so that the costliest habit can be named."""

from collections import defaultdict

from yahtz.coach.grader import GradedMove, Review
from yahtz.language import N_
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, any_dice

# Each kind of mistake by its name in `stats --json`, and the words for it.
HABITS = {
    "stopping-early": N_("stopping while a reroll is better"),
    "rolling-too-long": N_("rerolling dice that are good enough"),
    "keeping-wrong-dice": N_("keeping the wrong dice"),
    "neglecting-bonus": N_("neglecting the BONUS"),
    "spending-chance": N_("using up CHANCE too soon"),
    "giving-up-wrong-box": N_("wasting the wrong box"),
    "choosing-wrong-box": N_("putting good dice in the wrong box"),
}


def habit_costs(review: Review) -> dict[str, float]:
    """Return what each kind of mistake cost one seat, by its key in `HABITS`."""
    costs: dict[str, float] = defaultdict(float)
    for move in review.costliest():
        costs[kind_of_mistake(move)] += move.lost
    return costs


def kind_of_mistake(move: GradedMove) -> str:
    """Name a mistake by how the move played differs from the best one."""
    played, best, rules = move.played.score, move.best.score, move.game.rules
    if not played:
        return "rolling-too-long" if best else "keeping-wrong-dice"
    if not best:
        return "stopping-early"
    bonus_is_unpaid = not move.game.card.bonus
    if bonus_is_unpaid and _matching_dice(best) >= 3 > _matching_dice(played):
        return "neglecting-bonus"
    if played.box and rules.rule_of[played.box].pattern is any_dice:
        return "spending-chance"
    is_given_up = not played.points or 0 < _matching_dice(played) < 3
    return "giving-up-wrong-box" if is_given_up else "choosing-wrong-box"


def _matching_dice(score: Score) -> int:
    """Return how many dice count in a score in ONES to SIXES, or 0 for any other box."""
    return score.points // FACE_OF[score.box] if score.box in FACE_OF else 0
