"""What play for the percentage earns in the picture game, against play for points."""

import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import report
from scripts.simulation import played_by
from yahtz.game import Seat
from yahtz.levels import Standing, box_change, total_change
from yahtz.rules.base import Score
from yahtz.rules.reveal import REVEAL
from yahtz.solver.goals import percentage_goal
from yahtz.solver.turn import MoveRanker

GAMES = 20_000


def run(home: Path) -> None:
    earned = {}
    for goal in ("points", "percentage"):
        with ProcessPoolExecutor() as pool:
            cards = list(pool.map(partial(_card, goal), range(1, GAMES + 1), chunksize=50))
        at_level_1 = list(map(_earned_at_level_1, cards))
        earned[goal], error = statistics.mean(at_level_1), statistics.stdev(at_level_1) / GAMES**0.5
        print(
            f"Played for {goal}, a game earns {earned[goal]:.1f}% +- {error:.1f} at level 1, "
            f"and a win takes {_games_to_win(cards):.0f} games."
        )
    report("what points earn, as a share of that", earned["points"] / earned["percentage"], 0.95)


def _card(goal: str, number: int) -> list[Score]:
    ranker = MoveRanker()
    if goal == "percentage":
        ranker = MoveRanker(lambda game: percentage_goal(REVEAL, game.card, game.card.total))
    record = played_by(REVEAL, [Seat("Ann")], [lambda game: ranker.options(game)[0].move], number)
    return [step.score for step in record.steps if step.score]


def _earned_at_level_1(card: Sequence[Score]) -> int:
    boxes = sum(box_change(Standing(), score).amount for score in card)
    return boxes + total_change(Standing(), sum(score.gain for score in card)).amount


def _games_to_win(cards: Sequence[Sequence[Score]]) -> float:
    """Best play is the same at every level, so the games can be strung into campaigns."""
    standing, wins, games_in_wins = Standing(), 0, 0
    for number, card in enumerate(cards, start=1):
        has_won = False
        for score in card:
            change = box_change(standing, score)
            standing, has_won = change.after, has_won or change.wins
        change = total_change(standing, sum(score.gain for score in card))
        standing = change.after
        if has_won or change.wins:
            standing, wins, games_in_wins = Standing(), wins + 1, number
    return games_in_wins / wins
