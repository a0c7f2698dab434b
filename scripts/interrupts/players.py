"""Runs of yahtz at pseudo-terminals and on pipes, and the files that they leave."""

import json
import os
import pty
import select
import subprocess
import sys
import termios
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scripts.benchmark.measure import ROOT, environment
from scripts.interrupts.victim import START_COUNTING, Plan
from yahtz.store.entries import unpack

# A run that is silent for this many seconds is stuck.
PATIENCE = 20


class Player:
    """One yahtz at a terminal of its own. `screen` is all that it has written."""

    def __init__(self, home: Path, plan: Plan, arguments: Sequence[str]) -> None:
        self.home, self.screen = home, ""
        self._terminal, theirs = pty.openpty()
        self._process = _start(home, plan, arguments, theirs)
        os.close(theirs)

    def fileno(self) -> int:
        return self._terminal

    def type(self, keys: str) -> None:
        with suppress(OSError):
            os.write(self._terminal, keys.encode())

    def read(self) -> bool:
        """Wait for more of the screen, and return False once the run has ended."""
        assert select.select([self], [], [], PATIENCE)[0], f"stuck after {self.screen[-300:]!r}"
        data = b""
        with suppress(OSError):
            data = os.read(self._terminal, 1 << 16)
        self.screen += data.decode(errors="replace")
        return bool(data)

    def read_until(self, text: str) -> None:
        while text not in self.screen:
            assert self.read(), f"no {text!r} after {self.screen[-300:]!r}"

    def start_counting(self) -> None:
        self._process.send_signal(START_COUNTING)

    def finish(self) -> int:
        """Wait for the end of the run, and return its status."""
        while self.read():
            pass
        assert "Traceback" not in self.screen, self.screen[-1500:]
        return self._process.wait()

    @property
    def has_terminal_restored(self) -> bool:
        return bool(termios.tcgetattr(self._terminal)[3] & termios.ICANON)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)


def run_piped(home: Path, plan: Plan, arguments: Sequence[str], script: str = "") -> str:
    """Pipe a script into yahtz, and return its errors and notices."""
    with _start(home, plan, arguments, subprocess.PIPE) as process:
        return process.communicate(script.encode(), PATIENCE)[1].decode()


def moves_in(record: str) -> list[str]:
    """Return a record's lines without the first, whose id and time differ from run to run."""
    return record.splitlines()[1:]


def records_in(home: Path) -> list[list[str]]:
    """Return the moves of each game in the history, oldest first."""
    texts = (path.read_text() for path in sorted(home.glob("games/*.jsonl")))
    return [moves_in(text) for text in texts if text]


def scores_in(home: Path) -> list[tuple[str, int]]:
    """Return the names and scores in all the top tens."""
    rankings = (unpack(path.read_bytes()) for path in sorted(home.glob("TOPSCORE.*")))
    return [(entry.name, entry.score) for ranking in rankings for entry in ranking]


def _start(
    home: Path, plan: Plan, arguments: Sequence[str], streams: int
) -> "subprocess.Popen[bytes]":
    home.mkdir(parents=True, exist_ok=True)
    places = {"PYTHONPATH": str(ROOT), "YAHTZ_TABLES": str(home.parent / "tables")}
    return subprocess.Popen(
        [sys.executable, "-m", Plan.__module__, json.dumps(plan), *arguments, "--brief"],
        stdin=streams,
        stdout=streams,
        stderr=streams,
        cwd=home,
        env={**environment(home), **places},
    )
