"""Where the `yahtz` script and `python -m yahtz` both begin."""

import gc
import sys


def main() -> None:
    # What the imports make lives until exit. Sweeping it would cost a tenth of a whole game.
    gc.set_threshold(50_000)
    from yahtz.cli import run

    gc.freeze()
    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
