"""What guests may use. Any command, option or argument that is not listed is closed to them."""

import copy
from functools import partial

import click

from yahtz.cli.main import MainGroup, yahtz

COMMANDS = (
    *("advise", "again", "games", "help", "host", "join", "manual", "replay", "resume"),
    *("reveal", "review", "scores", "stats"),
)
# Never list one that names a file.
PARAMETERS = (
    *("--rules", "--player", "--computer", "--hints", "--tutor", "--seed", "--dice", "--real-dice"),
    *("--line", "--strict", "--brief", "--color", "--lang", "--json", "--version", "--help"),
    *("--wait-for", "--watch", "--all", "--forget", "--drill", "--for", "--need", "--total"),
    *("--rolls-left", "--filled", "--upper", "--turns-left", "--yahtzee-zeroed", "--yahtzee-taken"),
    *("code", "dice", "game", "name", "names", "topic"),
)


class GuestGroup(MainGroup):
    """The `yahtz` command as guests see it, with only the listed subcommands."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name) if cmd_name in COMMANDS else None
        if not command:
            raise click.UsageError(f"Guests may play, or run: {', '.join(COMMANDS)}.")
        return _with_listed_parameters(copy.copy(command))


def guest_root() -> click.Command:
    """Return the entry point for a guest's command lines."""
    root = GuestGroup(params=yahtz.params, callback=yahtz.callback, help=yahtz.help)
    return _with_listed_parameters(root)


def _with_listed_parameters(command: click.Command) -> click.Command:
    """Remove the parameters that are not listed. The command's function gets None for each."""
    assert command.callback
    closed = [one for one in command.params if one.opts[0] not in PARAMETERS]
    command.params = [one for one in command.params if one not in closed]
    defaults = {str(one.name): None for one in closed if one.expose_value}
    command.callback = partial(command.callback, **defaults)
    return command
