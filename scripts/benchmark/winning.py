"""The master against perfect, and whether its estimates of the chance to win come true.

Every set of dice is played twice, with the players swapped. A tie is half a win, and the rate is
adjusted for lucky and unlucky rolls.
"""

import os
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scripts.benchmark.measure import report
from scripts.simulation import played_by
from yahtz.game import ROLLS_PER_TURN, Game, Move, Seat, Step, winners
from yahtz.rules import RULE_SETS
from yahtz.solver.computer import Computer
from yahtz.solver.goals import win_goal
from yahtz.solver.turn import MoveRanker

# Each deal is played twice, with the seats swapped. DEALS can ask for more.
DEALS = int(os.environ.get("DEALS", "2000"))
EARLY_ROUNDS, ODD_COST = 9, 3
SEATS = (Seat("Master", "master"), Seat("Perfect", "perfect"))


class Duel(NamedTuple):
    """From the master's side."""

    won: float
    # What the rolls added to its chance. The mean of this is exactly 0.
    luck: float
    # Its chance at the first roll of each of its turns, as a hint would give it.
    calls: list[float]
    # The most points that any of its moves cost in the early rounds, where chances are estimates.
    costliest: float


def run(home: Path) -> None:
    for name in ("classic", "standard"):
        with ProcessPoolExecutor() as pool:
            deals = list(pool.map(partial(_both_ways, name), range(1, DEALS + 1), chunksize=20))
        for how, shares in (
            ("", [(one.won + two.won) / 2 for one, two in deals]),
            (", luck taken out", [(a.won - a.luck + b.won - b.luck) / 2 for a, b in deals]),
        ):
            share, error = (
                100 * statistics.mean(shares),
                100 * statistics.stdev(shares) / DEALS**0.5,
            )
            detail = f"master {share:.2f}% +- {error:.2f} of {2 * DEALS:,}"
            report(f"{name}, won by perfect{how}", 100 - share, 49.5, "%", detail)
        duels = [duel for deal in deals for duel in deal]
        odd = sum(duel.costliest > ODD_COST for duel in duels) / len(duels)
        detail = f"the costliest was {max(duel.costliest for duel in duels):.1f} points"
        report(
            f"{name}, games with an early move over {ODD_COST} points", 100 * odd, 1, "%", detail
        )
        _report_calibration(name, duels)


def _report_calibration(name: str, duels: list[Duel]) -> None:
    tenths: list[list[tuple[float, float]]] = [[] for _tenth in range(10)]
    for duel in duels:
        for call in duel.calls:
            tenths[min(9, int(10 * call))].append((call, duel.won))
    means = [[100 * statistics.mean(side) for side in zip(*tenth, strict=True)] for tenth in tenths]
    detail = " ".join(f"{called:.0f}:{won:.0f}" for called, won in means)
    worst = max(abs(called - won) for called, won in means)
    report(f"{name}, worst tenth, called against won", worst, 5, "", detail)


def _both_ways(name: str, number: int) -> tuple[Duel, Duel]:
    return _duel(name, number, 0), _duel(name, number, 1)


def _duel(name: str, number: int, master: int) -> Duel:
    ranker, perfect = MoveRanker(win_goal), Computer()
    calls: list[float] = []
    luck = before_roll = costliest = 0.0

    def choose(game: Game) -> Move:
        """As `Computer` does, with the ranker that also measures the luck."""
        return ranker.options(game)[0].move if game.seat == master else perfect.choose(game)

    def measure(step: Step) -> None:
        nonlocal luck, before_roll, costliest
        game = step.before
        if game.to_roll:
            return
        options = ranker.options(game)
        if game.seat == master and game.card.turns_taken < EARLY_ROUNDS:
            costliest = max(costliest, max(one.expected for one in options) - options[0].expected)
        if game.rolls_left == ROLLS_PER_TURN - 1:
            before_roll = ranker.solver(game).before_rolling().value
            calls.extend([options[0].value] * (game.seat == master))
        luck += (max(one.value for one in options) - before_roll) * (
            1 if game.seat == master else -1
        )
        before_roll = next(one.value for one in options if one.move == step.move)

    seats = SEATS if master == 0 else SEATS[::-1]
    record = played_by(RULE_SETS[name], seats, [choose] * 2, number)
    for step in record.steps:
        measure(step)
    leaders = winners([card.total for card in record.game.cards])
    return Duel((master in leaders) / len(leaders), luck, calls, costliest)
