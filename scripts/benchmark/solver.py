"""Building a table, and using one."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import (
    YAHTZ,
    baseline,
    compare,
    environment,
    peak_megabytes,
    read_until,
    report,
    seconds,
    terminal,
)
from scripts.simulation import simulated_game
from yahtz.dice import SeededDice
from yahtz.game import Fill, Reroll, Seat
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.solver.computer import Computer
from yahtz.store.records.format import record_text
from yahtz.store.records.record import Record, new_header
from yahtz.ui.play.answers import box_keys, count_keys
from yahtz.ui.play.loop import Sources, View, run_game

BUILD = [sys.executable, "-m", "scripts.tables", "--check", "--points", "standard"]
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
        compare(f"advise, {name}", partial(seconds, advise, home), baseline(home), 2)
        record = home / f"{name}.jsonl"
        game = simulated_game(rules, "good", 1)
        # A person takes the seat, since a record of reveal may hold no other.
        game.header = game.header._replace(seats=(Seat("Ann"),))
        record.write_text(record_text(game))
        review = [YAHTZ, "review", str(record)]
        compare(f"review, {name}", partial(seconds, review, home), baseline(home), 3)
        _measure_goals(home, rules)


def _measure_goals(home: Path, rules: Rules) -> None:
    """The slowest positions are a game's last two turns, which are worked out in full."""
    for turns in (rules.turns, 2, 1):
        filled = rules.boxes[: rules.turns - turns if not rules.automatic else 0]
        position = ["--filled", ",".join(filled), "--upper", "63" if filled else "0"]
        advise = [YAHTZ, "advise", "33456", "--rules", rules.name, *position]
        advise += ["--turns-left", str(turns), "--need", str(25 * turns)]
        what = f"advise --need, {rules.name}, turns left {turns}"
        compare(what, partial(seconds, advise, home), baseline(home), 2.5, rounds=21)
    if rules.most_seats > 1:
        waits = [wait for seed in "12345" for wait in _waits(home, rules, seed)]
        base = statistics.median(baseline(home)() for _round in range(21))
        detail = f"{max(waits) * 1000:.1f} ms; the median is {statistics.median(waits) * 1000:.1f}"
        report(f"slowest hint or master's turn, {rules.name}", max(waits) / base, 3, detail=detail)


def _waits(home: Path, rules: Rules, seed: str) -> Iterator[float]:
    """From each key to the next prompt, for one who takes a hint in each turn and follows it."""
    seats = ["--player", "Ann", "--computer", "master", "--hints", "--seed", seed]
    bot = Computer()
    record = Record(
        new_header(rules, [Seat("Ann"), Seat("M", "master")], SeededDice(seed), True, None)
    )
    run_game(record, Sources([bot.choose] * 2, record.forced_move), View())
    choices = [step for step in record.steps if step.before.has_choice and not step.before.seat]
    with terminal([YAHTZ, "--rules", rules.name, *seats], home) as screen:
        read_until(screen, b"? ")
        for step in choices[:-1]:
            assert isinstance(step.move, Reroll | Fill)
            spell = count_keys if step.before.rolls_left else box_keys
            for key in "h" + spell(step.before, step.move).replace("then", "").replace(" ", ""):
                start = time.perf_counter()
                os.write(screen, key.encode())
                # A die that is only named is echoed, and the same question stays open.
                read_until(screen, b" ")
                yield time.perf_counter() - start


def _processor_seconds(home: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(BUILD, env=environment(home), capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _their_seconds() -> float:
    return float(subprocess.check_output([sys.executable, "-c", THEIR_BUILD]))
