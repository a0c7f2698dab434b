"""Draws the built-in pictures. `python -m scripts.pictures` rewrites their library."""
