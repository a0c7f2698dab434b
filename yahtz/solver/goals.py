"""Goals other than points: reaching a score, winning, or the picture game's percentage."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from yahtz.game import Game
from yahtz.reveal.progress import GAINS_OVER, PER_POINT, percentage_worth, total_tenths
from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.distributions import Distribution, points_distribution
from yahtz.solver.last_round import LastRoundSolver
from yahtz.solver.turn import Goal, cache_by_next_card
from yahtz.solver.value_tables import PERCENTAGE, expected_to_come

# A smaller difference between two chances to win may be the estimate's own error, and hardly shows.
SIGNIFICANT_CHANCE_GAP = 0.002


class Forecast(NamedTuple):
    """A seat's total so far, and the distribution of its points to come."""

    total: int
    to_come: Distribution


def target_goal(rules: Rules, card: Card, need: int) -> Goal:
    """Return the goal whose value is the chance of scoring at least `need` more points."""
    # To beat this is to reach the need, and there can be no tie.
    behind = need - 0.5
    if card.turns_left == 1:
        last_round = LastRoundSolver(rules)
        return Goal(lambda score: last_round.last_seat_chance(card, score, behind), exact=True)
    to_come = cache_by_next_card(lambda score: points_distribution(rules, card.after(score)))
    return Goal(lambda score: to_come(score).chance_to_beat(behind - score.gain), exact=False)


def win_goal(game: Game) -> Goal:
    """Return the goal whose value is the chance that the seat in play wins, with a tie as half.

    It is exact in the game's very last turn, and in the last round of a game for two.
    """
    rules, card, total = game.rules, game.card, game.card.total
    rivals = [other for seat, other in enumerate(game.cards) if seat != game.seat]
    behind, last_round = max(rival.total for rival in rivals) - total, LastRoundSolver(rules)
    if card.turns_left == 1 and not any(rival.turns_left for rival in rivals):
        return Goal(lambda score: last_round.last_seat_chance(card, score, behind), exact=True)
    if [one.turns_left for one in game.cards] == [1, 1]:
        return Goal(
            lambda score: last_round.first_seat_chance(card, score, rivals[0], behind), exact=True
        )

    to_come = cache_by_next_card(lambda score: points_distribution(rules, card.after(score)))
    rival_forecasts = _forecasts(rules, rivals)

    def chance(score: Score) -> float:
        rivals_after = [rules.after_rival(rival, score) for rival in rivals]
        theirs = rival_forecasts if rivals_after == rivals else _forecasts(rules, rivals_after)
        return _estimate_win_chance(Forecast(total + score.gain, to_come(score)), theirs)

    return Goal(chance, exact=False)


def is_better_for_winning(game: Game, goal: Goal, chance: float, other_chance: float) -> bool:
    """Return whether one move's chance to win surely beats another's, by this game's `win_goal`.

    An estimate must lead by more than its own error. Hints and reviews both decide by this.
    """
    return chance - other_chance > (1e-9 if goal.exact else SIGNIFICANT_CHANCE_GAP)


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
    if total is not None and card.turns_left == 1:
        return Goal(
            lambda score: percentage_worth(score) + _final_total_correction(total + score.gain),
            exact=True,
        )
    later = cache_by_next_card(lambda score: expected_to_come(rules, card.after(score), PERCENTAGE))
    return Goal(lambda score: percentage_worth(score) + later(score), exact=False)


def percentage_to_come(value: float, total: int, level: int) -> float:
    """Convert a value of `percentage_goal` into the percentage that the game will still earn."""
    return (value + PER_POINT * (total - GAINS_OVER)) / level


def _final_total_correction(final_total: int) -> float:
    """Return how much more a total earns than it would if every point short of 220 cost 0.4."""
    return total_tenths(final_total) / 10 - PER_POINT * (final_total - GAINS_OVER)


def _forecasts(rules: Rules, cards: Sequence[Card]) -> list[Forecast]:
    return [Forecast(card.total, points_distribution(rules, card)) for card in cards]


def _estimate_win_chance(own: Forecast, rivals: Sequence[Forecast]) -> float:
    """Return the chance that `own` ends on a higher total than every rival."""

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
