"""The coach's commands: advise, review and stats."""

import shlex
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.position import card_from_options
from yahtz.rules import RULE_SETS
from yahtz.ui.app import Options, open_app, open_screen
from yahtz.ui.reports.advise import AdviceRequest, print_advice
from yahtz.ui.reports.drill import run_drill
from yahtz.ui.reports.review import print_review, print_review_json, record_to_review
from yahtz.ui.reports.stats import print_stats
from yahtz.user import User


@click.command()
@option.rules
@option.position
@click.option(
    "--need", metavar="N", type=click.IntRange(0, 10**6), help="Play for at least N more points."
)
@option.goal
@click.option(
    "--total", type=click.IntRange(0, 9999), help="The total so far, for a last turn's percentage."
)
@option.as_json
@option.look
@click.pass_obj
def advise(
    user: User,
    /,
    rules: str,
    dice: tuple[int, ...],
    rolls_left: int,
    filled: list[str],
    upper: int,
    turns_left: int | None,
    yahtzee_zeroed: bool,
    yahtzee_taken: bool,
    need: int | None,
    goal: str,
    total: int | None,
    as_json: bool,
    **look: Any,
) -> None:
    """Give the best play in any position, such as: yahtz advise 33456"""
    for_percentage = goal == "percentage"
    if for_percentage and (need is not None or not RULE_SETS[rules].has_levels):
        raise click.UsageError("--for percentage needs --rules reveal, and no --need.")
    if total is not None and not for_percentage:
        raise click.UsageError("--total matters only with --for percentage.")

    card = card_from_options(
        RULE_SETS[rules], filled, upper, turns_left, yahtzee_zeroed, yahtzee_taken
    )
    with open_screen(user, Options(**look)) as screen:
        question = AdviceRequest(
            RULE_SETS[rules], card, dice, rolls_left, need, for_percentage, total
        )
        print_advice(screen, question, as_json)


@click.command()
@option.game
@click.option("--all", "show_all", is_flag=True, help="Add charts of every turn.")
@click.option("--drill", is_flag=True, help="Try the costliest positions again.")
@option.goal
@option.as_json
@option.answers
@option.look
@click.pass_obj
def review(
    user: User,
    /,
    game: str | None,
    show_all: bool,
    drill: bool,
    goal: str,
    as_json: bool,
    **given: Any,
) -> None:
    """Grade the latest finished game, or this one: luck or skill?"""
    options, percentage = Options(**given), goal == "percentage"
    if drill and (as_json or show_all):
        raise click.UsageError("--drill asks questions, so it goes with neither --json nor --all.")
    if drill:
        with open_app(user, options) as app:
            run_drill(app, record_to_review(app.screen, user, game, percentage), percentage)
        return
    with open_screen(user, options) as screen:
        record = record_to_review(screen, user, game, percentage)
        if as_json:
            print_review_json(screen, record, percentage)
        else:
            words = ["review", *filter(None, [game]), *["--for", goal] * percentage, "--drill"]
            print_review(screen, record, percentage, show_all, user.command_hint(shlex.join(words)))


@click.command()
@click.argument("name", required=False)
@option.as_json
@option.look
@click.pass_obj
def stats(user: User, /, name: str | None, as_json: bool, **look: Any) -> None:
    """Show each player's results, or this one's."""
    with open_screen(user, Options(**look)) as screen:
        print_stats(screen, user, name, as_json)
