"""Showing a picture at 80x24, in 24-bit colour."""

import time
from pathlib import Path

from scripts.benchmark.measure import YAHTZ, baseline, compare, read_until, report, terminal
from yahtz.reveal.library import PICTURES


def run(home: Path) -> None:
    sizes = [len(_show(home, level)) for level in range(PICTURES)]
    busiest = sizes.index(max(sizes))

    def seconds() -> float:
        start = time.perf_counter()
        _show(home, busiest)
        return time.perf_counter() - start

    compare("library show, the busiest picture", seconds, baseline(home), 2)
    report("bytes in that picture", max(sizes), 60_000, unit="")


def _show(home: Path, level: int) -> bytes:
    with terminal([YAHTZ, "library", "show", "--level", str(level)], home) as screen:
        return read_until(screen, None)
