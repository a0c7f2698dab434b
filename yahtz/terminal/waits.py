"""The only places where a running game blocks or is stopped for its terminal. Not for Windows.

Python restarts a read or write that a noted signal has cut into, so one that blocked or stopped the
job would be deaf to signals. A terminal is therefore read and written in a way that can do neither.
"""

import errno
import math
import os
import select
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from yahtz.signals import act_on_signals, holding_back, is_leaving

# How many seconds a wait sleeps at a time: while there is unfinished work, and otherwise.
SHORT_SLEEP, LONG_SLEEP = 1.0, 3600.0
# The index of ECHO, ICANON and the like in the list that `termios.tcgetattr` returns.
LOCAL_FLAGS = 3

_retries: list[Callable[[], bool]] = []


@contextmanager
def retrying_in_waits(retry: Callable[[], bool]) -> Iterator[None]:
    """Have the block's waits call a function that retries failed work, and says if all is done."""
    _retries.append(retry)
    try:
        yield
    finally:
        _retries.pop()


def retry_unfinished_work() -> bool:
    """Retry any failed work once, and return whether all is now done."""
    return all(retry() for retry in _retries)


def wait_until_ready(
    readers: Sequence[int], writers: Sequence[int] = (), timeout: float | None = None
) -> set[int]:
    """Wait as `select` does, and return the ready readers.

    Meanwhile it acts on signals, and tries any unfinished work again. A job in the background is
    stopped for waiting on its terminal, as for reading it. A terminal that is lost counts as ready.
    """
    alarm, deadline = _signal_pipe(), time.monotonic() + (math.inf if timeout is None else timeout)
    while True:
        act_on_signals()
        longest = LONG_SLEEP if retry_unfinished_work() else SHORT_SLEEP
        if lost := {one for one in readers if is_in_background(one) and not stop_job(one)}:
            return lost
        left = max(0, deadline - time.monotonic())
        ready, writable, _none = select.select([*readers, alarm], writers, [], min(left, longest))
        if alarm in ready:
            os.read(alarm, 1024)
        elif ready or writable or left <= longest:
            return set(ready)


def read_when_ready(source: int, size: int, timeout: float | None = None) -> bytes | None:
    """Wait for input, and return up to `size` bytes: none at its end, and None at the timeout."""
    while wait_until_ready([source], timeout=timeout):
        try:
            # A job that has only just lost its terminal then gets an error, and is not stopped.
            with holding_back(signal.SIGTTIN):
                return os.read(never_blocking(source), size)
        except BlockingIOError:
            continue
        except OSError:
            if not (is_in_background(source) and stop_job(source)):
                return b""
    return None


def wait_until_writable(output: int) -> bool:
    """Wait until an output takes more. Return False instead if the game is asked to end.

    It acts on no signal, since a notice may be written in the middle of a change.
    """
    while is_in_background(output) and _stops_background_writers(output):
        if is_leaving():
            return False
        if not stop_job(output):
            break
    alarm = _signal_pipe()
    while not select.select([], [output], [], 0)[1]:
        if is_leaving():
            return False
        if select.select([alarm], [output], [])[0]:
            os.read(alarm, 1024)
    return True


@cache
def never_blocking(descriptor: int) -> int:
    """Return a terminal opened again so as not to block, or else the descriptor as it is.

    The flag cannot be set on the descriptor itself, which the shell and the job's other programs
    share.
    """
    with suppress(OSError):
        return os.open(os.ttyname(descriptor), os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
    return descriptor


def is_in_background(descriptor: int) -> bool:
    """Return whether this is the job's terminal, and another job has it now."""
    try:
        return os.tcgetpgrp(descriptor) != os.getpgrp()
    except OSError:
        return False


def stop_job(terminal: int) -> bool:
    """Have the system stop this job in the background, and return whether to keep waiting.

    The result is False if the terminal is lost for good, as no shell is left to continue the job.
    """
    import termios

    if is_leaving():
        # The signal came while the job was stopped just short of here. It is acted on next.
        return True
    try:
        # This call stops a background job by SIGTTOU. Unlike a read, Python does not restart it.
        termios.tcdrain(terminal)
    except termios.error as error:
        return bool(error.args[0] == errno.EINTR)
    return not is_in_background(terminal)


def _stops_background_writers(terminal: int) -> bool:
    """Return whether `stty tostop` is set."""
    import termios

    with suppress(termios.error):
        return bool(termios.tcgetattr(terminal)[LOCAL_FLAGS] & termios.TOSTOP)
    return False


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
