"""The classic game: start-up, a whole game, memory and bytes sent."""

import os
import subprocess
import time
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
COUNT_PROMPT = b"(0-5)? "


def run(home: Path) -> None:
    compare("first prompt", lambda: first_prompt_seconds(home), baseline(home), 1.25)
    compare("whole piped game", lambda: seconds([YAHTZ], home, WHOLE_GAME), baseline(home), 1.5)

    base, game = peak_megabytes(BASELINE, home), peak_megabytes([YAHTZ], home, WHOLE_GAME)
    report("peak memory", game / base, 1.3, detail=f"{game:.1f} MB against {base:.1f} MB")
    comments = b"# a line that the game skips, fifty bytes long...\n" * 2_000_000
    padded = peak_megabytes([YAHTZ], home, comments + WHOLE_GAME)
    report("memory with 100 MB of comments", padded / game, 1.1, detail=f"{padded:.1f} MB")
    compare("refusing /dev/zero", lambda: _refusal_seconds(home), baseline(home), 1.5, rounds=15)

    report("bytes a turn in colour", _bytes_a_turn(home), 4000, unit="")
    report("bytes a turn with --brief", _bytes_a_turn(home, "--brief"), 500, unit="")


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
