"""Runs yahtz as the driver does: `python -m scripts.laws SEED ARGUMENTS...`."""

import sys

from scripts.laws.runs import run_with_fixed_dice

sys.exit(run_with_fixed_dice(sys.argv[1], sys.argv[2:]))
