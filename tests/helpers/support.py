"""Ways to run yahtz: in this process, as a child, and on a pseudo-terminal."""

import codecs
import io
import json
import os
import queue
import re
import select
import subprocess
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pexpect
import pytest

from yahtz import cli
from yahtz.dice import SystemDice
from yahtz.game import Seat
from yahtz.record import Record, new_header
from yahtz.rules.base import Card
from yahtz.rules.boxes import UPPER
from yahtz.rules.standard import STANDARD

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
YAHTZ = [sys.executable, "-m", "yahtz"]
COUNT = "how many dice to reroll (0-5)? "
WHICH = "which dice (1-5)? "
MODES = r"\x1b\[\?2004[hl]"
HALT = "Halt the game (y/N)? "
# Enough to stop every turn at once, however many extra turns the dice bring.
ALWAYS_STOP = "0\n" * 60


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    def starting(self, *prefixes):
        return [line for line in self.lines if line.startswith(prefixes)]


def play(script="", *arguments):
    """Pipes a script into yahtz, in this process for speed."""
    data = script.encode() if isinstance(script, str) else script
    out, err = io.StringIO(), io.StringIO()
    stdout = mock.Mock(wraps=out, encoding="utf-8")
    stdin = io.TextIOWrapper(io.BytesIO(data))
    with mock.patch("sys.stdin", stdin), redirect_stdout(stdout), redirect_stderr(err):
        status = cli.run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def command(*arguments):
    return play("", *arguments)


def spawn(script, *arguments, program=YAHTZ, **settings):
    """Pipes a script into a real child process."""
    line = [*map(str, program), *map(str, arguments)]
    done = subprocess.run(line, input=script.encode(), capture_output=True, timeout=240, **settings)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


class Terminal(pexpect.spawn):
    """A program on a pseudo-terminal.

    A thread reads its output all the time, as a window would. On macOS a terminal that nobody reads
    takes only 1,024 bytes, and its program would block while the test waits on another.
    """

    def __init__(self, *arguments, program=YAHTZ, size=(24, 80), **environment):
        first, *rest = map(str, [*program, *arguments])
        env = {**os.environ, **environment}
        super().__init__(first, rest, env=env, dimensions=size, encoding="utf-8", timeout=20)
        self.delaybeforesend = None
        self.ptyproc.delayafterclose = 0.01
        self._seen, self._unread = io.StringIO(), queue.SimpleQueue()
        self._stop, self._stopped = os.pipe()
        self._reader = threading.Thread(target=self._drain, daemon=True)
        self._reader.start()

    def _drain(self):
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with suppress(OSError):
            while self._stop not in select.select([self.child_fd, self._stop], [], [])[0]:
                if not (data := os.read(self.child_fd, 1 << 16)):
                    break
                self._unread.put(decoder.decode(data))
        self._unread.put(None)

    def read_nonblocking(self, size=1, timeout=-1):
        try:
            text = self._unread.get(timeout=self.timeout if timeout == -1 else max(timeout, 0))
        except queue.Empty:
            raise pexpect.TIMEOUT("no output") from None
        if text is None:
            self._unread.put(None)
            raise pexpect.EOF("the terminal has closed")
        self._seen.write(text)
        return text

    def close(self, force=True):
        if not self.closed:
            os.close(self._stopped)
            self._reader.join()
            os.close(self._stop)
        super().close(force)

    @property
    def everything(self):
        """All but the requests for marked pastes, which draw nothing."""
        return re.sub(MODES, "", self.raw)

    @property
    def raw(self):
        return self._seen.getvalue()

    def see(self, text):
        """Waits for text, and returns what came since the last wait, without colour."""
        self.expect_exact(text)
        return plain(self.before + text)

    def press(self, keys, then):
        self.send(keys)
        return self.see(then)

    def finish(self):
        self.expect(pexpect.EOF)
        self.wait()
        return -self.signalstatus if self.signalstatus else self.exitstatus


def statements(text):
    """The lines that tell the game, without questions and drawings."""
    return re.findall(
        r"^(?:\S+ (?:rolls:|scores \d|earns) ?|No score|Final score).*", plain(text), re.M
    )


def plain(text):
    return re.sub(rf"\x1b\[[0-9;]*m|{MODES}", "", text).replace("\r", "")


def dice(digits):
    return tuple(map(int, digits))


def card(*filled, upper=0, turns_left=None):
    """A card with these boxes filled. The subtotal goes to ONES unless another is named."""
    boxes = dict.fromkeys(filled, 0)
    if upper:
        boxes[next((box for box in filled if box in UPPER), "ones")] = upper
    return Card(boxes, 13 - len(boxes) if turns_left is None else turns_left)


def new_record(shared=False):
    """Ann's game of `standard`, before its first roll."""
    header = new_header(STANDARD, [Seat("Ann")], SystemDice(), practice=False, scores=None)
    return Record(header._replace(shared=shared))


def nothing_left_open(test):
    """Marks a test to fail if a file or socket is dropped without being closed."""
    warnings = ("error::ResourceWarning", "error::pytest.PytestUnraisableExceptionWarning")
    return pytest.mark.filterwarnings(*warnings)(test)


def needs(condition, why):
    """Skips where a tool is missing, but never in CI, which must install it."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def lines(*script):
    return "".join(f"{line}\n" for line in script)


def totals():
    """Return each player's total in the latest game."""
    return [player["score"] for player in command("games", "--json").json[0]["players"]]


def is_free_elsewhere(path, name):
    code = f"from yahtz.files.locks import Locks; print(Locks({str(path)!r}).take({name!r}, 0))"
    return spawn("", "-c", code, program=[sys.executable]).out == "True\n"


def assert_matches_stored(text, stored):
    if os.environ.get("REFRESH"):
        stored.write_text(text, "utf-8")
    assert text == stored.read_text("utf-8")
