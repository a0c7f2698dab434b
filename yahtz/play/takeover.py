"""Takes a running game over from another yahtz, such as one whose connection was lost."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from yahtz.errors import YahtzError
from yahtz.files.safe import LOCK_TIMEOUT
from yahtz.language import _
from yahtz.play.app import App
from yahtz.signals import TAKE_OVER, Interrupted, acting_on, keep_trying
from yahtz.store.saver import Saver

# The other yahtz is asked to leave this many times, this many seconds apart, before it is killed.
REQUESTS, PAUSE = 10, 0.1


class TakenOver(Interrupted):
    """Another yahtz has asked for what this one is playing, and all of it is saved."""


def take_over(app: App, lock: str, what: str, even_from_a_pipe: bool = False) -> None:
    """Take a lock, first ending any yahtz that holds it, unless that has moves it cannot save.

    `what` names the locked thing in messages, such as "The picture game".
    """
    locks = app.saver.locks

    def lock_comes_within(seconds: float) -> bool:
        return keep_trying(lambda: locks.take(lock, timeout=0), seconds)

    if lock_comes_within(LOCK_TIMEOUT):
        return
    if sys.platform == "win32":
        close = _("{what} is running in another window. Close that window; no move is lost.")
        raise YahtzError(close.format(what=what))
    holder = locks.holder(lock)
    running = _("{what} is still running in another terminal or connection.").format(what=what)
    if app.console.at_terminal:
        app.screen.explain(f"{running} {_('Taking it over ends it there, and loses no move.')}")
        if not app.console.confirm(_("Take it over (y/N)?")):
            raise YahtzError(_("It is left running."))
    elif not even_from_a_pipe:
        raise YahtzError(f"{running} {_('It can be taken over only at a terminal.')}")

    def ask_holder(*requests: int, seconds: float) -> bool:
        """Signal the holder, if it has the lock still, and return whether the lock then comes."""
        if holder and locks.holder(lock) == holder:
            for request in requests:
                with suppress(OSError):
                    os.kill(holder, request)
        return lock_comes_within(seconds)

    # A stopped process must run again in order to save.
    if any(ask_holder(signal.SIGUSR1, signal.SIGCONT, seconds=PAUSE) for _n in range(REQUESTS)):
        return
    if why := app.saver.why_unsaved(holder):
        unsaved = _("It cannot save its last moves ({cause}), so it is left running.")
        raise YahtzError(unsaved.format(cause=why) + " " + _("Mend that, and try again."))
    if ask_holder(signal.SIGKILL, seconds=REQUESTS * PAUSE):
        return
    if locks.holder(lock) != holder:
        raise YahtzError(_("Another terminal took it over first, so it is left running there."))
    elsewhere = _("{what} is running on another machine. End it there; no move is lost.")
    raise YahtzError(elsewhere.format(what=what))


@contextmanager
def giving_way(saver: Saver) -> Iterator[None]:
    """End the block with an error if another yahtz asks for the game, once every move is saved."""

    def give_way() -> None:
        if saver.flush():
            raise TakenOver(_("This game has been taken over at another terminal."))

    try:
        with acting_on({TAKE_OVER: give_way} if TAKE_OVER else {}):
            yield
    except TakenOver as reason:
        raise YahtzError(str(reason)) from None
