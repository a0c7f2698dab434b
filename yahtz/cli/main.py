"""`yahtz` with options, and the way to its subcommands."""

import sys
from typing import Any

import click

from yahtz import __version__
from yahtz.cli import options as option
from yahtz.reach import guest, program_name
from yahtz.rules import RULE_SETS
from yahtz.ui.options import Options
from yahtz.ui.terminal.screen import print_error

# Neither `library`, which reads and writes files, nor `guest`, which changes who is playing.
GUEST_COMMANDS = (
    *("advise", "again", "games", "help", "host", "join", "manual", "replay", "resume"),
    *("reveal", "review", "scores", "stats"),
)


class LazyGroup(click.Group):
    """Declares the subcommands only when one is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from yahtz.cli.commands import commands

        return list(GUEST_COMMANDS) if guest() else commands.list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from yahtz.cli.commands import commands

        if guest() and cmd_name not in GUEST_COMMANDS:
            raise click.UsageError(f"Guests may play, or run: {', '.join(GUEST_COMMANDS)}.")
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
@option.bot
@option.telling("--version", text=lambda context: f"yahtz {__version__}", help="Show the version.")
@option.telling("-h", "--help", text=click.Context.get_help, help="Show this message and exit.")
@click.pass_context
def yahtz(context: click.Context, /, rules: str, **given: Any) -> None:
    """Roll five dice, up to three times a turn. Press ? at any question for the keys.

    \b
    There are three games, which --rules chooses:
      classic   the dice game of 1996, which picks the box for you (the default)
      standard  the board game, in which you pick the box
      reveal    the picture game of 1994: play well, and the picture clears
    """
    if context.invoked_subcommand:
        option.hand_down(context)
        return
    options = option.checked(RULE_SETS[rules], Options(**given))
    if RULE_SETS[rules].has_levels and not options.as_json:
        from yahtz.ui.reveal.start import play_reveal

        play_reveal(options)
    else:
        from yahtz.ui.play.start import play

        play(RULE_SETS[rules], options)


def dispatch(arguments: list[str]) -> int:
    try:
        # `guest` and `help` run other command lines, so every command is handed this function.
        with yahtz.make_context(program_name(), arguments, obj=dispatch) as context:
            yahtz.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else program_name()
        print_error(
            sys.stderr, f"{' '.join(error.format_message().split())} See '{command} --help'."
        )
        return error.exit_code
    return 0
