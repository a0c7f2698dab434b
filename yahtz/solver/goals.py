"""What else there is to play for: a given score, the win, or the picture game's percentage."""

from collections.abc import Sequence
from math import prod

from yahtz.game import Game
from yahtz.reveal.progress import GAINS_OVER, PER_POINT, percentage_worth, total_tenths
from yahtz.rules.base import Card, Rules, Score
from yahtz.solver.last_round import LastRound
from yahtz.solver.outlook import Outlook, outlook
from yahtz.solver.turn import Goal, by_prospects
from yahtz.solver.values import PERCENTAGE, to_come

# A smaller lead in a chance to win may be the estimate's own error, and hardly shows.
LEAD_WORTH_TELLING = 0.002

# A seat's total so far, and what is to come.
Prospect = tuple[int, Outlook]


def to_reach(rules: Rules, card: Card, need: int) -> Goal:
    """The chance of at least so many more points."""
    # To beat this is to reach the need, and there can be no tie.
    behind = need - 0.5
    if card.turns_left == 1:
        last_round = LastRound(rules)
        return Goal(lambda score: last_round.after_alone(card, score, behind), exact=True)
    after = by_prospects(lambda score: outlook(rules, card.after(score)))
    return Goal(lambda score: after(score).beats(behind - score.gain), exact=False)


def to_win(game: Game) -> Goal:
    """The chance that the seat in play wins, with a tie as half."""
    rules, card, total = game.rules, game.card, game.card.total
    rivals = [other for seat, other in enumerate(game.cards) if seat != game.seat]
    behind, last_round = max(rival.total for rival in rivals) - total, LastRound(rules)
    if card.turns_left == 1 and not any(rival.turns_left for rival in rivals):
        return Goal(lambda score: last_round.after_alone(card, score, behind), exact=True)
    if [one.turns_left for one in game.cards] == [1, 1]:
        return Goal(lambda score: last_round.after_first(card, score, rivals[0], behind), True)

    own = by_prospects(lambda score: outlook(rules, card.after(score)))
    as_they_are = _prospects(rules, rivals)

    def chance(score: Score) -> float:
        after = [rules.after_rival(rival, score) for rival in rivals]
        theirs = as_they_are if after == rivals else _prospects(rules, after)
        return _chance_to_lead((total + score.gain, own(score)), theirs)

    return Goal(chance, exact=False)


def chances_between_turns(game: Game) -> list[float]:
    """An estimate for each seat. They add up to 1."""
    seats = _prospects(game.rules, game.cards)
    chances = [_chance_to_lead(own, seats[:n] + seats[n + 1 :]) for n, own in enumerate(seats)]
    return [chance / sum(chances) for chance in chances]


def for_percentage(rules: Rules, card: Card, total: int | None) -> Goal:
    """The boxes' percentages and 0.4 a point, before dividing by the level.

    Given the total so far, the last turn also allows for the flat stretch below 220.
    """
    if total is not None and card.turns_left == 1:
        return Goal(lambda one: percentage_worth(one) + flat_stretch(total + one.gain), exact=True)
    after = by_prospects(lambda score: to_come(rules, card.after(score), PERCENTAGE))
    return Goal(lambda score: percentage_worth(score) + after(score), exact=False)


def flat_stretch(final_total: int) -> float:
    """How much more a total earns than it would if every point short of 220 cost its 0.4."""
    return total_tenths(final_total) / 10 - PER_POINT * (final_total - GAINS_OVER)


def percentage_to_come(worth: float, total: int, level: int) -> float:
    """What a worth means for the percentage, once the points so far and the level count too."""
    return (worth + PER_POINT * (total - GAINS_OVER)) / level


def _prospects(rules: Rules, cards: Sequence[Card]) -> list[Prospect]:
    return [(card.total, outlook(rules, card)) for card in cards]


def _chance_to_lead(own: Prospect, rivals: Sequence[Prospect]) -> float:
    total, coming = own
    if len(rivals) > 1:
        return sum(
            chance * prod(1 - theirs.beats(total + points - so_far) for so_far, theirs in rivals)
            for points, chance in coming.samples
        )
    # A few samples of the sharper outlook, against the whole of the other, give a smooth result.
    ((so_far, theirs),) = rivals
    if theirs.blur < coming.blur / 2:
        return sum(p * coming.beats(so_far + points - total) for points, p in theirs.samples)
    return sum(p * (1 - theirs.beats(total + points - so_far)) for points, p in coming.samples)
