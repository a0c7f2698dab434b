"""Owns every signal handler while a game runs, and makes the waits that a signal must end.

A handler only notes what came. The note is acted on by `act_on_signals`, which is called where the
program waits, between moves, and in long work that changes nothing. Memory and disk agree there,
so leaving is an ordinary exception.
"""

import math
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import TypeVar

from yahtz import CTRL_C_STATUS

T = TypeVar("T")
# The signals that end a game, in the order in which they are passed on. Windows lacks most.
ENDING_SIGNALS: list[int] = [
    getattr(signal, name)
    for name in ("SIGHUP", "SIGTERM", "SIGQUIT", "SIGALRM", "SIGUSR2", "SIGXCPU", "SIGINT")
    if hasattr(signal, name)
]
# By this signal another yahtz asks for the game. It is None on Windows.
TAKE_OVER: int | None = getattr(signal, "SIGUSR1", None)
SECONDS_BETWEEN_TRIES = 0.005
# How many seconds a wait sleeps at a time: while there is unfinished work, and otherwise.
SHORT_SLEEP, LONG_SLEEP = 1.0, 3600.0


class Interrupted(BaseException):
    """A signal ends the game. Like KeyboardInterrupt, this passes every handler of errors."""


class CtrlC(Interrupted):
    """The player has pressed Ctrl-C, and so leaves on purpose."""


class SignalNotes:
    """The signals that have come, and what is to be done about them."""

    def __init__(self) -> None:
        # An ending signal stays here until it is passed on. Any other stays until it is acted on.
        self.received: set[int] = set()
        self.actions: dict[int, Callable[[], None]] = {}
        # True once Interrupted has been raised. Nothing more is then acted on.
        self.is_unwinding = False
        self.before_sudden_exit: Callable[[], None] = lambda: None
        self.retry_unfinished_work: Callable[[], bool] = lambda: True


_notes = SignalNotes()


@contextmanager
def noting_signals() -> Iterator[None]:
    """Put off the signals that end a game. After the block, let any that came take its course."""
    global _notes
    notes = _notes
    try:
        # Ctrl-C gets its usual handler back last, since that raises anywhere.
        with _handlers_for([*filter(None, [TAKE_OVER]), *ENDING_SIGNALS]):
            yield
    finally:
        _notes = SignalNotes()
        for number in filter(notes.received.__contains__, ENDING_SIGNALS):
            # With the usual handlers back, this raises KeyboardInterrupt or ends the process.
            signal.raise_signal(number)
            # The first process of a container cannot be ended by its own signal.
            sys.exit(128 + number)


@contextmanager
def acting_on(actions: Mapping[int, Callable[[], None]]) -> Iterator[None]:
    """Note these signals during the block, so that `act_on_signals` calls each one's action."""
    _notes.actions.update(actions)
    try:
        with _handlers_for(actions):
            yield
    finally:
        for number in actions:
            del _notes.actions[number]


def call_before_sudden_exit(restore: Callable[[], None]) -> None:
    """Set the function that a second Ctrl-C calls before it ends the process."""
    _notes.before_sudden_exit = restore


def retry_in_waits(retry: Callable[[], bool]) -> None:
    """Have every wait call a function that retries failed work, and returns True when done."""
    _notes.retry_unfinished_work = retry


def retry_unfinished_work() -> bool:
    """Call the function given to `retry_in_waits` once, and return whether all is now done."""
    return _notes.retry_unfinished_work()


def act_on_signals() -> None:
    """Act on the signals that have come, and raise Interrupted if one of them ends the game.

    Call this only where no change is half made.
    """
    try:
        while _notes.received and not _notes.is_unwinding:
            if _notes.received.intersection(ENDING_SIGNALS):
                raise CtrlC if signal.SIGINT in _notes.received else Interrupted
            # A take-over comes first, since another action may stop a job in the background.
            number = min(_notes.received.copy(), key=lambda number: number != TAKE_OVER)
            _notes.received.remove(number)
            if action := _notes.actions.get(number):
                action()
    except Interrupted:
        _notes.is_unwinding = True
        raise


def take_default_action(number: int) -> None:
    """Let a signal that is being noted do what it usually does, such as stop the process."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    signal.signal(number, _note)


def is_leaving() -> bool:
    """Return whether a signal has asked the game to end, even if that is not yet acted on."""
    return _notes.is_unwinding or not _notes.received.isdisjoint([*ENDING_SIGNALS, TAKE_OVER])


def interruptible(items: Iterable[T]) -> Iterator[T]:
    """Yield the items of a long job that changes nothing, and act on signals before each."""
    for item in items:
        act_on_signals()
        yield item


def keep_trying(attempt: Callable[[], bool], seconds: float) -> bool:
    """Try until an attempt succeeds or the time is up, and act on signals between two tries."""
    deadline = time.monotonic() + seconds
    while not attempt():
        if time.monotonic() >= deadline:
            return False
        time.sleep(SECONDS_BETWEEN_TRIES)
        act_on_signals()
    return True


def wait_until_ready(
    readers: Sequence[int], writers: Sequence[int] = (), timeout: float | None = None
) -> set[int]:
    """Wait as `select` does, and return the ready readers. Not for Windows.

    Meanwhile it acts on signals, and tries any unfinished work again.
    """
    alarm, deadline = _signal_pipe(), time.monotonic() + (math.inf if timeout is None else timeout)
    while True:
        act_on_signals()
        longest = LONG_SLEEP if retry_unfinished_work() else SHORT_SLEEP
        left = max(0, deadline - time.monotonic())
        ready, writable, _none = select.select([*readers, alarm], writers, [], min(left, longest))
        if alarm in ready:
            os.read(alarm, 1024)
        elif ready or writable or left <= longest:
            return set(ready)


def wait_until_writable(output: int) -> bool:
    """Wait until an output takes more. Return False instead if the game is asked to end.

    It acts on no signal, since a notice may be written in the middle of a change. Not for Windows.
    """
    alarm = _signal_pipe()
    while not select.select([], [output], [], 0)[1]:
        if is_leaving():
            return False
        if select.select([alarm], [output], [])[0]:
            os.read(alarm, 1024)
    return True


@contextmanager
def _handlers_for(numbers: Iterable[int]) -> Iterator[None]:
    """Note these signals during the block, except any that the user ignores, as with nohup."""
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    former = {number: signal.signal(number, _note) for number in heeded}
    try:
        yield
    finally:
        for number, handler in former.items():
            signal.signal(number, handler)


def _note(number: int, frame: FrameType | None) -> None:
    """Note a signal. A second Ctrl-C ends the process like a kill, which every file survives."""
    is_second_ctrl_c = number == signal.SIGINT and number in _notes.received
    _notes.received.add(number)
    if is_second_ctrl_c:
        _notes.before_sudden_exit()
        os._exit(CTRL_C_STATUS)


@cache
def _signal_pipe() -> int:
    """Return a descriptor that becomes readable whenever a signal arrives.

    Python runs a handler only between its own steps, so without this a signal that came just before
    a wait would be left until the wait ended.
    """
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    return reader
