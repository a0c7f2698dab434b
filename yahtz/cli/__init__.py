"""The command line: commands, options, and how every run ends."""

import os
import sys

from yahtz.errors import OutputClosed, YahtzError, cause
from yahtz.rules.classic import CLASSIC
from yahtz.ui.options import Options
from yahtz.ui.streams import guard_streams
from yahtz.ui.terminal.screen import print_error

CTRL_C_STATUS = 130
COMPLETION = "_YAHTZ_COMPLETE"


def run(arguments: list[str]) -> int:
    """The exit status of one command line."""
    guard_streams()
    try:
        return _carry_out(arguments)
    except YahtzError as error:
        print_error(sys.stderr, str(error))
    except OSError as error:
        print_error(sys.stderr, f"Cannot use {error.filename or 'a file'} ({cause(error)}).")
    except KeyboardInterrupt:
        return CTRL_C_STATUS
    except OutputClosed:
        return 0
    return 1


def _carry_out(arguments: list[str]) -> int:
    if instruction := os.environ.get(COMPLETION):
        from click.shell_completion import shell_complete

        from yahtz.cli.main import yahtz

        try:
            return shell_complete(yahtz, {}, "yahtz", COMPLETION, instruction)
        except KeyError as missing:
            raise YahtzError(f"{COMPLETION} is set, but the shell did not set {missing}.") from None
    if arguments:
        from yahtz.cli.main import dispatch

        return dispatch(arguments)
    # With nothing to parse, the game starts without click, which takes longer to load than it.
    from yahtz.ui.play.start import play

    play(CLASSIC, Options())
    return 0
