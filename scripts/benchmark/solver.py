"""Building a table, and using one."""

import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import (
    YAHTZ,
    baseline,
    compare,
    environment,
    peak_megabytes,
    report,
    seconds,
)
from scripts.simulation import simulated_game
from yahtz.game import Seat
from yahtz.rules import RULE_SETS
from yahtz.store.records.lines import record_text

BUILD = [sys.executable, "-m", "scripts.tables", "--check", "standard"]
# Only the call is timed for them, and the whole process for us.
THEIR_BUILD = """
import time, yatzy_solver
start = time.process_time()
yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))
print(time.process_time() - start)
"""


def run(home: Path) -> None:
    ours = partial(_processor_seconds, home)
    compare("building standard, against yatzy-solver", ours, _their_seconds, 0.2, rounds=5)
    report("memory for that", peak_megabytes(BUILD, home), 200, unit=" MB")
    for name, rules in RULE_SETS.items():
        advise = [YAHTZ, "advise", "33456", "--rules", name]
        compare(f"advise, {name}", partial(seconds, advise, home), baseline(home), 1.6)
        record = home / f"{name}.jsonl"
        game = simulated_game(rules, "good", 1)
        # A person takes the seat, since a record of reveal may hold no other.
        game.header = game.header._replace(seats=(Seat("Ann"),))
        record.write_text(record_text(game))
        review = [YAHTZ, "review", str(record)]
        compare(f"review, {name}", partial(seconds, review, home), baseline(home), 3)


def _processor_seconds(home: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(BUILD, env=environment(home), capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _their_seconds() -> float:
    return float(subprocess.check_output([sys.executable, "-c", THEIR_BUILD]))
