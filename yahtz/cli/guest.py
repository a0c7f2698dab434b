"""`yahtz guest NAME`, the forced command in `authorized_keys`, and what it lets a guest run."""

import copy
import hashlib
import os
import shlex
from contextlib import suppress
from functools import partial
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import open_app
from yahtz.cli.guest_menu import COMMAND_KEYS, ask_command, greet
from yahtz.cli.main import MainGroup, run_command, yahtz
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.play.app import Options
from yahtz.terminal.console import InputEnded
from yahtz.terminal.screen import print_error
from yahtz.user import User

LONGEST_COMMAND = 4096
# Any command, option or argument that is not listed here is closed to guests.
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


@click.command()
@click.argument("name", type=option.utf8_text)
@option.look
@click.pass_context
def guest(context: click.Context, /, name: str, **look: Any) -> None:
    """Let someone who has no account here play over SSH.

    This is for administrators, who put it beside the guest's key in authorized_keys. NAME is the
    guest's name. The manual's topic 'guests' has the steps.
    """
    if not (name := clean_name(name)):
        raise click.UsageError("A guest's name cannot be blank.")
    folder = _folder_for(name)
    if line := os.environ.get("SSH_ORIGINAL_COMMAND", "").strip():
        context.exit(_run_ssh_command(line, User(name, folder)))
    context.exit(_run_menu(User(name, folder, COMMAND_KEYS), Options(**look)))


def _folder_for(name: str) -> str:
    """Return a guest's folder. It is named by a hash, so that a name is never a path."""
    # The plain letters are there for the administrator.
    letters = "".join(letter for letter in name if letter.isascii() and letter.isalnum())
    digest = hashlib.sha256(name.encode()).hexdigest()[:12]
    return os.path.join("guests", f"{letters}-{digest}".lstrip("-"))


def _run_ssh_command(line: str, user: User) -> int:
    """Run the command that the guest typed after `ssh HOST`, and return its exit status."""
    try:
        if len(line) > LONGEST_COMMAND:
            raise ValueError(f"it has over {LONGEST_COMMAND:,} characters")
        words = shlex.split(line)
    except ValueError as error:
        print_error(f"That command cannot be read: {str(error).lower()}.")
        return 2
    # A table's invitation names yahtz by its full path.
    names_yahtz = os.path.basename(words[0]) == "yahtz"
    return run_command(_guest_root(), words[1:] if names_yahtz else words, user)


def _run_menu(user: User, look: Options) -> int:
    """Run the guest's choices from the menu until they leave, and return the exit status."""
    is_first_time, last_command_failed = True, False
    with suppress(InputEnded):
        while True:
            with open_app(user, look) as app:
                if is_first_time:
                    greet(app)
                else:
                    app.screen.explain(_("? shows the menu again."))
                if not (command := ask_command(app)):
                    return 0
            # Whatever its status, even after Ctrl-C, the guest comes back to the menu.
            status = run_command(_guest_root(), [*_display_flags(look), *command], user)
            is_first_time, last_command_failed = False, status == 1
    # The input has ended. If that cut a game short, its command has just failed.
    return 1 if last_command_failed else 0


def _display_flags(look: Options) -> list[str]:
    """Return the flags that give a command the same --brief, colour and language as the menu."""
    colour = {None: [], True: ["--color"], False: ["--no-color"]}[look.color]
    return ["--brief"] * look.brief + colour + ([f"--lang={look.lang}"] if look.lang else [])


class GuestGroup(MainGroup):
    """The `yahtz` command as guests see it, with only the listed subcommands."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name) if cmd_name in COMMANDS else None
        if not command:
            raise click.UsageError(f"Guests may play, or run: {', '.join(COMMANDS)}.")
        return _with_listed_parameters(copy.copy(command))


def _guest_root() -> click.Command:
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
