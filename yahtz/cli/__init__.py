"""The command line: commands, options, and how every run ends."""

import sys

from yahtz.errors import OutputClosed, YahtzError
from yahtz.rules.classic import CLASSIC
from yahtz.ui.options import Options
from yahtz.ui.terminal.screen import complain, discard_output

CTRL_C_STATUS = 130


def run(arguments: list[str]) -> int:
    """The exit status of one command line."""
    try:
        if arguments:
            from yahtz.cli.main import dispatch

            return dispatch(arguments)
        # With nothing to parse, the game starts without click, which takes longer to load than it.
        from yahtz.ui.play.start import play

        play(CLASSIC, Options())
    except YahtzError as error:
        complain(sys.stderr, str(error))
        return 1
    except KeyboardInterrupt:
        return CTRL_C_STATUS
    except OutputClosed:
        pass
    except BrokenPipeError:
        discard_output(sys.stdout)
    return 0
