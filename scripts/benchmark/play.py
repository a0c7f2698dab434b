"""The classic game: start-up, a whole game, memory and bytes sent.

A ratio is the median of 61 runs, each beside a run of a program that only imports click. The piped
game has saving on. Keys are timed at a pseudo-terminal: over 25 turns alone, and over 18 turns of a
score sheet for three.
"""

import os
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import (
    BASELINE,
    YAHTZ,
    baseline,
    compare,
    environment,
    first_prompt_seconds,
    peak_megabytes,
    read_until,
    report,
    seconds,
    terminal,
)

# Every turn keeps three dice and rerolls twice. The spare turns cover extra ones.
WHOLE_GAME = b"1\nAnn\n" + b"2\n45\n2\n45\n" * 20
COUNT_PROMPT, DICE_PROMPT = b"(0-5)? ", b"your dice? "


def run(home: Path) -> None:
    compare("first prompt", partial(first_prompt_seconds, home), baseline(home), 1.55)
    compare("whole piped game", partial(seconds, [YAHTZ], home, WHOLE_GAME), baseline(home), 2)
    report("from a key to the next prompt", key_seconds(home) * 1000, 5, unit=" ms")
    typed, entered = _sheet_seconds(home)
    report("from a key to its echo, on a score sheet", typed * 1000, 5, unit=" ms")
    report("from Enter to the next prompt, on a score sheet", entered * 1000, 5, unit=" ms")

    base, used = peak_megabytes(BASELINE, home), peak_megabytes([YAHTZ], home, WHOLE_GAME)
    report("peak memory", used / base, 1.3, detail=f"{used:.1f} MB against {base:.1f} MB")
    comments = b"# a line that the game skips, fifty bytes long...\n" * 2_000_000
    padded = peak_megabytes([YAHTZ], home, comments + WHOLE_GAME)
    report("memory with 100 MB of comments", padded / used, 1.1, detail=f"{padded:.1f} MB")
    compare("refusing /dev/zero", lambda: _refusal_seconds(home), baseline(home), 1.75, rounds=15)

    report("bytes a turn in colour", _bytes_a_turn(home), 4000, unit="")
    report("bytes a turn with --brief", _bytes_a_turn(home, "--brief"), 500, unit="")


def key_seconds(home: Path) -> float:
    """The median over a two-player game, in which each key ends a turn and is saved."""
    times = []
    with terminal([YAHTZ, "--player", "Ann", "--player", "Bob"], home) as screen:
        read_until(screen, COUNT_PROMPT)
        for _turn in range(25):
            start = time.perf_counter()
            os.write(screen, b"0")
            read_until(screen, COUNT_PROMPT)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def _sheet_seconds(home: Path) -> tuple[float, float]:
    """Return the median times for a key of a line, which is previewed, and for its Enter."""
    command = [YAHTZ, "--rules", "standard", "--real-dice"]
    command += [word for name in ("Ann", "Bob", "Cy") for word in ("--player", name)]
    lines = [b"66612 sixes", b"fours 12", b"full house", b"3k 22", b"chance 23", b"yahtzee 0"]
    typed, entered = [], []
    with terminal(command, home) as screen:
        read_until(screen, DICE_PROMPT)

        for line in (line for line in lines for _player in range(3)):
            for key in line:
                start = time.perf_counter()
                os.write(screen, bytes([key]))
                os.read(screen, 1 << 16)
                typed.append(time.perf_counter() - start)
            start = time.perf_counter()
            os.write(screen, b"\r")
            read_until(screen, DICE_PROMPT)
            entered.append(time.perf_counter() - start)
    return statistics.median(typed), statistics.median(entered)


def _refusal_seconds(home: Path) -> float:
    with open("/dev/zero", "rb") as zeros:
        start = time.perf_counter()
        done = subprocess.run([YAHTZ], stdin=zeros, env=environment(home), capture_output=True)
    if done.returncode != 1:
        raise RuntimeError(f"/dev/zero gave status {done.returncode}")
    return time.perf_counter() - start


def _bytes_a_turn(home: Path, *flags: str) -> int:
    """The largest of 24 turns of a two-player game, whose board is the wider one."""
    command = [YAHTZ, "--seed", "7", "--player", "Ann", "--player", "Bob", *flags]
    with terminal(command, home) as screen:
        read_until(screen, COUNT_PROMPT)

        def reroll() -> int:
            os.write(screen, b"245")
            return len(read_until(screen, COUNT_PROMPT))

        return max(reroll() + reroll() for _turn in range(24))
