"""Builds a card from the options of `yahtz advise`, and refuses those that are impossible."""

from collections.abc import Sequence

from click import UsageError

from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.solver.value_tables import layout_of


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


def _check_names(rules: Rules, filled: Sequence[Box]) -> None:
    """Raise UsageError if a box is unknown to these rules, or is named twice."""
    for box in filled:
        if box not in rules.boxes:
            raise UsageError(f"{rules.name} has no box '{box}'. It has {', '.join(rules.boxes)}.")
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
