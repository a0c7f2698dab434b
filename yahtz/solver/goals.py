"""Goals other than points: reaching a score, winning, or the picture game's percentage."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from yahtz.game import Game
from yahtz.levels import GAINS_OVER, PER_POINT, percentage_worth, total_tenths
from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.distributions import Distribution, points_distribution
from yahtz.solver.endgame import endgame_solver
from yahtz.solver.keeps import PossibleScores
from yahtz.solver.targets import TargetCurve
from yahtz.solver.turn import LEAST_ESTIMATE, Goal, cache_by_next_card
from yahtz.solver.values import PERCENTAGE, expected_to_come

# An estimated chance to win is noisy and expected points are not, so moves are ranked by the chance
# plus this much for each point. The noise is greatest where the player picks the box, and in a
# game's last turns a tenth is enough. `scripts/bench winning` measures the result.
CHANCE_PER_POINT = {"classic": 0.002, "standard": 0.008}
LAST_TURNS = 4
# The most turns that a card may have left for its chances to be worked out exactly.
EXACT_TURNS_ALONE, EXACT_TURNS_IN_DUEL = 3, 2
# In `classic` a turn may fill no box or earn another, so some searches that deep take too long.
# These limit the boxes open on one card, and the ways that a duel's next two turns can end.
MOST_OPEN_BOXES_ALONE, MOST_PAIRS_OF_SCORES = 7, 64


class Forecast(NamedTuple):
    """A seat's total so far, and the distribution of its points to come."""

    total: int
    to_come: Distribution


def target_goal(rules: Rules, card: Card, need: int) -> Goal:
    """Return the goal whose value is the chance of scoring at least `need` more points.

    It is exact with up to three turns left, unless a card of `classic` has many boxes open.
    """
    # To beat this is to reach the need, and there can be no tie.
    behind = need - 0.5
    if _can_search_alone(rules, card):
        return _exact_goal_alone(rules, card, behind)
    to_come = cache_by_next_card(lambda score: TargetCurve(rules, card.after(score)))

    def chance(score: Score) -> float:
        after, short = to_come(score), behind - score.gain
        if not after.least < short < after.most:
            return float(short < after.least)
        return _uncertain(after.chance_to_beat(short))

    return Goal(chance, exact=False)


def win_goal(game: Game) -> Goal:
    """Return the goal whose value is the chance that the seat in play wins, with a tie as half.

    It is exact near the end of a duel, and in the last turns of a seat whose rivals have finished.
    """
    rules, card, total = game.rules, game.card, game.card.total
    rivals = [other for seat, other in enumerate(game.cards) if seat != game.seat]
    behind = max(rival.total for rival in rivals) - total
    if not any(rival.turns_left for rival in rivals) and _can_search_alone(rules, card):
        return _exact_goal_alone(rules, card, behind)._replace(kind="win")
    if len(rivals) == 1 and _can_search_duel(rules, card, rivals[0]):
        return _exact_goal_in_duel(rules, card, rivals[0], behind)

    to_come = cache_by_next_card(lambda score: points_distribution(rules, card.after(score)))
    rival_forecasts = _forecasts(rules, rivals)

    def chance(score: Score) -> float:
        rivals_after = [rules.after_rival(rival, score) for rival in rivals]
        theirs = rival_forecasts if rivals_after == rivals else _forecasts(rules, rivals_after)
        return _estimate_win_chance(Forecast(total + score.gain, to_come(score)), theirs)

    per_point = CHANCE_PER_POINT.get(rules.name, 0) / (10 if card.turns_left <= LAST_TURNS else 1)
    return Goal(chance, exact=False, kind="win", per_point=per_point)


def own_goal(game: Game) -> Goal:
    """Return what a game is played for besides points: reveal's percentage, or beating rivals."""
    if game.rules.has_levels:
        return percentage_goal(game.rules, game.card, game.card.total)
    return win_goal(game)


def chances_between_turns(game: Game) -> list[float]:
    """Estimate each seat's chance to win, before the next turn begins. The chances add up to 1."""
    seats = _forecasts(game.rules, game.cards)
    chances = [_estimate_win_chance(own, seats[:n] + seats[n + 1 :]) for n, own in enumerate(seats)]
    return [chance / sum(chances) for chance in chances]


