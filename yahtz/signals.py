"""Owns every signal handler while a game runs.

A handler only notes what came. The note is acted on by `act_on_signals`, which is called where the
program waits, between moves, and in long work that changes nothing. Memory and disk agree there,
so leaving is an ordinary exception. Only Ctrl-Z is not put off, since a stop spoils nothing.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn, TypeVar

T = TypeVar("T")
Handler = Callable[[int, FrameType | None], None] | signal.Handlers
# The signals that end a game, in the order in which they are passed on. Windows lacks most.
ENDING_SIGNALS: list[int] = [
    getattr(signal, name)
    for name in ("SIGHUP", "SIGTERM", "SIGQUIT", "SIGALRM", "SIGUSR2", "SIGXCPU", "SIGINT")
    if hasattr(signal, name)
]
# By this signal another yahtz asks for the game. It is None on Windows.
TAKE_OVER: int | None = getattr(signal, "SIGUSR1", None)
# This ends any wait, which must then look again at who has the terminal. It is None on Windows.
CONTINUE: int | None = getattr(signal, "SIGCONT", None)
SECONDS_BETWEEN_TRIES = 0.005
CTRL_C_STATUS = 130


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
        self.tidy: Callable[[], None] = lambda: None


_notes = SignalNotes()


@contextmanager
def noting_signals() -> Iterator[None]:
    """Put off the signals that end a game. After the block, let any that came take its course."""
    global _notes
    notes = _notes
    try:
        # Ctrl-C gets its usual handler back last, since that raises anywhere.
        with _handling([*filter(None, [TAKE_OVER, CONTINUE]), *ENDING_SIGNALS], _note):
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
        with _handling(actions, _note):
            yield
    finally:
        for number in actions:
            del _notes.actions[number]


@contextmanager
def tidying_before_a_stop(tidy: Callable[[], None]) -> Iterator[None]:
    """Call a function before Ctrl-Z stops the process, or a second Ctrl-C ends it. Not for Windows.

    It is called at once, between any two steps of the block.
    """
    _notes.tidy = tidy
    with _handling([signal.SIGTSTP], _stop):
        yield


@contextmanager
def holding_back(number: int) -> Iterator[None]:
    """Block a signal, so that it comes only after the block. Not for Windows."""
    former = signal.pthread_sigmask(signal.SIG_BLOCK, [number])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, former)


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


def end_by_ctrl_c() -> NoReturn:
    """End the process by the signal itself, as only then does a shell stop a loop or script."""
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(CTRL_C_STATUS)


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


@contextmanager
def _handling(numbers: Iterable[int], handler: Handler) -> Iterator[None]:
    """Handle these signals during the block, except any that the user ignores, as with nohup."""
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    former = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier in former.items():
            signal.signal(number, earlier)


def _note(number: int, frame: FrameType | None) -> None:
    """Note a signal. A second Ctrl-C ends the process like a kill, which every file survives."""
    is_second_ctrl_c = number == signal.SIGINT and number in _notes.received
    _notes.received.add(number)
    if is_second_ctrl_c:
        _notes.tidy()
        end_by_ctrl_c()


def _stop(number: int, frame: FrameType | None) -> None:
    """Tidy, and stop the process. The signal is sent first, so that an early `fg` cancels it."""
    with _handling([number], signal.SIG_DFL), holding_back(number):
        signal.raise_signal(number)
        _notes.tidy()
    # A process with no shell to continue it is not stopped, and gets no such signal otherwise.
    signal.raise_signal(signal.SIGCONT)
