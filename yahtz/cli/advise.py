"""`yahtz advise`, which reads a position from its options, and refuses an impossible one."""

from collections.abc import Sequence
from typing import Any

import click
from click import BadParameter, UsageError

from yahtz.cli import options as option
from yahtz.cli.screen import open_screen
from yahtz.dice import ALL_POSITIONS, Dice, parse_faces
from yahtz.reports.advise import AdviceRequest, print_advice
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.rules.words import boxes_named
from yahtz.solver.values import layout_of
from yahtz.user import User

MOST_WORDS_IN_A_NAME = 4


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
@option.number(
    "--rolls-left", (0, 2), default=2, help="How many rerolls you have left: 0, 1 or 2 (default)."
)
@click.option(
    "--filled",
    metavar="BOX,...",
    multiple=True,
    shell_complete=_complete_boxes,
    help="The filled boxes, by name (ones,full-house,3k) or by letter "
    "(a,b,u). In classic, use the board game's letters, with X for FREE TURN.",
)
@click.option(
    "--upper",
    type=int,
    metavar="N",
    default=0,
    help="Your points so far in ONES to SIXES. Default: 0.",
)
@option.number(
    "--turns-left",
    (1, RULE_SETS["classic"].turns),
    help="In classic: how many turns you have left, counting this one. "
    "Default: one for each open box.",
)
@click.option(
    "--yahtzee-zeroed", is_flag=True, help="In standard: you filled YAHTZEE with 0, not with 50."
)
@click.option(
    "--yahtzee-taken",
    is_flag=True,
    help="In classic: another player has scored a Yahtzee, so yours would be worth 100.",
)
@option.number(
    "--need", (0, 10**6), help="Find the move most likely to bring at least N more points."
)
@option.goal
@option.number(
    "--total",
    (0, 9999),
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
    game, for_percentage = RULE_SETS[rules], goal == "percentage"
    if for_percentage and (need is not None or not game.has_levels):
        raise UsageError("--for percentage needs --rules reveal, and no --need.")
    if total is not None and not for_percentage:
        raise UsageError("--total matters only with --for percentage.")

    # The screen comes first, since it sets the language in which boxes may be named.
    with open_screen(user, **look) as screen:
        faces, boxes = _read_dice_and_boxes(game, dice, filled)
        card = card_from_options(game, boxes, upper, turns_left, yahtzee_zeroed, yahtzee_taken)
        request = AdviceRequest(game, card, faces, rolls_left, need, for_percentage, total)
        print_advice(screen, request, as_json)


def _read_dice_and_boxes(
    rules: Rules, arguments: Sequence[str], filled: Sequence[str]
) -> tuple[Dice, list[Box]]:
    """Return the dice that the arguments give, and the boxes that --filled gives."""
    # In `--filled A B U`, the option gets only A, and the other letters come as arguments.
    more_boxes = [word for word in arguments if filled and any(map(str.isalpha, word))]
    dice = _read_dice([word for word in arguments if word not in more_boxes])
    lists = " ".join([",".join(filled), *more_boxes]).lower().split(",")
    return dice, [box for words in lists for box in _read_boxes(rules, words.split())]


def card_from_options(
    rules: Rules,
    filled: Sequence[Box],
    upper: int,
    turns_left: int | None,
    yahtzee_zeroed: bool = False,
    yahtzee_taken: bool = False,
) -> Card:
    """Return a card that fits the options, or raise UsageError if no game could have one.

    The card is right only in what matters to the turns that are left: its boxes hold made-up
    points, so its total means nothing.
    """
    _check_names(rules, filled)
    boxes = dict.fromkeys(filled, 0)
    if yahtzee_zeroed and (rules.automatic or YAHTZEE not in boxes):
        raise UsageError("--yahtzee-zeroed needs --rules standard, with yahtzee in --filled.")
    if YAHTZEE in boxes and not yahtzee_zeroed:
        boxes[YAHTZEE] = rules.points(YAHTZEE, (1,) * 5)
    filled_upper = [box for box in UPPER if box in boxes]
    _check_subtotal(upper, layout_of(rules).subtotals(filled), filled_upper)
    # Only the subtotal matters, so the first filled upper box holds all of it.
    boxes.update(dict.fromkeys(filled_upper[:1], upper))
    card = Card(boxes, _turns_left(rules, filled, turns_left))
    if not yahtzee_taken:
        return card
    if (affected := rules.after_rival(card, Score(YAHTZEE, 50))) == card:
        raise UsageError(f"--yahtzee-taken makes no difference in {rules.name}.")
    return affected


def _read_dice(words: Sequence[str]) -> Dice:
    """Return five dice, or none if there are no words. Raise BadParameter for anything else."""
    if not words:
        return ()
    try:
        dice = tuple(map(int, parse_faces(" ".join(words))))
    except ValueError as error:
        raise BadParameter(f"{error}.", param_hint="DICE") from None
    if len(dice) != len(ALL_POSITIONS):
        raise BadParameter(f"give five dice, such as 33456, not {len(dice)}.", param_hint="DICE")
    return dice


def _read_boxes(rules: Rules, words: list[str]) -> list[Box]:
    """Return the boxes that these names and letters stand for, and any unknown word as it is."""
    boxes = []
    while words:
        count = _words_in_name(rules, words)
        boxes += _read_name_or_letters(rules, " ".join(words[:count]))
        words = words[count:]
    return boxes


def _words_in_name(rules: Rules, words: list[str]) -> int:
    """Return how many of the first words make one name, which is at least one."""
    letters = {rules.key(box).lower() for box in rules.boxes}
    for count in range(min(len(words), MOST_WORDS_IN_A_NAME), 1, -1):
        # In "f u" each letter is a box of its own, but not in "3 k".
        has_a_letter = not letters.isdisjoint((words[0], words[count - 1]))
        if (words[0].isdigit() or not has_a_letter) and boxes_named(rules, " ".join(words[:count])):
            return count
    return 1


def _read_name_or_letters(rules: Rules, text: str) -> list[Box]:
    """Return the box that a text names, or those whose letters it runs together, as in abu."""
    box_of = {rules.key(box).lower(): box for box in rules.boxes}
    is_run = set(text) <= box_of.keys() and len(set(text)) == len(text) > 1
    if not (named := boxes_named(rules, text)):
        return [box_of[letter] for letter in text] if is_run else [text]
    meanings = list(named)
    if is_run and text != rules.label(named[0]).lower():
        meanings.append(",".join(text))
    if len(meanings) > 1:
        raise UsageError(f"In --filled, '{text}' could be {' or '.join(meanings)}. Say which.")
    return named


def _check_names(rules: Rules, filled: Sequence[Box]) -> None:
    """Raise UsageError if a box is unknown to these rules, or is named twice."""
    for box in filled:
        if box not in rules.boxes:
            known = (f"{name} ({rules.key(name)})" for name in rules.boxes)
            raise UsageError(f"{rules.name} has no box '{box}'. It has {', '.join(known)}.")
        if filled.count(box) > 1:
            raise UsageError(f"--filled names {box} twice.")


def _check_subtotal(upper: int, possible: Sequence[int], filled_upper: Sequence[Box]) -> None:
    """Raise UsageError, naming the nearest possible subtotals, unless `upper` is one."""
    if upper in possible:
        return
    if not filled_upper:
        raise UsageError(f"--upper cannot be {upper} with none of ones to sixes in --filled.")
    below, above = [n for n in possible if n < upper], [n for n in possible if n > upper]
    nearest = " or ".join(map(str, below[-1:] + above[:1]))
    raise UsageError(
        f"--upper cannot be {upper} with {', '.join(filled_upper)} filled; "
        f"the nearest it can be is {nearest}."
    )


def _turns_left(rules: Rules, filled: Sequence[Box], given: int | None) -> int:
    """Return the turns left, by default one for each open box. Raise UsageError if impossible."""
    open_boxes, possible = len(rules.boxes) - len(filled), rules.possible_turns(filled)
    turns = open_boxes if given is None else given
    if turns and turns in possible:
        return turns
    if not open_boxes:
        raise UsageError("Every box is filled, so the game is over.")
    if not rules.automatic:
        raise UsageError(f"In {rules.name} the turns left are the open boxes, here {open_boxes}.")
    raise UsageError(
        f"--turns-left is at most {possible[-1]} here, since each filled box took a turn."
    )
