"""Runs the benchmark's sections. The status is 1 if a limit is missed."""

import compileall
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import yahtz
from scripts.benchmark import (
    estimates,
    faults,
    history,
    measure,
    percentage,
    pictures,
    play,
    solver,
    strength,
    tables,
    winning,
)

SECTIONS = {
    "play": play.run,
    "tables": tables.run,
    "faults": faults.run,
    "history": history.run,
    "pictures": pictures.run,
    "solver": solver.run,
    "estimates": estimates.run,
    "strength": strength.run,
    "winning": winning.run,
    "percentage": percentage.run,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"No section {unknown.pop()}. There are: {', '.join(SECTIONS)}.")
    # An install compiles the package, so measure it compiled.
    compileall.compile_dir(Path(yahtz.__file__).parent, quiet=1)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, click {version('click')}")
    print("Times are against importing click with yahtz's tuning of the garbage collector,")
    print("unless the line names another.")
    for name in names or SECTIONS:
        with tempfile.TemporaryDirectory() as home:
            SECTIONS[name](Path(home))
    return 1 if measure.missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
