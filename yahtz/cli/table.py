"""The commands for a shared table: host and join."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import checked, open_app
from yahtz.play.app import Options
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.table.start import host_table, join_table
from yahtz.user import User


@click.command()
@option.rules_option("Choose classic (default) or standard.")
@option.player_option("Name a player at this keyboard. Repeat it for each person.")
@option.computer
@option.number(
    "--wait-for",
    (1, MOST_SEATS - 1),
    default=1,
    help=f"How many friends will join: 1 (default) to {MOST_SEATS - 1}.",
)
@option.play
@option.bot
@click.pass_obj
def host(user: User, /, rules: str, wait_for: int, **given: Any) -> None:
    """Start a game that friends join from their own terminals.

    You get a code to pass on. Each friend logs in to this machine, and gives that code to the
    'join' command.
    """
    options = Options(**given)
    if options.as_json and not options.players:
        raise click.UsageError("A bot needs --player NAME with --json.")
    # A host who gave no name is asked for one.
    checked(RULE_SETS[rules], options, friends=wait_for + (not options.players))
    with open_app(user, options) as app:
        host_table(app, RULE_SETS[rules], wait_for)


@click.command()
@click.argument("code", required=False)
@option.one_player
@click.option("--watch", is_flag=True, help="Watch the game without playing.")
@option.look
@option.scores
@option.record
@option.answers
@option.bot
@click.pass_obj
def join(user: User, /, code: str | None, watch: bool, **given: Any) -> None:
    """Join a game that a friend is hosting.

    CODE is the code that the host gave you. If you leave it out, you are asked for it.
    """
    options = Options(**given)
    if len(options.players) > 1:
        raise click.UsageError("Each join takes one seat. Give --player once.")
    if options.as_json and not (code and (watch or options.players)):
        raise click.UsageError("A bot needs the code and --player NAME with --json.")
    if watch and options.record:
        raise click.UsageError("A watcher keeps no record. Leave out --record.")
    with open_app(user, options) as app:
        join_table(app, code, watch)
