"""Runs commands side by side and reports each figure against its limit."""

import fcntl
import os
import pty
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from yahtz.__main__ import GC_THRESHOLD

ROUNDS = 61
YAHTZ = str(Path(sys.executable).with_name("yahtz"))
ROOT = Path(__file__).parents[2]
# The baseline gets the same tuning of the garbage collector as yahtz gives itself.
BASELINE = [
    sys.executable,
    "-c",
    f"import gc; gc.set_threshold({GC_THRESHOLD}); import click; gc.freeze()",
]
# A child's peak memory starts from its parent's, so a bare interpreter launches it.
MEMORY_LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
print(os.wait4(child, 0)[2].ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10)))
"""

Command = Sequence[str]
missed: list[str] = []


def report(what: str, figure: float, limit: float, unit: str = "x", detail: str = "") -> None:
    if figure > limit:
        missed.append(what)
    shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.2f}"
    verdict = "ok" if figure <= limit else "MISSED"
    print(
        f"{what:42}{shown + unit:>10}  limit {f'{limit:,g}{unit}':9}{verdict:7}{detail}", flush=True
    )


def compare(
    what: str,
    subject: Callable[[], float],
    reference: Callable[[], float],
    limit: float,
    rounds: int = ROUNDS,
) -> None:
    """Report the median ratio of runs made in pairs, so that a busy moment slows both alike."""
    pairs = [
        (subject(), reference()) if number % 2 else (reference(), subject())[::-1]
        for number in range(rounds)
    ]
    ours, theirs = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    ratio = statistics.median(mine / other for mine, other in pairs)
    report(what, ratio, limit, detail=f"{ours:,.1f} ms against {theirs:,.1f} ms")


def environment(home: Path) -> dict[str, str]:
    """Return the environment of a player at a modern terminal, whose files are in `home`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    kept.pop("NO_COLOR", None)
    modern = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    return {**kept, **modern, "YAHTZ_HOME": str(home)}


def seconds(command: Command, home: Path, script: bytes = b"") -> float:
    start, env = time.perf_counter(), environment(home)
    subprocess.run(command, input=script, env=env, capture_output=True, check=True)
    return time.perf_counter() - start


def baseline(home: Path) -> Callable[[], float]:
    return lambda: seconds(BASELINE, home)


def peak_megabytes(command: Command, home: Path, script: bytes = b"") -> float:
    launcher = [sys.executable, "-I", "-S", "-c", MEMORY_LAUNCHER, *command]
    done = subprocess.run(launcher, input=script, env=environment(home), capture_output=True)
    return float(done.stdout)


@contextmanager
def terminal(command: Command, home: Path) -> Iterator[int]:
    """Runs a command on an 80x24 pseudo-terminal, and gives our end of it."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment(home)) as child:
        os.close(theirs)
        try:
            yield ours
        finally:
            child.kill()
            os.close(ours)


def read_until(descriptor: int, ending: bytes | None) -> bytes:
    """Read until the output ends with `ending`, or with None until the program exits."""
    output = b""
    with suppress(OSError):
        while not (ending and output.endswith(ending)) and (chunk := os.read(descriptor, 1 << 16)):
            output += chunk
    if ending and not output.endswith(ending):
        raise RuntimeError(f"expected {ending!r} after {output[-200:]!r}")
    return output


def first_prompt_seconds(home: Path) -> float:
    start = time.perf_counter()
    with terminal([YAHTZ], home) as screen:
        read_until(screen, b"(1 or 2)? ")
        return time.perf_counter() - start
