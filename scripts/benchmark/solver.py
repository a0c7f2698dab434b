"""Building a grid, and using one.

`advise` is timed as in `play.py`. The tutor's words are timed from the key, at a pseudo-terminal,
as the median of 21 runs in each game.
"""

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
from scripts.simulation import play_out, simulated_game
from yahtz.dice import SeededDice
from yahtz.game import Fill, Reroll, Seat
from yahtz.play.answers import box_keys, count_keys
from yahtz.record import Record, new_header
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.rules.boxes import FACE_OF
from yahtz.solver.computer import Computer
from yahtz.solver.goals import EXACT_TURNS_ALONE, MOST_OPEN_BOXES_ALONE
from yahtz.store.record_format import record_text

BUILD = [sys.executable, "-m", "scripts.values", "--check", "--points", "standard"]
# An exact search of the last turns may take this many times as long as importing click.
SEARCH_LIMIT = 6
# These boxes can hold many different amounts, so they make the search slowest.
SLOW_BOXES = ("three-of-a-kind", "four-of-a-kind", "chance", "chance-1", "chance-2", "sixes")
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
        compare(f"advise, {name}", partial(seconds, advise, home), baseline(home), 1.9)
        record = home / f"{name}.jsonl"
        game = simulated_game(rules, "good", 1)
        # A person takes the seat, since a record of reveal may hold no other.
        game.header = game.header._replace(seats=(Seat("Ann"),))
        record.write_text(record_text(game))
        review = [YAHTZ, "review", str(record)]
        compare(f"review, {name}", partial(seconds, review, home), baseline(home), 3)
        _measure_goals(home, rules)
        hint, tutored = (
            partial(_answer_seconds, home, rules, is_hint) for is_hint in (True, False)
        )
        # Both give one reason, but a tutored move is also saved, and followed by the next board.
        compare(f"a tutored move against a hint, {name}", tutored, hint, 1.1, rounds=21)


def _measure_goals(home: Path, rules: Rules) -> None:
    """Time the advice for a needed score, and the waits in a duel.

    The slowest positions are a game's last turns, which are worked out in full.
    """
    for turns in (rules.turns, 4, 3, 2, 1):
        # A card of classic has more boxes open than turns left.
        open_count = max(turns, MOST_OPEN_BOXES_ALONE) if rules.automatic else turns
        open_boxes = sorted(rules.boxes, key=lambda box: box not in SLOW_BOXES)[:open_count]
        filled = [box for box in rules.boxes if box not in open_boxes]
        upper = sum(3 * FACE_OF.get(box, 0) for box in filled)
        position = ["--filled", ",".join(filled), "--upper", str(upper)]
        advise = [YAHTZ, "advise", "33456", "--rules", rules.name, *position]
        advise += ["--turns-left", str(turns), "--need", str(25 * turns)]
        what = f"advise --need, {rules.name}, turns left {turns}"
        limit = SEARCH_LIMIT if 1 < turns <= EXACT_TURNS_ALONE else 2.5
        compare(what, partial(seconds, advise, home), baseline(home), limit, rounds=21)
    if rules.most_seats > 1:
        waits = [wait for seed in "12345" for wait in _waits(home, rules, seed)]
        base = statistics.median(baseline(home)() for _round in range(21))
        detail = f"{max(waits) * 1000:.1f} ms; the median is {statistics.median(waits) * 1000:.1f}"
        what = f"slowest hint or master's turn, {rules.name}"
        report(what, max(waits) / base, SEARCH_LIMIT, detail=detail)


def _waits(home: Path, rules: Rules, seed: str) -> Iterator[float]:
    """From each key to the next prompt, for one who takes a hint in each turn and follows it."""
    seats = ["--player", "Ann", "--computer", "master", "--hints", "--seed", seed]
    bot = Computer()
    record = Record(
        new_header(rules, [Seat("Ann"), Seat("M", "master")], SeededDice(seed), True, None)
    )
    play_out(record, [bot.choose] * 2)
    choices = [step for step in record.steps if step.before.has_choice and not step.before.seat]
    with terminal([YAHTZ, "--rules", rules.name, *seats], home) as screen:
        read_until(screen, b"? ")
        for step in choices[:-1]:
            assert isinstance(step.move, Reroll | Fill)
            spell = count_keys if step.before.rolls_left else box_keys
            keys = list(spell(step.before, step.move).replace("then", "").replace(" ", ""))
            if isinstance(step.move, Fill) and not rules.automatic:
                keys = [keys[0] + "\r"]
            for key in ["h", *keys]:
                start = time.perf_counter()
                os.write(screen, key.encode())
                # A die that is only named is echoed, and the same question stays open.
                read_until(screen, b"? " if key.endswith("\r") else b" ")
                yield time.perf_counter() - start


def _answer_seconds(home: Path, rules: Rules, is_hint: bool) -> float:
    """Time H, or else a move that the tutor comments on, in the second turn of a game.

    The same key in the first turn has loaded the coach.
    """
    flag = "--hints" if is_hint else "--tutor"
    command = [YAHTZ, "--rules", rules.name, "--player", "Ann", "--dice", "66612" * 3, flag]
    move = {"classic": b"0", "standard": b"a\r", "reveal": b"a"}[rules.name]
    last = b"h" if is_hint else move.replace(b"a", b"b")
    with terminal(command, home) as screen:
        # The picture game first leaves Setup, and starts from its menu.
        os.write(screen, b"y1" if rules.has_levels else b"")
        for keys, mark in ((b"", b"rolls:"), (b"h", b"press"), (move, b"rolls:"), (last, b"")):
            start = time.perf_counter()
            os.write(screen, keys)
            shown = read_until(screen, b"? ")
            while (mark or (b"press" if is_hint else b"Tutor:")) not in shown:
                shown = read_until(screen, b"? ")
        return time.perf_counter() - start


def _processor_seconds(home: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(BUILD, env=environment(home), capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _their_seconds() -> float:
    return float(subprocess.check_output([sys.executable, "-c", THEIR_BUILD]))
