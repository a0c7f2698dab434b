"""Where the `yahtz` script and `python -m yahtz` both begin."""

import gc
import signal
import sys

from yahtz.signals import CTRL_C_STATUS, end_by_ctrl_c

# What the imports create lives until exit, and collecting it would take a tenth of a whole game.
GC_THRESHOLD = 50_000


def main() -> None:
    """Tune the garbage collector, then run the command line and exit with its status."""
    gc.set_threshold(GC_THRESHOLD)
    try:
        # Imported here, so that the tuning applies to the imports, and Ctrl-C may come during them.
        from yahtz.cli import run

        status = run(sys.argv[1:])
        # During the exit, Python's own handler of Ctrl-C would print a traceback.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    except KeyboardInterrupt:
        status = CTRL_C_STATUS
    if status == CTRL_C_STATUS:
        end_by_ctrl_c()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
