"""Holds a conversation with yahtz through pipes, and keeps it as a script for the shell."""

import os
import re
import select
import shlex
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from yahtz import cli
from yahtz.dice import SeededDice, SystemDice

# A run that is silent for this many seconds is stuck.
PATIENCE = 60
RECORD = '"$YAHTZ_HOME"/games/*.jsonl'
# Matches what differs between any two runs: a file, a handle, a date or a time.
INCIDENTAL = r'/[^"]*\.jsonl|\bg[0-9a-f]{6}\b|\d{4}-\d\d-\d\d([T ][0-9:+-]+)?'


class Exchange(NamedTuple):
    """One answer, with the question before it and all that was said before the next."""

    question: str
    line: str
    reply: str

    @property
    def is_refused(self) -> bool:
        return self.reply.startswith("Please ")


def run_with_fixed_dice(seed: str, arguments: Sequence[str]) -> int:
    """Run yahtz with the dice of a seed. Unlike with --seed, the game is listed and counts."""
    with mock.patch.object(SystemDice, "faces", SeededDice(seed).faces):
        return cli.run(list(arguments))


class Run:
    """One game in a home of its own, through as many starts of yahtz as it takes."""

    def __init__(self, home: Path, seed: int) -> None:
        self.home, self._seed = home, str(seed)
        # The open question, which is "" while yahtz is not running, and what came just before it.
        self.question = self.reply = ""
        self.script = [
            'export YAHTZ_HOME="$(mktemp -d)"',
            f'yahtz() {{ .venv/bin/python -m scripts.laws {seed} "$@"; }}',
        ]
        self._process = self._input = self._output = 0

    def start(self, *arguments: str) -> None:
        """Start yahtz and read up to its first question. `RECORD` stands for the game's file."""
        words = [word if word == RECORD else shlex.quote(word) for word in arguments]
        self.script.append(f"yahtz {' '.join(words)} <<'END'")
        record = "".join(map(str, self.home.glob("games/*.jsonl")))
        (their_input, self._input), (self._output, their_output) = os.pipe(), os.pipe()
        # A fork starts some fifty times sooner than a new Python.
        self._process = os.fork()
        if not self._process:
            os.close(self._input)
            self._be_yahtz(
                their_input, their_output, [record if a == RECORD else a for a in arguments]
            )
        os.close(their_input)
        os.close(their_output)
        self._read()

    def answer(self, line: str) -> Exchange:
        """Type a line, and read up to the next question or the end of the run."""
        assert self.question, f"yahtz ended before it could be given {line!r}"
        question = self.question
        self.script.append(line)
        os.write(self._input, f"{line}\n".encode())
        self._read(echo=f"{line}\n")
        return Exchange(question, line, self.reply)

    def look(self, *lines: str) -> str:
        """Type lines that change nothing, and return the replies. The script leaves them out."""
        reply, length = self.reply, len(self.script)
        seen = "".join(self.answer(line).reply for line in lines)
        self.reply, self.script = reply, self.script[:length]
        return seen

    def stop(self, kill: bool = False) -> None:
        """End yahtz, if it is running, by the end of its input or by a kill."""
        if not self._process:
            return
        self.script.append("END\n# That run was killed." if kill else "END")
        if kill:
            os.kill(self._process, signal.SIGKILL)
        os.close(self._input)
        while os.read(self._output, 1 << 16):
            pass
        os.close(self._output)
        os.waitpid(self._process, 0)
        self._process, self.question = 0, ""

    def report(self, *arguments: str) -> str:
        """Run a command without any input, and return what it prints."""
        self.stop()
        self.start(*arguments)
        self.stop()
        return self.reply

    def _be_yahtz(self, stdin: int, output: int, arguments: list[str]) -> None:
        try:
            os.environ["YAHTZ_HOME"] = str(self.home)
            with open(stdin) as sys.stdin, open(output, "w", encoding="utf-8") as sys.stdout:
                sys.stderr = sys.stdout
                try:
                    run_with_fixed_dice(self._seed, arguments)
                except Exception:
                    traceback.print_exc()
        finally:
            os._exit(0)

    def _read(self, echo: str = "") -> None:
        data = b""
        while not data.endswith(b"? "):
            assert select.select([self._output], [], [], PATIENCE)[0], f"stuck after {data!r}"
            if not (more := os.read(self._output, 1 << 16)):
                self.stop()
                break
            data += more
        text = re.sub(INCIDENTAL, "", data.decode().removeprefix(echo))
        assert "Traceback" not in text and "yahtz: " not in text, text
        self.reply, _newline, self.question = text.rpartition("\n")
