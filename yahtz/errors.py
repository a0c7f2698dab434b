"""The failures that end a run with a short message instead of a traceback."""

from yahtz.language import _


class YahtzError(Exception):
    """A failure to report: its text goes to standard error, and the exit status is 1."""


class OutputClosed(Exception):
    """Raised when nobody reads the output any more, as after a closed pipe or a hang-up."""


def cause(error: OSError) -> str:
    """Return the system's reason for an error, without the errno and path that `str` adds."""
    return error.strerror or str(error)


def skipped_file_notice(error: YahtzError) -> str:
    """Return the notice that a bad file is skipped, so that the other files can still be shown."""
    return f"{error} " + _("It is left out.")
