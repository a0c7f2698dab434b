"""`yahtz guest NAME`, for a forced command in `authorized_keys`."""

import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress

from yahtz.errors import YahtzError
from yahtz.reach import as_guest
from yahtz.ui.guest_menu import KEYS, ask_command
from yahtz.ui.options import Options
from yahtz.ui.streams import open_console
from yahtz.ui.terminal.console import InputEnded
from yahtz.ui.terminal.screen import print_error

LONGEST_COMMAND = 4096

# Runs a command line, and gives its exit status.
Dispatch = Callable[[list[str]], int]


def receive_guest(name: str, look: Options, dispatch: Dispatch) -> int:
    """The commands and options themselves refuse what a guest may not have."""
    if asked := os.environ.get("SSH_ORIGINAL_COMMAND", "").strip():
        with as_guest(name, menu={}):
            try:
                words = _words(asked)
            except ValueError as error:
                print_error(sys.stderr, f"That command cannot be read: {str(error).lower()}.")
                return 2
            return dispatch(words)
    with as_guest(name, KEYS):
        while command := _next_command(name, look):
            try:
                dispatch([*_flags(look), *command])
            except YahtzError as error:
                print_error(sys.stderr, str(error))
                if isinstance(error, InputEnded):
                    return 1
    return 0


def _words(asked: str) -> list[str]:
    if len(asked) > LONGEST_COMMAND:
        raise ValueError(f"it has over {LONGEST_COMMAND:,} characters")
    words = shlex.split(asked)
    return words[1:] if words[:1] == ["yahtz"] else words


def _next_command(name: str, look: Options) -> list[str] | None:
    with open_console(look) as console, suppress(InputEnded):
        return ask_command(console, name)
    return None


def _flags(look: Options) -> list[str]:
    colour = {None: [], True: ["--color"], False: ["--no-color"]}[look.color]
    return ["--brief"] * look.brief + colour + ([f"--lang={look.lang}"] if look.lang else [])
