"""Checks that a shell cannot tell yahtz from a Python program that only reads a line.

A seed gives a sequence of Ctrl-Z, fg, bg, kill, Ctrl-C and a hang-up. Both programs go through it,
and must be running, stopped or gone at the same points.
"""

import os
import pty
import random
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import termios
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from scripts.benchmark.measure import ROOT, environment

PLAIN = shlex.join([sys.executable, "-c", "input('(0-5)? ')"])
YAHTZ = shlex.join([sys.executable, "-m", "yahtz", "--player", "Ann", "--brief"])
SHELLS = {"bash": ["--norc", "--noprofile", "-i"], "dash": ["-i"]}
# The ways to start a program, which stands at {}. The script has more to do, so it cannot exec.
WAYS = {"directly": "{}", "script": "sh -c {quoted}", "pipeline": "{} | cat"}
CASES = list(product(SHELLS, WAYS, ["", "--line"]))
# In seconds: how long a state must last to count, and how long it may take to come.
SETTLED, PATIENCE = 0.08, 20
MOST_EVENTS = 6


class State(NamedTuple):
    """What a shell sees of a job."""

    # "running", "stopped" or "gone".
    program: str
    has_terminal: bool


def check(seed: int) -> Counter[str]:
    """Put both programs through a sequence, and count its events. A fault raises AssertionError.

    The seeds take the shells, the ways to start, and keys or lines in turn.
    """
    chance, (shell, way, flag) = random.Random(seed), CASES[seed % len(CASES)]
    events: list[str] = []
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Job(shell, way, PLAIN, Path(home))) as plain,
        closing(Job(shell, way, f"{YAHTZ} {flag}", Path(home))) as yahtz,
    ):
        state = State("running", has_terminal=True)
        while state.program != "gone" and len(events) < MOST_EVENTS:
            events.append(event := _next_event(chance, state))
            where = f"{shell}, {way} {flag}, after {', '.join(events)}"
            plain.do(event)
            yahtz.do(event)
            state = plain.settled_state()
            found = yahtz.settled_state(expected=state)
            assert found == state, f"{where}: {found} in place of {state}: {yahtz.screen[-400:]!r}"
            if state.program == "running":
                yahtz.type("?\r", then="halts the game")
            elif event != "hang-up" and shell == "dash":
                # Unlike bash, this shell lives with whatever settings a job leaves.
                assert yahtz.echoes, f"{where}: the terminal is left without echo"
    return Counter(events)


def _next_event(chance: random.Random, state: State) -> str:
    if state.has_terminal:
        return chance.choices(["Ctrl-Z", "Ctrl-C", "hang-up"], [10, 1, 1])[0]
    return chance.choices(["fg", "bg", "kill", "hang-up"], [5, 4, 2, 1])[0]


class Job:
    """A program that has been started in an interactive shell, at a terminal of its own."""

    def __init__(self, shell: str, way: str, command: str, home: Path) -> None:
        self.screen = ""
        self._terminal, theirs = pty.openpty()
        # Opening its terminal by name makes that the controlling one of the new session.
        line = f'exec "$@" <>{os.ttyname(theirs)} >&0 2>&0'
        self._shell = subprocess.Popen(
            ["sh", "-c", line, "sh", str(shutil.which(shell)), *SHELLS[shell]],
            env={
                **environment(home),
                "PYTHONPATH": str(ROOT),
                "PS1": "ready> ",
                "HISTFILE": os.devnull,
            },
            start_new_session=True,
        )
        self._read_until("ready> ")
        os.close(theirs)
        # The inner shell tells the program's process id, and then becomes the program.
        pid_file = home / f"{self._shell.pid}.pid"
        command = shlex.join(["sh", "-c", f"echo $$ >{pid_file}; exec {command}"])
        started = WAYS[way].format(command, quoted=shlex.quote(f"{command}; true"))
        (script := pid_file.with_suffix(".sh")).write_text(started)
        self.type(f". {script}\r" if shell == "dash" else f'eval "$(cat {script})"\r', "(0-5)? ")
        self._pid = int(pid_file.read_text())
        self._group = os.getpgid(self._pid)

    @property
    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self._terminal)[3] & termios.ECHO)

    def type(self, keys: str, then: str = "") -> None:
        """Type some keys, and wait until `then` has been shown after them."""
        self.screen = ""
        os.write(self._terminal, keys.encode())
        self._read_until(then)

    def do(self, event: str) -> None:
        if event == "hang-up":
            os.close(self._terminal)
            self._terminal = os.open(os.devnull, os.O_RDWR)
        elif event.startswith("Ctrl"):
            self.type({"Ctrl-Z": "\x1a", "Ctrl-C": "\x03"}[event], then="ready> ")
        elif event == "fg":
            # The shell repeats the job's command.
            self.type("fg\r", then="sh -c")
        else:
            # The shell learns that a job has stopped again as it runs the next command.
            self.type(f"{event} %1; sleep 0.05\r", then="ready> ")

    def settled_state(self, expected: State | None = None) -> State:
        """Return the state once it has lasted a while. Any `expected` one is given time to come."""
        start = since = time.monotonic()
        state = self._state()
        while (now := time.monotonic()) < start + PATIENCE:
            if now > since + SETTLED and state == (expected or state) and not self._is_busy():
                break
            self._read()
            if (new := self._state()) != state:
                state, since = new, now
        return state

    def close(self) -> None:
        with suppress(OSError):
            os.killpg(self._group, signal.SIGKILL)
        self._shell.kill()
        os.close(self._terminal)
        self._shell.wait()

    def _state(self) -> State:
        letter = state_letter(self._pid)
        if letter in ("", "Z"):
            return State("gone", has_terminal=False)
        has_terminal = os.isatty(self._terminal) and os.tcgetpgrp(self._terminal) == self._group
        return State("stopped" if letter == "T" else "running", has_terminal)

    def _is_busy(self) -> bool:
        """Return whether the program or its shell has work in hand, as on a loaded machine."""
        return not {"R", "D"}.isdisjoint(map(state_letter, (self._pid, self._shell.pid)))

    def _read(self) -> None:
        if os.isatty(self._terminal) and select.select([self._terminal], [], [], 0.01)[0]:
            self.screen += os.read(self._terminal, 1 << 16).decode(errors="replace")
        else:
            time.sleep(0.005)

    def _read_until(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while text not in self.screen:
            assert time.monotonic() < deadline, f"no {text!r} after {self.screen[-400:]!r}"
            self._read()


def state_letter(pid: int) -> str:
    """Return the letter by which `ps` gives a process's state, or "" if there is none."""
    line = ["ps", "-o", "stat=", "-p", str(pid)]
    return subprocess.run(line, capture_output=True, text=True).stdout.strip()[:1]
