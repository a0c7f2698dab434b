"""The coach's commands: review and stats."""

import shlex
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import open_app
from yahtz.cli.screen import open_screen
from yahtz.play.app import Options
from yahtz.reports.drill import run_drill
from yahtz.reports.review import print_review, print_review_json, record_to_review
from yahtz.reports.stats import print_stats
from yahtz.user import User


@click.command()
@option.game
@click.option("--all", "show_all", is_flag=True, help="Also show a chart of every turn.")
@click.option("--drill", is_flag=True, help="Have another try at the moves that cost you most.")
@option.goal
@option.as_json
@option.answers
@option.look
@click.pass_obj
def review(
    user: User, /, game: str | None, show_all: bool, drill: bool, goal: str, **given: Any
) -> None:
    """Show the mistakes and the luck in a finished game.

    You get the latest one, unless you give another game's file or handle. A handle is a short
    name, which the 'games' command shows.
    """
    options, percentage = Options(**given), goal == "percentage"
    if drill and (options.as_json or show_all):
        raise click.UsageError("--drill asks questions, so it goes with neither --json nor --all.")
    if drill:
        with open_app(user, options) as app:
            run_drill(app, record_to_review(app.screen, user, game, percentage), percentage)
        return
    with open_screen(user, options.brief, options.lang, options.color) as screen:
        record = record_to_review(screen, user, game, percentage)
        if options.as_json:
            print_review_json(screen, record, percentage)
        else:
            words = ["review", *filter(None, [game]), *["--for", goal] * percentage, "--drill"]
            print_review(screen, record, percentage, show_all, user.command_hint(shlex.join(words)))


@click.command()
@click.argument("name", type=option.utf8_text, required=False)
@option.as_json
@option.look
@click.pass_obj
def stats(user: User, /, name: str | None, as_json: bool, **look: Any) -> None:
    """Show each player's wins, scores and progress.

    Give a NAME to see only that player.
    """
    with open_screen(user, **look) as screen:
        print_stats(screen, user, name, as_json)
