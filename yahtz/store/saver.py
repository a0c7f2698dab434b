"""Makes the writes of one run, and tries them again when the disk refuses."""

import errno
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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
        self._is_writing = self._watches_signals = False
        # The number of the first error, once a write has failed.
        self._failure: int | None = None

    def save(self, path: str, write: Write) -> None:
        """Make a write now. One that fails waits for `flush`, or for a newer write to its path."""
        self._unsaved[path] = write
        try:
            with self._writing():
                if write() is not False:
                    self.cancel(path)
        except OSError as error:
            self.report_failure(path, error)
        if self._unsaved and not (self._is_writing or self._watches_signals):
            self._flush_on_signals()

    def cancel(self, path: str) -> None:
        """Drop any write to this path that is still waiting."""
        self._unsaved.pop(path, None)
        if self._failure and not self._unsaved:
            self.locks.release(_failure_lock(os.getpid(), self._failure))

    def flush(self) -> bool:
        """Try the failed writes again, and return whether all is now saved."""
        for path, write in list(self._unsaved.items()):
            self.save(path, write)
        return not self._unsaved

    def flush_from_signal(self) -> bool:
        """Flush, unless a signal has cut into a write, which could then add a line twice."""
        return not self._is_writing and self.flush()

    def report_failure(self, path: str, error: OSError) -> None:
        """Note that a write failed, and tell the player unless they have been told already."""
        is_first = self._failure is None
        self._failure = self._failure or error.errno or errno.EIO
        self.locks.take(_failure_lock(os.getpid(), self._failure))
        if is_first:
            message = _("Cannot save to {path} ({cause}). Play goes on.")
            self.notify(message.format(path=path, cause=cause(error)))

    def why_unsaved(self, process: int) -> str:
        """Return why another yahtz has moves that it cannot save, or "" if it has none."""
        for number in errno.errorcode:
            if self.locks.holder(_failure_lock(process, number)):
                return os.strerror(number)
        return ""

    def close(self) -> None:
        """Flush one last time, then close every file and lock."""
        with self.cleanup:
            self.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        was_writing, self._is_writing = self._is_writing, True
        try:
            yield
        finally:
            self._is_writing = was_writing

    def _flush_on_signals(self) -> None:
        """Arrange a last flush before a hang-up or a kill ends the program."""

        def flush_and_pass_on(number: int, frame: FrameType | None) -> None:
            self.flush_from_signal()
            handlers.close()
            signal.raise_signal(number)

        self._watches_signals, handlers = True, self.cleanup.enter_context(ExitStack())
        for name in ("SIGHUP", "SIGTERM"):
            if number := getattr(signal, name, None):
                former = signal.signal(number, flush_and_pass_on)
                handlers.callback(signal.signal, number, former)


def _failure_lock(process: int, error_number: int) -> str:
    """Return the name of the lock that a process holds while an error keeps it from saving.

    A lock needs no room on the disk, and can be seen even while its process is stopped.
    """
    return f"process {process} has error {error_number}"
