"""Makes the writes of one run, and tries them again when the disk refuses."""

from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType

from yahtz.errors import Notify, cause
from yahtz.files.locks import Locks
from yahtz.language import _
from yahtz.user import User

# A function that brings a file up to date. If the disk refuses, it raises OSError, or returns False
# after telling the player itself.
Write = Callable[[], bool | None]


class Saver:
    """The writes, locks and open files of one run. A failing disk is reported once."""

    def __init__(self, user: User, notify: Notify, at_terminal: bool) -> None:
        self.user = user
        self.notify = notify
        # A person's moves are synced to disk one by one. A script's are synced at the end.
        self.at_terminal = at_terminal
        self.locks = Locks(user.path("locks"))
        # What to close at the end of the run.
        self.cleanup = ExitStack()
        self.cleanup.callback(self.locks.close)
        self._unsaved: dict[str, Write] = {}
        self._is_writing = self._has_warned = self._watches_signals = False

    def save(self, path: str, write: Write) -> None:
        """Make a write now. One that fails waits for `flush`, or for a newer write to its path."""
        self._unsaved[path] = write
        was_writing, self._is_writing = self._is_writing, True
        try:
            if write() is not False:
                self.cancel(path)
        except OSError as error:
            self.report_failure(path, error)
        finally:
            self._is_writing = was_writing
        if self._unsaved and not (was_writing or self._watches_signals):
            self._flush_on_signals()

    def cancel(self, path: str) -> None:
        """Drop any write to this path that is still waiting."""
        self._unsaved.pop(path, None)

    def flush(self) -> bool:
        """Try the failed writes again, and return whether all is now saved."""
        for path, write in list(self._unsaved.items()):
            self.save(path, write)
        return not self._unsaved

    def report_failure(self, path: str, error: OSError) -> None:
        """Tell the player that a write failed, unless they have been told of one already."""
        if not self._has_warned:
            self._has_warned = True
            message = _("Cannot save to {path} ({cause}). Play goes on.")
            self.notify(message.format(path=path, cause=cause(error)))

    def close(self) -> None:
        """Flush one last time, then close every file and lock."""
        with self.cleanup:
            self.flush()

    def _flush_on_signals(self) -> None:
        """Arrange a last flush before a hang-up or a kill ends the program."""
        # Only a failing disk needs this module, which would add 2% to every piped game.
        import signal

        def flush_and_pass_on(number: int, frame: FrameType | None) -> None:
            # A write inside another could add the same line twice.
            if not self._is_writing:
                self.flush()
            handlers.close()
            signal.raise_signal(number)

        self._watches_signals, handlers = True, self.cleanup.enter_context(ExitStack())
        for name in ("SIGHUP", "SIGTERM", "SIGUSR1"):
            if number := getattr(signal, name, None):
                former = signal.signal(number, flush_and_pass_on)
                handlers.callback(signal.signal, number, former)
