"""The failures that end a run or refuse an answer, with a message and no traceback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from yahtz.language import _

# A function that shows the player a notice on standard error.
Notify = Callable[[str], None]


class YahtzError(Exception):
    """A failure to report: its text goes to standard error, and the exit status is 1."""


class OutputClosed(Exception):
    """Raised when nobody reads the output any more, as after a closed pipe or a hang-up."""


class BadAnswer(Exception):
    """Raised to refuse an answer, with a "Please ..." line and perhaps an answer that works."""

    def __init__(self, request: str, example: str = "") -> None:
        self.request = request
        for_example = _("For example: {line}").format(line=example)
        super().__init__(f"{request}\n{for_example}" if example else request)


def cause(error: OSError) -> str:
    """Return the system's reason for an error, without the errno and path that `str` adds."""
    return error.strerror or str(error)


@contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Turn an OSError in the block into a YahtzError, which says "Cannot ACTION" and the cause."""
    try:
        yield
    except OSError as error:
        raise YahtzError(f"Cannot {action} ({cause(error)}).") from None


@contextmanager
def skipping_bad_file(notify: Notify) -> Iterator[None]:
    """Turn a YahtzError in the block into a notice, so that the other files can still be shown."""
    try:
        yield
    except YahtzError as error:
        notify(f"{error} " + _("It is left out."))
