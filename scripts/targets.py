"""Fits the estimate behind `advise --need` to exact chances, and writes a sample to test it on.

Run `python -m scripts.targets`. It solves every card of every rule set, which takes some twenty
minutes of processor time. It writes the weights, and the sample for `scripts/bench estimates`.
"""

import json
import random
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from scripts.benchmark.estimates import SAMPLE
from scripts.simulation import simulated_game
from scripts.values.needs import NEEDS, NeedSolver
from scripts.values.turns import Values
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card, Rules
from yahtz.solver.goals import EXACT_TURNS_ALONE
from yahtz.solver.targets import DISTANCES, WEIGHTS_FILE, TargetCurve

FITTED_GAMES, TESTED_GAMES, TESTED_CARDS = range(1, 401), range(401, 601), 300
# This pulls a little towards 0 the weights that few cards bear on.
RIDGE, NEWTON_STEPS = 0.01, 25
HEADING = """\
# The exact chance of at least a needed score, before a turn's first roll. scripts/targets.py writes
# this file, from games that the estimate was not fitted on.
#
# rules, turns left, need, chance, the points in each box (- if it is open)
"""

# A card, and its exact chance of each need.
Solved = tuple[Card, Values]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        write_files(dict(zip(RULE_SETS, pool.map(solve_cards, RULE_SETS), strict=True)))


def solve_cards(name: str) -> tuple[list[Solved], list[Solved]]:
    """Return the cards to fit on, and other cards to test on."""
    rules, solver = RULE_SETS[name], NeedSolver(RULE_SETS[name])
    # The estimate looks one turn ahead, so it is fitted on cards with one turn less.
    fitted = _cards_in_games(rules, FITTED_GAMES, EXACT_TURNS_ALONE)
    others = _cards_in_games(rules, TESTED_GAMES, EXACT_TURNS_ALONE + 1)
    tested = random.Random(name).sample(others, TESTED_CARDS)
    return [(c, solver.chances(c)) for c in fitted], [(c, solver.chances(c)) for c in tested]


def write_files(solved: dict[str, tuple[list[Solved], list[Solved]]]) -> None:
    weights, lines = {}, [HEADING]
    for name, (fitted, tested) in solved.items():
        weights[name] = _fit(RULE_SETS[name], fitted)
        lines += _sample_lines(RULE_SETS[name], tested)
    Path(WEIGHTS_FILE).write_text(json.dumps(weights).replace("], ", "],\n") + "\n")
    SAMPLE.write_text("".join(lines))


def _cards_in_games(rules: Rules, games: Iterable[int], least_turns: int) -> list[Card]:
    """Return the card of each turn in these games, which `good` and `perfect` play in turn."""
    records = (simulated_game(rules, ("good", "perfect")[n % 2], n) for n in games)
    cards = (step.before.card for record in records for step in record.steps if step.score)
    return [card for card in cards if card.turns_left >= least_turns]


def _fit(rules: Rules, solved: list[Solved]) -> list[list[float]]:
    """Return the weights, by a logistic regression on every fifth need of each card."""
    rows, exact = [], []
    for number, (card, chances) in enumerate(solved):
        curve = TargetCurve(rules, card)
        for need in range(number % 5, NEEDS, 5):
            if curve.least < need <= curve.most:
                right, share = curve.place(need - 0.5)
                row = np.zeros((len(DISTANCES), len(curve.facts)))
                row[right - 1 : right + 1] = np.outer([1 - share, share], curve.facts)
                rows.append(row.ravel())
                exact.append(chances[need])
    inputs = np.array(rows)
    weights = np.zeros(inputs.shape[1])
    for _step in range(NEWTON_STEPS):
        estimates = (1 + np.tanh(inputs @ weights / 2)) / 2
        slope = inputs.T @ (estimates - exact) + RIDGE * weights
        curvature = (inputs.T * estimates * (1 - estimates)) @ inputs + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return [[round(float(one), 2) for one in row] for row in weights.reshape(len(DISTANCES), -1)]


def _sample_lines(rules: Rules, solved: list[Solved]) -> Iterable[str]:
    """Yield a line for each card, with the need whose chance is nearest a random one."""
    wanted = random.Random(rules.name)
    for card, chances in solved:
        need = int(np.abs(chances - wanted.uniform(0.02, 0.98)).argmin())
        boxes = ",".join(str(card.boxes.get(box, "-")) for box in rules.boxes)
        yield f"{rules.name} {card.turns_left} {need} {chances[need]:.4f} {boxes}\n"


if __name__ == "__main__":
    main()
