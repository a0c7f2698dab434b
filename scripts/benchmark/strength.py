"""What the computer seats average in the real game loop, against the tables' own means."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import report
from scripts.simulation import simulated_game
from yahtz.rules import RULE_SETS
from yahtz.solver.values import expected_to_come

GAMES = 4000
SHARES = {"perfect": 1.0, "good": 0.9, "easy": 0.75}


def run(home: Path) -> None:
    print(f"The mean of {GAMES:,} games, as a share of best play's, and how far off its target:")
    for name, rules in RULE_SETS.items():
        par = expected_to_come(rules, rules.blank_card())
        for level in ["perfect"] if name == "reveal" else SHARES:
            with ProcessPoolExecutor() as pool:
                numbers = range(1, GAMES + 1)
                scores = list(pool.map(partial(_score, name, level), numbers, chunksize=50))
            mean, error = statistics.mean(scores), statistics.stdev(scores) / GAMES**0.5
            detail = f"{mean:.1f} +- {error:.1f}, {mean / par:.1%} of {par:.4f}"
            # Perfect play must match within chance. The others need only be about right.
            limit = round(300 * error / par, 1) if level == "perfect" else 2
            report(f"{name}, {level}", abs(mean / par - SHARES[level]) * 100, limit, "%", detail)


def _score(name: str, level: str, number: int) -> int:
    return simulated_game(RULE_SETS[name], level, number).game.card.total
