"""The coach's commands: advise, review and stats."""

import shlex
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.position import card_from_options, read_dice_and_boxes
from yahtz.play.app import Options, open_app, open_screen
from yahtz.reports.advise import AdviceRequest, print_advice
from yahtz.reports.drill import run_drill
from yahtz.reports.review import print_review, print_review_json, record_to_review
from yahtz.reports.stats import print_stats
from yahtz.rules import RULE_SETS
from yahtz.user import User


@click.command()
@option.rules
@option.position
@click.option(
    "--need",
    cls=option.NumberOption,
    metavar="N",
    type=click.IntRange(0, 10**6),
    help="Find the move most likely to bring at least N more points.",
)
@option.goal
@click.option(
    "--total",
    cls=option.NumberOption,
    type=click.IntRange(0, 9999),
    metavar="N",
    help="Your score so far. It makes --for percentage exact on the last turn.",
)
@option.as_json
@option.look
@click.pass_obj
def advise(
    user: User,
    /,
    rules: str,
    dice: tuple[str, ...],
    rolls_left: int,
    filled: tuple[str, ...],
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
    """Show the best move for the dice and card that you describe.

    DICE is your five dice, such as 33456. Leave them out to see how many more points you can
    expect from the rest of the game.
    """
    for_percentage = goal == "percentage"
    if for_percentage and (need is not None or not RULE_SETS[rules].has_levels):
        raise click.UsageError("--for percentage needs --rules reveal, and no --need.")
    if total is not None and not for_percentage:
        raise click.UsageError("--total matters only with --for percentage.")

    faces, boxes = read_dice_and_boxes(RULE_SETS[rules], dice, filled)
    card = card_from_options(
        RULE_SETS[rules], boxes, upper, turns_left, yahtzee_zeroed, yahtzee_taken
    )
    with open_screen(user, Options(**look)) as screen:
        question = AdviceRequest(
            RULE_SETS[rules], card, faces, rolls_left, need, for_percentage, total
        )
        print_advice(screen, question, as_json)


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
    user: User,
    /,
    game: str | None,
    show_all: bool,
    drill: bool,
    goal: str,
    as_json: bool,
    **given: Any,
) -> None:
    """Show the mistakes and the luck in a finished game.

    You get the latest one, unless you give another game's file or handle. A handle is a short
    name, which the 'games' command shows.
    """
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
    """Show each player's wins, scores and progress.

    Give a NAME to see only that player.
    """
    with open_screen(user, Options(**look)) as screen:
        print_stats(screen, user, name, as_json)
