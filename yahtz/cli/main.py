"""The click entry point: bare `yahtz`, the way to its commands, and how every run ends."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from yahtz import __version__
from yahtz.cli import options as option
from yahtz.cli.overview import write_overview
from yahtz.errors import OutputClosed, YahtzError, cause
from yahtz.rules import RULE_SETS
from yahtz.signals import CTRL_C_STATUS
from yahtz.terminal.device import with_checked_output
from yahtz.terminal.screen import print_error
from yahtz.user import User

COMPLETION = "_YAHTZ_COMPLETE"
# Each command, and the module of this package that defines it under the same name.
COMMAND_MODULES = {
    "advise": "advise",
    "again": "play",
    "games": "reports",
    "guest": "guest",
    "help": "main",
    "host": "table",
    "join": "table",
    "library": "library",
    "manual": "reports",
    "replay": "reports",
    "resume": "resume",
    "reveal": "play",
    "review": "coach",
    "scores": "reports",
    "stats": "coach",
}


class MainGroup(click.Group):
    """The `yahtz` command, which imports a subcommand only when that one is asked for."""

    def __init__(self, name: str = "yahtz", **settings: Any) -> None:
        super().__init__(
            name,
            invoke_without_command=True,
            subcommand_metavar="[COMMAND]",
            context_settings={"help_option_names": ["-h", "--help"]},
            **settings,
        )

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            # This is where click looks for a near miss to suggest.
            self.commands = {name: click.Command(name) for name in COMMAND_MODULES}
            return None
        module = import_module(f"yahtz.cli.{COMMAND_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_overview(self, ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # Left to itself, click would add a blank line to standard error.
            ctx.exit(CTRL_C_STATUS)


@click.group(cls=MainGroup)
@option.rules
@option.player
@option.computer
@option.tutor
@option.play
@option.bot
@click.version_option(__version__, message="yahtz %(version)s")
@click.pass_context
def yahtz(context: click.Context, /, rules: str, **given: Any) -> None:
    """Roll five dice, up to three times a turn. Give no command to start a game, and press ? at
    any question to see the keys.

    \b
    There are three games. Choose one with --rules:
      classic   the dice game of 1996, which picks the box for you (default)
      standard  the board game, in which you pick the box
      reveal    the picture game of 1994: play well, and the picture clears
    """
    if context.invoked_subcommand:
        option.pass_to_subcommand(context)
        return
    # Like every other command, this one is loaded only when it is run.
    from yahtz.cli.app import start_new_game

    start_new_game(context.obj, RULE_SETS[rules], **given)


@click.command()
@click.argument(
    "names",
    metavar="[COMMAND]",
    nargs=-1,
    shell_complete=lambda context, _, typed: [n for n in COMMAND_MODULES if n.startswith(typed)],
)
@click.pass_context
def help(context: click.Context, /, names: tuple[str, ...]) -> None:
    """Explain a command and its options."""
    context.exit(run_command(context.find_root().command, [*names, "--help"], context.obj))


def run(arguments: list[str]) -> int:
    """Run the process's command line, and return its exit status."""
    if sys.stdout is sys.__stdout__ and sys.stdout:
        sys.stdout = with_checked_output(sys.stdout)
    if sys.stderr is sys.__stderr__ and sys.stderr:
        sys.stderr = with_checked_output(sys.stderr)
    try:
        return run_command(yahtz, arguments, User())
    except (KeyboardInterrupt, click.Abort):
        return CTRL_C_STATUS
    except OutputClosed:
        return 0


def run_command(root: click.Command, arguments: list[str], user: User) -> int:
    """Run a command line for this user, and return its exit status. An error is one line.

    `root` is `yahtz`, or the narrower copy of it that guests get.
    """
    program = user.program_name
    try:
        _check_completion_request()
        status = root.main(arguments, program, COMPLETION, standalone_mode=False, obj=user)
        return int(status or 0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else program
        message = " ".join(error.format_message().split())
        print_error(f"{message} See '{command} --help'.")
        return error.exit_code
    except YahtzError as error:
        message = str(error)
    except OSError as error:
        message = f"Cannot use {error.filename or 'a file'} ({cause(error)})."
    except MemoryError:
        message = "There is not enough memory for that."
    print_error(user.without_paths(message))
    return 1


def _check_completion_request() -> None:
    """Raise YahtzError if a completion is asked for without the words that click would need."""
    if os.environ.get(COMPLETION, "").endswith("complete"):
        for name in ("COMP_WORDS", "COMP_CWORD"):
            if name not in os.environ:
                raise YahtzError(f"{COMPLETION} is set, but the shell did not set '{name}'.")
