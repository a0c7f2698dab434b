"""A disk that fails is reported once, play goes on, and what it refused is offered again."""

from collections.abc import Callable
from functools import partial
from types import FrameType

from yahtz.errors import cause
from yahtz.files.safe import Notify
from yahtz.language import _


class Attempts:
    def __init__(self, notify: Notify) -> None:
        self.notify = notify
        self._warned = self._hears_signals = False
        # Each tries a write again, and tells whether it went through.
        self._retries: dict[str, Callable[[], bool]] = {}

    def attempt(self, path: str, write: Callable[[], object]) -> bool:
        """If the disk refuses, `retry` tries again, until a later write to that path succeeds."""
        self.forget(path)
        try:
            write()
        except OSError as error:
            if not self._warned:
                message = _("Cannot save to {path} ({cause}). Play goes on.")
                self.notify(message.format(path=path, cause=cause(error)))
            self._warned = True
            self.defer(path, partial(self.attempt, path, write))
            return False
        return True

    def defer(self, what: str, retry: Callable[[], bool]) -> None:
        self._retries[what] = retry
        if not self._hears_signals:
            self._hears_signals = True
            self._retry_before_dying()

    def _retry_before_dying(self) -> None:
        """A closed window or a kill is an exit too."""
        import signal

        def last_try(number: int, frame: FrameType | None) -> None:
            self.retry()
            signal.signal(number, former[number])
            signal.raise_signal(number)

        numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
        former = {number: signal.signal(number, last_try) for number in numbers}

    def forget(self, what: str) -> None:
        self._retries.pop(what, None)

    def retry(self) -> bool:
        """Whether everything is now saved."""
        for what in list(self._retries):
            # One retry may make another needless, or start this same round again.
            if (retry := self._retries.pop(what, None)) and not retry():
                self.defer(what, retry)
        return not self._retries
