"""Measures how far the estimated chance of a needed score is from a sample of exact chances."""

import statistics
from pathlib import Path

from scripts.benchmark.measure import report
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card, Rules
from yahtz.solver.goals import target_goal
from yahtz.solver.turn import TurnSolver

SAMPLE = Path(__file__).with_name("exact_chances.txt")
# The most that the mean error may be, in percentage points.
LIMITS = {"classic": 3, "standard": 3, "reveal": 5}


def run(home: Path) -> None:
    for name, rules in RULE_SETS.items():
        errors = estimate_errors(rules)
        sizes, bias = list(map(abs, errors)), statistics.mean(errors)
        detail = f"{len(errors)} positions, bias {bias:+.1f}, worst {max(sizes):.1f}"
        report(f"mean error of --need, {name}", statistics.mean(sizes), LIMITS[name], "", detail)


def estimate_errors(rules: Rules) -> list[float]:
    """Return the estimate minus the exact chance for each sampled card, in percentage points."""
    errors = []
    for line in SAMPLE.read_text().splitlines():
        if line.startswith(rules.name):
            _name, turns_left, need, exact, entries = line.split()
            boxes = zip(rules.boxes, entries.split(","), strict=True)
            card = Card({box: int(entry) for box, entry in boxes if entry != "-"}, int(turns_left))
            solver = TurnSolver(rules, card, target_goal(rules, card, int(need)))
            errors.append(100 * (solver.before_rolling().value - float(exact)))
    return errors
