"""Reads keys and lines from the terminal, and writes text to it. Nothing here knows of dice."""
