"""Dice games for the terminal. The `yahtz` command is public; these modules are not."""

__version__ = "2.3.0"
