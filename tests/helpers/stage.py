"""Plays a tour: several runs of yahtz in this process, with friends and faults that come on cue.

Whenever yahtz would wait, the tour's next line happens instead, so a tour needs no timing and
always gives the same screen. Its lines are:

    $ ARGUMENTS   runs yahtz at a terminal. Each plain line after it is typed, with \\r for Enter
    | ARGUMENTS   runs yahtz on a pipe. Each plain line after it is sent as a line
    @ WHO VERB    makes a friend, the `disk` or the `game` do something; see `Friend` and `Stage`
    # WORDS       is a comment

When a run has used up its lines, its input ends. If it still waits after that, it gets Ctrl-C.
"""

import codecs
import io
import os
import pty
import random
import re
import resource
import select
import shlex
import signal
import termios
from collections import deque
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from tests.helpers.logins import CODE, first_box
from yahtz import cli
from yahtz.dice import ListedDice, RealDice, SystemDice
from yahtz.errors import YahtzError
from yahtz.game import Reroll, Roll, SideAction
from yahtz.rules.base import Rules
from yahtz.signals import act_on_signals
from yahtz.solver import endgame
from yahtz.store.history import new_listing
from yahtz.store.saver import Saver
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner
from yahtz.table.seats import HostSettings, SavedSeat, new_seat_path
from yahtz.table.sockets import Listener
from yahtz.table.store import TableStore, new_key
from yahtz.table.wire import IDLE_SECONDS, HostConnections, HostLink
from yahtz.user import User

# Retries would go on for ever, so after this many waits the tour moves on.
ROUNDS_BEFORE_A_CUE = 16


class Friend:
    """Someone at another login. Each public method is a verb of a tour."""

    def __init__(self, name):
        self.user, self.table, self.wire = User(name, name), None, None
        self._process, self._is_stopped = ExitStack(), False

    def hosts(self, rules="classic", friends="1", *extras):
        dice = RealDice() if "real" in extras else SystemDice()
        dice = ListedDice("12346" * 2) if "few-dice" in extras else dice
        settings = HostSettings((), int(friends), dice)
        self._sit(self._new_seat(rules, host=settings, hints="hints" in extras))

    def joins(self, bot=""):
        self._sit(self._new_seat("classic", key=new_key(), owner=os.geteuid()), bool(bot))

    def resumes(self):
        self._sit(self.table.store.seat)

    def dies(self):
        self._process.close()
        self.wire = None

    def leaves(self):
        self.table.close_table() if isinstance(self.table, Host) else self.table.leave_lobby()
        self.wire.send()
        self.dies()

    def stops(self):
        self._is_stopped = True

    def wakes(self):
        self._is_stopped = False

    def plays(self):
        self.table.propose(first_box(self.table.record.game))

    def rolls(self, faces):
        self.table.propose(Roll(tuple(map(int, faces))))

    def rerolls(self):
        self.table.propose(Reroll((1, 2)))

    def undoes(self):
        self.table.propose(SideAction.TAKE_BACK)

    def hints(self):
        self.table.propose(SideAction.HINT)

    def starts(self):
        self.table.start_game()

    def replaces(self):
        self.table.seat_computer()

    def returns(self):
        self.table.ask_for_seat_back()

    def stays(self):
        table = self.table
        table.offer_rematch(table.record) if isinstance(table, Host) else table.join_rematch()

    def _serve(self):
        try:
            if self.wire and not self._is_stopped:
                self.wire.poll(None, 0)
        except YahtzError:
            self.dies()

    def _new_seat(self, rules, **more):
        path, record = new_seat_path(self.user), new_listing(self.user).own_path
        return SavedSeat(path, CODE, (self.user.guest_name,), record, None, rules, **more)

    def _sit(self, seat, is_bot=False):
        def opened(thing):
            return self._process.enter_context(closing(thing))

        store = TableStore(opened(Saver(self.user, print, at_terminal=False)), seat, is_bot)
        if seat.host:
            listener, self.table = Listener(CODE), Host(store, store.seat.host, first_box)
            self.wire = opened(HostConnections(self.table, listener))
        else:
            self.table = Joiner(store)
            self.wire = opened(HostLink(self.table))
            self.wire.open()


class Output(io.StringIO):
    encoding = "utf-8"

    def __init__(self, terminal):
        super().__init__()
        self._terminal = terminal

    def isatty(self):
        return self._terminal is not None

    def fileno(self):
        return self._terminal


