"""Makes a card from the flags of `yahtz advise`, or says which of them cannot be so."""

from collections.abc import Sequence

from click import UsageError

from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box
from yahtz.solver.layout import layout_of


def described_card(
    rules: Rules,
    filled: Sequence[Box],
    upper: int,
    turns_left: int | None,
    yahtzee_zeroed: bool = False,
    yahtzee_taken: bool = False,
) -> Card:
    """It is right only in what matters to the turns that are left."""
    _check_names(rules, filled)
    boxes = dict.fromkeys(filled, 0)
    if yahtzee_zeroed and (rules.automatic or YAHTZEE not in boxes):
        raise UsageError("--yahtzee-zeroed needs --rules standard, with yahtzee in --filled.")
    if YAHTZEE in boxes and not yahtzee_zeroed:
        boxes[YAHTZEE] = rules.points(YAHTZEE, (1,) * 5)
    filled_upper = [box for box in UPPER if box in boxes]
    _check_subtotal(upper, layout_of(rules).subtotals(filled), filled_upper)
    boxes.update(dict.fromkeys(filled_upper[:1], upper))
    card = Card(boxes, _turns_left(rules, filled, turns_left))
    if not yahtzee_taken:
        return card
    if (affected := rules.after_rival(card, Score(YAHTZEE, 50))) == card:
        raise UsageError(f"--yahtzee-taken makes no difference in {rules.name}.")
    return affected


def _check_names(rules: Rules, filled: Sequence[Box]) -> None:
    for box in filled:
        if box not in rules.boxes:
            raise UsageError(f"{rules.name} has no box '{box}'. It has {', '.join(rules.boxes)}.")
        if filled.count(box) > 1:
            raise UsageError(f"--filled names {box} twice.")


def _check_subtotal(upper: int, possible: Sequence[int], filled_upper: Sequence[Box]) -> None:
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
