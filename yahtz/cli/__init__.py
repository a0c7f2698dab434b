"""Bare `yahtz`, and how every command ends. Play loads no more than it needs, to start at once."""

from typing import Any

import click

from yahtz import __version__
from yahtz.cli import options as option
from yahtz.errors import OutputClosed, YahtzError
from yahtz.rules import RULE_SETS
from yahtz.ui.play.options import PlayOptions
from yahtz.ui.terminal.screen import complain, discard_output

CTRL_C_STATUS = 130


class LazyGroup(click.Group):
    """Declares the subcommands only when one is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from yahtz.cli.commands import commands

        return commands.list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from yahtz.cli.commands import commands

        # Where click looks for a near miss to suggest.
        self.commands = commands.commands
        return super().get_command(ctx, cmd_name)


@click.group(
    "yahtz",
    cls=LazyGroup,
    add_help_option=False,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@option.rules
@option.player
@option.computer
@option.play
@option.telling("--version", text=lambda context: f"yahtz {__version__}", help="Show the version.")
@option.telling("-h", "--help", text=click.Context.get_help, help="Show this message and exit.")
@click.pass_context
def yahtz(context: click.Context, /, rules: str, **given: Any) -> None:
    """Play the dice game of 1996. Press ? at any question for the keys."""
    if context.invoked_subcommand:
        option.hand_down(context)
        return
    if rules == "reveal":
        from yahtz.cli.commands import reveal

        context.invoke(reveal, **given)
        return
    from yahtz.ui.play.start import play

    play(RULE_SETS[rules], option.checked(rules, PlayOptions(**given)))


def run(arguments: list[str]) -> int:
    """The exit status of one command line."""
    try:
        with yahtz.make_context("yahtz", arguments) as context:
            yahtz.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "yahtz"
        complain(f"{' '.join(error.format_message().split())} See '{command} --help'.")
        return error.exit_code
    except YahtzError as error:
        complain(str(error))
        return 1
    except KeyboardInterrupt:
        return CTRL_C_STATUS
    except OutputClosed:
        pass
    except BrokenPipeError:
        discard_output()
    return 0
