"""Takes a running game over from another yahtz, such as one whose connection was lost."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.play.app import App

# Seconds for which the other yahtz may save and leave, before it is killed.
GRACE = 1.0


def take_over(app: App, lock: str, what: str, even_from_a_pipe: bool = False) -> None:
    """Take a lock, first ending any yahtz that holds it. That loses no move, as each is saved.

    `what` names the locked thing in messages, such as "The picture game".
    """
    locks = app.saver.locks
    if locks.take(lock):
        return
    if sys.platform == "win32":
        close = _("{what} is running in another window. Close that window; no move is lost.")
        raise YahtzError(close.format(what=what))
    running = _("{what} is still running in another terminal or connection.").format(what=what)
    if app.console.at_terminal:
        app.screen.explain(f"{running} {_('Taking it over ends it there, and loses no move.')}")
        if not app.console.confirm(_("Take it over (y/N)?")):
            raise YahtzError(_("It is left running."))
    elif not even_from_a_pipe:
        raise YahtzError(f"{running} {_('It can be taken over only at a terminal.')}")
    for request in (signal.SIGUSR1, signal.SIGKILL):
        if process := locks.holder(lock):
            with suppress(OSError):
                os.kill(process, request)
        if locks.take(lock, GRACE):
            return
    elsewhere = _("{what} is running on another machine. End it there; no move is lost.")
    raise YahtzError(elsewhere.format(what=what))


@contextmanager
def giving_way() -> Iterator[None]:
    """End the block with a message if another yahtz takes over what this one is playing."""

    def give_way(number: int, frame: FrameType | None) -> None:
        raise YahtzError(_("This game has been taken over at another terminal."))

    if sys.platform == "win32":
        yield
        return
    former = signal.signal(signal.SIGUSR1, give_way)
    try:
        yield
    finally:
        signal.signal(signal.SIGUSR1, former)
