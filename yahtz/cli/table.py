"""The commands for a shared table: host and join."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.ui.app import Options, open_app
from yahtz.ui.table.start import host_table, join_table
from yahtz.user import User


@click.command()
@option.rules
@option.player
@option.computer
@click.option(
    "--wait-for",
    metavar="N",
    type=click.IntRange(1, MOST_SEATS - 1),
    default=1,
    help="How many people will join. Default: 1.",
)
@option.play
@option.bot
@click.pass_obj
def host(user: User, /, rules: str, wait_for: int, **given: Any) -> None:
    """Open a table for friends at other logins."""
    options = Options(**given)
    if options.as_json and not options.players:
        raise click.UsageError("A bot needs --player NAME with --json.")
    # A host who gave no name is asked for one.
    option.checked(RULE_SETS[rules], options, friends=wait_for + (not options.players))
    with open_app(user, options) as app:
        host_table(app, RULE_SETS[rules], wait_for)


@click.command()
@click.argument("code", required=False)
@option.player
@click.option("--watch", is_flag=True, help="Follow the game without a seat.")
@option.scores
@option.record
@option.answers
@option.look
@option.bot
@click.pass_obj
def join(user: User, /, code: str | None, watch: bool, **given: Any) -> None:
    """Take a seat at the table that has this code."""
    options = Options(**given)
    if len(options.players) > 1:
        raise click.UsageError("Each join takes one seat. Give --player once.")
    if options.as_json and not (code and (watch or options.players)):
        raise click.UsageError("A bot needs the code and --player NAME with --json.")
    if watch and options.record:
        raise click.UsageError("A watcher keeps no record. Leave out --record.")
    with open_app(user, options) as app:
        join_table(app, code, watch)