def percentage_goal(rules: Rules, card: Card, total: int | None) -> Goal:
    """Return the goal of gaining the most percentage in the picture game.

    Its value is the boxes' percentages plus 0.4 a point, before dividing by the level. That
    overlooks that totals of 180 to 220 all earn 0%, so it is an estimate. On the last turn, if
    the `total` so far is given, it allows for this and is exact.
    """
    later = cache_by_next_card(lambda score: expected_to_come(rules, card.after(score), PERCENTAGE))

    def worth(score: Score) -> float:
        if total is None or card.turns_left > 1:
            return percentage_worth(score) + later(score)
        return percentage_worth(score) + _final_total_correction(total + score.gain)

    return Goal(worth, exact=total is not None and card.turns_left == 1, kind="percentage")


def percentage_to_come(value: float, total: int, level: int) -> float:
    """Convert a value of `percentage_goal` into the percentage that the game will still earn."""
    return (value + PER_POINT * (total - GAINS_OVER)) / level


def _can_search_alone(rules: Rules, card: Card) -> bool:
    """Return whether every way to finish this card can be tried without a noticeable wait."""
    if card.turns_left == EXACT_TURNS_ALONE:
        return len(rules.open_boxes(card)) <= MOST_OPEN_BOXES_ALONE
    return card.turns_left < EXACT_TURNS_ALONE


def _can_search_duel(rules: Rules, card: Card, rival: Card) -> bool:
    """Return whether every way to finish a duel can be tried without a noticeable wait."""
    if rules.automatic and card.turns_left == rival.turns_left == EXACT_TURNS_IN_DUEL:
        pairs = prod(len(PossibleScores(rules, one).scores) for one in (card, rival))
        return pairs <= MOST_PAIRS_OF_SCORES
    return max(card.turns_left, rival.turns_left) <= EXACT_TURNS_IN_DUEL


def _exact_goal_alone(rules: Rules, card: Card, behind: float) -> Goal:
    """Return the exact goal of making up these points on a total that can no longer change."""
    solver = endgame_solver(rules)

    def chance(score: Score) -> float:
        return solver.chance_alone(solver.position(card.after(score)), behind - score.gain)

    return Goal(chance, exact=True)


def _exact_goal_in_duel(rules: Rules, card: Card, rival: Card, behind: int) -> Goal:
    """Return the exact goal of making up these points on a rival who also plays to win."""
    solver = endgame_solver(rules)

    def chance(score: Score) -> float:
        own, theirs = solver.position(card.after(score)), solver.position(rival)
        return solver.chance_after_score(score, own, theirs, score.gain - behind)

    return Goal(chance, exact=True, kind="win")


def _uncertain(chance: float) -> float:
    """Return an estimated chance, moved away from 0 and 1 because neither has been proved."""
    return min(max(chance, LEAST_ESTIMATE), 1 - LEAST_ESTIMATE)


def _final_total_correction(final_total: int) -> float:
    """Return how much more a total earns than it would if every point short of 220 cost 0.4."""
    return total_tenths(final_total) / 10 - PER_POINT * (final_total - GAINS_OVER)


def _forecasts(rules: Rules, cards: Sequence[Card]) -> list[Forecast]:
    return [Forecast(card.total, points_distribution(rules, card)) for card in cards]


def _estimate_win_chance(own: Forecast, rivals: Sequence[Forecast]) -> float:
    """Return the chance that `own` ends on a higher total than every rival.

    It is 0 or 1 only if the bounds on the points to come prove it.
    """
    lowest, highest = own.total + own.to_come.least, own.total + own.to_come.most
    if all(lowest > rival.total + rival.to_come.most for rival in rivals):
        return 1.0
    if any(highest < rival.total + rival.to_come.least for rival in rivals):
        return 0.0
    return _uncertain(_chance_to_end_highest(own, rivals))


def _chance_to_end_highest(own: Forecast, rivals: Sequence[Forecast]) -> float:
    """Return the chance that `own` ends above every rival, going by the distributions alone."""

    def chance_to_pass(seat: Forecast, final_total: float) -> float:
        return seat.to_come.chance_to_beat(final_total - seat.total)

    # A few samples of the narrower distribution, against the whole of the other, give a smooth
    # result. So a single rival is the one sampled if its distribution is much narrower.
    if len(rivals) == 1 and (rival := rivals[0]).to_come.deviation < own.to_come.deviation / 2:
        return sum(
            chance * chance_to_pass(own, rival.total + points)
            for points, chance in rival.to_come.samples
        )
    return sum(
        chance * prod(1 - chance_to_pass(rival, own.total + points) for rival in rivals)
        for points, chance in own.to_come.samples
    )
