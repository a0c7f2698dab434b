"""The failures that end a run with a short message instead of a traceback."""

from yahtz.language import _


class YahtzError(Exception):
    """Its text goes to standard error, and the exit status is 1."""


class OutputClosed(Exception):
    """Nobody is reading the output any more."""


def cause(error: OSError) -> str:
    """The system's reason, without the errno and path that `str` adds."""
    return error.strerror or str(error)


def skipped_file_notice(error: YahtzError) -> str:
    """The notice for one bad file, which must not hide the others."""
    return f"{error} " + _("It is left out.")
