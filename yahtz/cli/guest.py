"""`yahtz guest NAME`, which runs as a forced command in `authorized_keys`."""

import hashlib
import os
import shlex
from contextlib import suppress
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import open_app
from yahtz.cli.guest_limits import guest_root
from yahtz.cli.guest_menu import COMMAND_KEYS, ask_command, greet
from yahtz.cli.main import run_command
from yahtz.cli.screen import open_screen
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.play.app import Options
from yahtz.terminal.console import InputEnded
from yahtz.terminal.screen import print_error
from yahtz.user import User

LONGEST_COMMAND = 4096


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
    user = User(name, _folder_for(name))
    if line := os.environ.get("SSH_ORIGINAL_COMMAND", "").strip():
        context.exit(_run_ssh_command(line, user))
    context.exit(_run_menu(user._replace(menu_keys=COMMAND_KEYS), Options(**look)))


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
    return run_command(guest_root(), words[1:] if words[:1] == ["yahtz"] else words, user)


def _run_menu(user: User, look: Options) -> int:
    """Run the guest's choices from the menu until they leave, and return the exit status."""
    status = 0
    with open_app(user, look) as app:
        greet(app)
    with suppress(InputEnded):
        while command := _ask_next_command(user, look):
            # Whatever its status, even after Ctrl-C, the guest comes back to the menu.
            status = run_command(guest_root(), [*_display_flags(look), *command], user)
            with open_screen(user, look.brief, look.lang, look.color) as screen:
                screen.explain(_("? shows the menu again."))
        return 0
    # The input has ended, perhaps in the middle of a game.
    return int(status == 1)


def _ask_next_command(user: User, look: Options) -> list[str] | None:
    with open_app(user, look) as app:
        return ask_command(app)


def _display_flags(look: Options) -> list[str]:
    """Return the flags that give a command the same --brief, colour and language as the menu."""
    colour = {None: [], True: ["--color"], False: ["--no-color"]}[look.color]
    return ["--brief"] * look.brief + colour + ([f"--lang={look.lang}"] if look.lang else [])