class Stage:
    """Runs the lines of one tour, and keeps its screen."""

    def __init__(self, text):
        self._lines = deque(line for line in text.splitlines() if line and line[0] != "#")
        self._friends, self._patches = {}, ExitStack()
        self._clock, self._rounds, self._room = 0.0, 0, -1
        self._is_backstage = False
        self._output = Output(None)

    def play(self):
        screens, patch = [], self._patch
        with self._patches:
            patch("os.urandom", random.Random(0).randbytes)
            patch("os.fsync", lambda descriptor: None)
            patch("yahtz.table.start.new_code", lambda: CODE)
            patch("yahtz.table.waiting.time", mock.Mock(monotonic=lambda: self._clock))
            patch("yahtz.terminal.key_console.time", mock.Mock(monotonic=lambda: self._clock))
            for module in ("table.wire", "terminal.waits"):
                patch(f"yahtz.{module}.wait_until_ready", self._wait)
            # That remembers a descriptor's terminal, and here each run has a new one.
            patch("yahtz.terminal.waits.never_blocking", lambda descriptor: descriptor)
            while self._lines:
                if (line := self._lines.popleft()).startswith("@ "):
                    self._cue(*line.split()[1:])
                    screens.append(f"[{line[2:]}]\n")
                else:
                    screens.append(self._run(line))
        return _without_accidents("".join(screens))

    def _patch(self, target, value):
        self._patches.enter_context(mock.patch(target, value))

    def _run(self, line):
        assert line[0] in "$|", f"a run ended before {line!r}:\n{self._output.getvalue()}"
        self._at_terminal = line[0] == "$"
        self._keyboard, self._stdin = pty.openpty() if self._at_terminal else os.pipe()[::-1]
        self._output = output = Output(self._stdin if self._at_terminal else None)
        if self._at_terminal:
            settings = termios.tcgetattr(self._stdin)
            settings[3] &= ~termios.ECHO
            termios.tcsetattr(self._stdin, termios.TCSANOW, settings)
        with (
            open(self._stdin, encoding="utf-8") as stdin,
            mock.patch("sys.stdin", stdin),
            redirect_stdout(output),
            redirect_stderr(output),
            self._limit(self._room),
        ):
            status = cli.run(shlex.split(line[1:]))
        if self._keyboard is not None:
            os.close(self._keyboard)
        self._serve_friends()
        return f"\n{line}\n{output.getvalue()}[exit {status}]\n"

    def _wait(self, readers, writers=(), timeout=None):
        """Stand in for every wait: let the friends act, and then take the tour's next line."""
        while True:
            if self._is_backstage:
                return set(select.select(readers, [], [], 0)[0])
            self._serve_friends()
            ready = set(select.select(readers, [], [], 0)[0])
            if self._stdin in ready or timeout == 0:
                return ready
            self._rounds += 1
            if not ready:
                self._clock += timeout or 1
            is_retry = timeout and timeout < IDLE_SECONDS
            if (ready or is_retry) and self._rounds <= ROUNDS_BEFORE_A_CUE:
                return ready
            self._rounds = 0
            self._take_line()

    def _take_line(self):
        if self._lines and self._lines[0][0] not in "$|" and self._lines[0] != "@ then":
            if (line := self._lines.popleft()).startswith("@ "):
                self._output.write(f"[{line[2:]}]\n")
                self._cue(*line.split()[1:])
                return
            keys = codecs.decode(line.encode("latin-1", "backslashreplace"), "unicode-escape")
            os.write(self._keyboard, (keys if self._at_terminal else line + "\n").encode())
            select.select([self._stdin], [], [], 5)
        elif self._at_terminal or self._keyboard is None:
            signal.raise_signal(signal.SIGINT)
            act_on_signals()
        else:
            os.close(self._keyboard)
            self._keyboard = None

    def _cue(self, who, verb="", *arguments):
        """Act on a line that starts with @. `then` only ends the lines of the run before it."""
        if who == "disk":
            self._room = 0 if verb == "fills" else -1
            resource.setrlimit(resource.RLIMIT_FSIZE, (self._room, resource.RLIM_INFINITY))
        elif (who, verb) == ("game", "lasts"):
            self._patches.enter_context(mock.patch.object(Rules, "turns", int(arguments[0])))
            # The solver's memory of endgames holds only for cards of one length.
            self._patch("yahtz.solver.distributions._worked_out", {})
            endgame._shared_solver.cache_clear()
            self._patches.callback(endgame._shared_solver.cache_clear)
        elif who != "then":
            if who not in self._friends:
                self._friends[who] = Friend(who)
                self._patches.callback(self._friends[who].dies)
            with self._backstage():
                try:
                    getattr(self._friends[who], verb)(*arguments)
                except YahtzError:
                    self._friends[who].dies()
            self._serve_friends()

    def _serve_friends(self):
        with self._backstage():
            for _round in range(4):
                for friend in self._friends.values():
                    friend._serve()

    @contextmanager
    def _backstage(self):
        """Give the friends a disk of their own, and let none of their waits take a line."""
        self._is_backstage = True
        with self._limit(-1):
            yield
        self._is_backstage = False

    @contextmanager
    def _limit(self, room):
        former = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, former[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, former)


def staged(*lines):
    """Play these lines as a tour, and return its screen."""
    return Stage("\n".join(lines)).play()


def _without_accidents(screen):
    """Return a screen as it would look, without what differs from one day or folder to the next."""
    screen = screen.replace(str(Path.home()), "~").replace("\a", "[bell]")
    screen = re.sub(r"\d{8}-\d{6}-\d{6}|\d{4}-\d\d-\d\d(?: \d\d:\d\d)?", "DATE", screen)
    rows = []
    for line in re.sub(r"\x1b\[[\d;]*m", "", screen).split("\n"):
        row, column = [], 0
        for char in line:
            if char == "\b":
                column -= 1
            else:
                row[column : column + 1], column = [char], column + 1
        rows.append("".join(row).rstrip())
    return "\n".join(rows)
