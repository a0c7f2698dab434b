"""Where the `yahtz` script and `python -m yahtz` both begin."""

import gc
import sys

# What the imports make lives until exit. Sweeping it would cost a tenth of a whole game.
GC_THRESHOLD = 50_000


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    from yahtz.cli import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
