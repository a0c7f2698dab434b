"""Says why the automatic scorer chose as it did, when that could surprise."""

from yahtz.dice import Dice
from yahtz.language import _
from yahtz.rules.base import Card, Score
from yahtz.rules.boxes import FREE_TURN, UPPER
from yahtz.rules.classic import CLASSIC
from yahtz.ui.labels import label


def scorer_reason(card: Card, dice: Dice, score: Score) -> str:
    """Empty when the choice speaks for itself."""
    satisfied = CLASSIC.satisfied(dice)
    if not satisfied:
        if score.box == FREE_TURN:
            return _("These dice fit no other box.")
        return _("These dice fit no box, and FREE TURN is used.")
    best = max(satisfied, key=satisfied.__getitem__)
    if score.box == best:
        upper = next((box for box in satisfied if box in UPPER and box not in card.boxes), None)
        if upper is None:
            return ""
        return _("That beats {points} in {box}.").format(points=satisfied[upper], box=label(upper))
    if score.bonus and best not in card.boxes:
        return _("With the BONUS, that beats {points} in {box}.").format(
            points=satisfied[best], box=label(best)
        )
    if score.box in satisfied or len(satisfied) == 1:
        return _("{box} is already filled.").format(box=label(best))
    return _("Every box that these dice fit is filled.")
