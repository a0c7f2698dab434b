"""What guests may use. Any command, option or argument that is not listed is closed to them."""

import copy
from functools import partial

import click

from yahtz.user import User

COMMANDS = (
    *("advise", "again", "games", "help", "host", "join", "manual", "replay", "resume"),
    *("reveal", "review", "scores", "stats"),
)
# Never list one that names a file.
PARAMETERS = (
    *("--rules", "--player", "--computer", "--hints", "--seed", "--dice", "--real-dice"),
    *("--line", "--strict", "--brief", "--color", "--lang", "--json", "--version"),
    *(
        "--wait-for",
        "--watch",
        "--all",
        "--forget",
        "--drill",
        "--for",
        "--need",
        "--total",
        "--rolls-left",
    ),
    *("--filled", "--upper", "--turns-left", "--yahtzee-zeroed", "--yahtzee-taken"),
    *("code", "dice", "game", "name", "names"),
)


def as_allowed(user: User, command: click.Command) -> click.Command:
    """Return the command, or for a guest a copy that has only the listed parameters."""
    if not user.is_guest:
        return command
    assert command.callback
    allowed = copy.copy(command)
    allowed.params = [one for one in command.params if one.opts[0] in PARAMETERS]
    closed = (one for one in command.params if one not in allowed.params and one.expose_value)
    allowed.callback = partial(command.callback, **{str(one.name): None for one in closed})
    return allowed
