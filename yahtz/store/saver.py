"""Makes the writes of one run, and tries them again when the disk refuses."""

import errno
import os
from collections.abc import Callable
from contextlib import ExitStack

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
        # The number of the first error, once a write has failed.
        self._failure: int | None = None

    def save(self, path: str, write: Write) -> None:
        """Make a write now. One that fails waits for `flush`, or for a newer write to its path."""
        try:
            is_written = write() is not False
        except OSError as error:
            is_written = False
            self.report_failure(path, error)
        if is_written:
            self.cancel(path)
        else:
            self._unsaved[path] = write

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


def _failure_lock(process: int, error_number: int) -> str:
    """Return the name of the lock that a process holds while an error keeps it from saving.

    A lock needs no room on the disk, and can be seen even while its process is stopped.
    """
    return f"process {process} has error {error_number}"
