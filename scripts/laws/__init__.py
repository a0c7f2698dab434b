"""Looks for a run of play that breaks one of the three laws in README.md."""
