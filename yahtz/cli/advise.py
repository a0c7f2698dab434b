"""`yahtz advise`, with the options that describe a position."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.position import card_from_options, read_dice_and_boxes
from yahtz.cli.screen import open_screen
from yahtz.reports.advise import AdviceRequest, print_advice
from yahtz.rules import RULE_SETS
from yahtz.user import User


def _complete_boxes(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    """Return the shell's completions for the last box name in a comma-separated list."""
    given, comma, start = typed.rpartition(",")
    # --rules may stand before the command, and reads as classic wherever it was left out.
    name = context.params.get("rules") or "classic"
    if name == "classic":
        name = context.find_root().params.get("rules") or name
    boxes = RULE_SETS[name].boxes
    fitting = (box for box in boxes if box.startswith(start) and box not in given.split(","))
    return [given + comma + box for box in fitting]


@click.command()
@option.rules
@click.argument("dice", nargs=-1)
@click.option(
    "--rolls-left",
    cls=option.NumberOption,
    type=click.IntRange(0, 2),
    metavar="N",
    default=2,
    help="How many rerolls you have left: 0, 1 or 2 (default).",
)
@click.option(
    "--filled",
    metavar="BOX,...",
    multiple=True,
    shell_complete=_complete_boxes,
    help="The filled boxes, by name (ones,twos,full-house) or by letter "
    "(a,b,u). In classic, use the board game's letters, with X for FREE TURN.",
)
@click.option(
    "--upper",
    type=int,
    metavar="N",
    default=0,
    help="Your points so far in ONES to SIXES. Default: 0.",
)
@click.option(
    "--turns-left",
    cls=option.NumberOption,
    type=click.IntRange(1, max(rules.turns for rules in RULE_SETS.values())),
    metavar="N",
    help="In classic: how many turns you have left, counting this one. "
    "Default: one for each open box.",
)
@click.option(
    "--yahtzee-zeroed",
    is_flag=True,
    help="In standard: you filled YAHTZEE with 0, not with 50.",
)
@click.option(
    "--yahtzee-taken",
    is_flag=True,
    help="In classic: another player has scored a Yahtzee, so yours would be worth 100.",
)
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
    with open_screen(user, **look) as screen:
        question = AdviceRequest(
            RULE_SETS[rules], card, faces, rolls_left, need, for_percentage, total
        )
        print_advice(screen, question, as_json)
