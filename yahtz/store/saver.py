"""Writes whatever the stores have not saved yet, and tries again when the disk refuses."""

from contextlib import ExitStack
from types import FrameType
from typing import Protocol

from yahtz.errors import cause
from yahtz.files.locks import Locks
from yahtz.files.safe import Notify
from yahtz.language import _
from yahtz.user import User


class Store(Protocol):
    """Data in memory that belongs in a file, and that knows when the file is behind."""

    @property
    def path(self) -> str:
        """The file to name in a notice if `flush` fails."""

    @property
    def has_unsaved_data(self) -> bool: ...

    def flush(self) -> None:
        """Write the unsaved data. If the disk refuses, keep the data and raise OSError."""

    def close(self) -> None:
        """Release any open file or lock, without trying to write."""


class Saver:
    """Flushes the stores of one run. A failing disk is reported once, and play goes on."""

    def __init__(self, user: User, notify: Notify, at_terminal: bool) -> None:
        self.user = user
        self.notify = notify
        # A person's moves are synced to disk one by one. A script's are synced at the end.
        self.at_terminal = at_terminal
        self.locks = Locks(user.path("locks"))
        self._stores: list[Store] = []
        self._is_flushing = self._has_warned = False
        self._signal_handlers = ExitStack()
        self._watches_signals = False

    def add(self, store: Store) -> None:
        """Flush this store from now on, after those that were added before it."""
        self._stores.append(store)

    def remove(self, store: Store) -> None:
        """Close this store and stop flushing it, even if it has unsaved data."""
        if store in self._stores:
            self._stores.remove(store)
            store.close()

    def flush(self) -> bool:
        """Flush every store that has unsaved data, and return whether all is now saved."""
        self._is_flushing = True
        try:
            for store in self._stores:
                try:
                    if store.has_unsaved_data:
                        store.flush()
                except OSError as error:
                    self.report_failure(store.path, error)
        finally:
            self._is_flushing = False
        is_saved = not any(store.has_unsaved_data for store in self._stores)
        if not is_saved and not self._watches_signals:
            self._flush_on_signals()
        return is_saved

    def report_failure(self, path: str, error: OSError) -> None:
        """Tell the player that a write failed, unless they have been told of one already."""
        if not self._has_warned:
            self._has_warned = True
            message = _("Cannot save to {path} ({cause}). Play goes on.")
            self.notify(message.format(path=path, cause=cause(error)))

    def close(self) -> None:
        """Flush one last time, then close every store."""
        try:
            self.flush()
        finally:
            for store in list(self._stores):
                self.remove(store)
            self.locks.close()
            self._signal_handlers.close()

    def _flush_on_signals(self) -> None:
        """Arrange a last flush before a hang-up or a kill ends the program."""
        # Only a failing disk needs this module, which would add 2% to every piped game.
        import signal

        def flush_and_pass_on(number: int, frame: FrameType | None) -> None:
            # A flush inside another could write the same line twice.
            if not self._is_flushing:
                self.flush()
            self._signal_handlers.close()
            signal.raise_signal(number)

        self._watches_signals = True
        for name in ("SIGHUP", "SIGTERM", "SIGUSR1"):
            if number := getattr(signal, name, None):
                former = signal.signal(number, flush_and_pass_on)
                self._signal_handlers.callback(signal.signal, number, former)
