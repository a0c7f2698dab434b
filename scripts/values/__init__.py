"""Builds the solver's value grids with NumPy, from the project's scoring rules."""

import os

# The work is on one thread. An idle pool of them would only burn processor time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
