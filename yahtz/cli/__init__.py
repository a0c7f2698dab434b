"""The command line: the one entry point, its commands and their options."""

from yahtz.cli.main import run

__all__ = ["run"]
