"""The coach's commands: advise and review."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.position import card_from_options
from yahtz.rules import RULE_SETS
from yahtz.ui.app import Options, open_screen
from yahtz.ui.reports.advise import AdviceRequest, print_advice
from yahtz.ui.reports.review import print_review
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
@option.goal
@option.as_json
@option.look
@click.pass_obj
def review(user: User, /, game: str | None, goal: str, as_json: bool, **look: Any) -> None:
    """Grade the latest finished game, or this one: luck or skill?"""
    with open_screen(user, Options(**look)) as screen:
        print_review(screen, user, game, goal == "percentage", as_json)
