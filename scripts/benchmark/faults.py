"""Faults: how soon Ctrl-C ends a command, simulated tables, interrupts, and the three laws.

- Ctrl-C comes at 20 moments of each of five commands, which are busy or cannot write.
- The tables play short games and rematches, with crashes, cut links, dead terminals and full disks.
- An interrupt is INT, TERM, HUP, KILL or a take-over, sent at a random Python call of 13 kinds of
  change. Each file must hold the state before or after, and `resume` must work. A few of the chosen
  calls never come, and those runs are counted apart.
- `scripts/job_control.py` and `scripts/laws/` explain the jobs and the twins. Those take most of
  the time, which is about an hour on two cores.
"""

import os
import pty
import signal
import subprocess
import tempfile
import termios
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from scripts import job_control
from scripts.benchmark.measure import YAHTZ, baseline, environment, report, seconds
from scripts.interrupts.sweep import interrupt
from scripts.laws import twins
from scripts.table_simulation import simulate

TABLES, INTERRUPTS, TWINS, JOBS, MOMENTS = 10_000, 2_000, 5_000, 600, 20
# A joker may be refused its box, so the letters come twice.
EVERY_BOX = "\n".join("abcdeftkumlzx" * 2).encode() + b"\n"


def run(folder: Path) -> None:
    _report_ctrl_c(folder)
    _sweep(f"of {TABLES:,} tables with faults, those that fail", _simulate, TABLES)
    _sweep(f"of {INTERRUPTS:,} interrupts, those that fail", _interrupt, INTERRUPTS)
    _sweep(f"of {JOBS} jobs in a shell, those that fail", job_control.check, JOBS)
    _sweep(f"of {TWINS:,} runs, those that break a law", twins.check, TWINS)


def _report_ctrl_c(home: Path) -> None:
    """Report the longest that Ctrl-C takes to end each kind of busy or blocked command."""
    masters = ["--rules", "standard", "--seed", "7", "--computer", "master", "--computer", "master"]
    record = str(home / "game.jsonl")
    seconds([YAHTZ, "--rules", "standard", "--record", record], home, b"1\nAnn\n" + EVERY_BOX)
    for what, arguments, script, is_stopped in (
        ("two computers' game and endgame", masters, b"0\n", False),
        ("a review", ["review", record, "--all"], b"", False),
        ("a game at a full pipe", masters[:2], b"1\nAnn\n" + b"p\n" * 1000 + EVERY_BOX, False),
        ("a game after Ctrl-S", masters, b"0\n", True),
        ("a report after Ctrl-S", ["replay", record], b"", True),
    ):
        command = [YAHTZ, *arguments]
        # The moments are spread over the time that it takes undisturbed, after Python's start-up.
        first, last = baseline(home)(), seconds(command, home, script)
        moments = (first + (last - first) * step / MOMENTS for step in range(MOMENTS))
        slowest = max(_ctrl_c_seconds(command, home, script, is_stopped, at) for at in moments)
        report(f"Ctrl-C in {what}", slowest * 1000, 500, " ms")


def _ctrl_c_seconds(
    command: list[str], home: Path, script: bytes, is_stopped: bool, moment: float
) -> float:
    """Time a Ctrl-C, with the output going to a stopped terminal or to a pipe that nobody reads."""
    ours, theirs = pty.openpty()
    termios.tcflow(theirs, termios.TCOOFF)
    output, env = theirs if is_stopped else subprocess.PIPE, environment(home)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, env=env) as child:
        assert child.stdin
        os.write(child.stdin.fileno(), script)
        time.sleep(moment)
        start = time.perf_counter()
        child.send_signal(signal.SIGINT)
        child.wait()
        took = time.perf_counter() - start
    os.close(ours)
    os.close(theirs)
    return took


def _sweep(what: str, case: Callable[[int], Counter[str]], seeds: int) -> None:
    """Run a case for each seed, and report the failures and whatever else the cases count."""
    # The real runs spend much of their time waiting for one another.
    with ProcessPoolExecutor(2 * (os.cpu_count() or 1)) as pool:
        counts = sum(pool.map(partial(_counted, case), range(seeds), chunksize=25), Counter[str]())
    report(what, counts.pop("failures", 0), 0, "")
    print("  " + ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items())))


def _counted(case: Callable[[int], Counter[str]], seed: int) -> Counter[str]:
    try:
        return case(seed)
    except Exception as error:
        print(f"  seed {seed}: {type(error).__name__}\n{error}", flush=True)
        return Counter(failures=1)


def _simulate(seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        return simulate(seed, Path(folder))


def _interrupt(seed: int) -> Counter[str]:
    return Counter(["signal sent" if interrupt(seed) else "call not reached"])
