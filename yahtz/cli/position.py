"""A card from a few facts about it, for people who play with real dice."""

from collections.abc import Sequence

from yahtz.rules.base import Card, Rules
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.rules.standard import FIXED_POINTS, STANDARD
from yahtz.solver.layout import layout_of


class Impossible(ValueError):
    """Its text says why no card is like that."""


def described_card(
    rules: Rules, filled: Sequence[Box], upper: int, turns_left: int | None, yahtzee_zeroed: bool
) -> Card:
    """It is right only in what matters to the turns that are left."""
    _check_names(rules, filled)
    boxes = dict.fromkeys(filled, 0)
    if yahtzee_zeroed and (rules is not STANDARD or YAHTZEE not in boxes):
        raise Impossible("--yahtzee-zeroed needs --rules standard, with yahtzee in --filled.")
    if YAHTZEE in boxes and not yahtzee_zeroed:
        boxes[YAHTZEE] = FIXED_POINTS[YAHTZEE]
    filled_upper = [box for box in UPPER if box in boxes]
    _check_subtotal(upper, layout_of(rules).subtotals(Card(boxes)), filled_upper)
    boxes.update(dict.fromkeys(filled_upper[:1], upper))
    return Card(boxes, _turns_left(rules, len(rules.boxes) - len(boxes), turns_left))


def _check_names(rules: Rules, filled: Sequence[Box]) -> None:
    for box in filled:
        if box not in rules.boxes:
            raise Impossible(f"{rules.name} has no box '{box}'. It has {', '.join(rules.boxes)}.")
        if filled.count(box) > 1:
            raise Impossible(f"--filled names {box} twice.")


def _check_subtotal(upper: int, possible: Sequence[int], filled_upper: Sequence[Box]) -> None:
    if upper in possible:
        return
    if not filled_upper:
        raise Impossible(f"--upper cannot be {upper} with none of ones to sixes in --filled.")
    below, above = [n for n in possible if n < upper], [n for n in possible if n > upper]
    nearest = " or ".join(map(str, below[-1:] + above[:1]))
    raise Impossible(
        f"--upper cannot be {upper} with {', '.join(filled_upper)} filled; "
        f"the nearest it can be is {nearest}."
    )


def _turns_left(rules: Rules, open_boxes: int, given: int | None) -> int:
    if not open_boxes:
        raise Impossible("Every box is filled, so the game is over.")
    if given is None or given == open_boxes:
        return open_boxes
    if not rules.automatic:
        raise Impossible(f"In {rules.name} the turns left are the open boxes, here {open_boxes}.")
    if given > open_boxes:
        raise Impossible(
            f"--turns-left is at most {open_boxes} here, since each filled box took a turn."
        )
    return given
