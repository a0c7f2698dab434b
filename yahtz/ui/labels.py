"""What the boxes are called on the screen."""

from yahtz.language import N_, _
from yahtz.rules.boxes import Box

LABELS = {
    "ones": N_("ONES"),
    "twos": N_("TWOS"),
    "threes": N_("THREES"),
    "fours": N_("FOURS"),
    "fives": N_("FIVES"),
    "sixes": N_("SIXES"),
    "three-of-a-kind": N_("THREE OF A KIND"),
    "four-of-a-kind": N_("FOUR OF A KIND"),
    "full-house": N_("FULL HOUSE"),
    "small-straight": N_("SMALL STRAIGHT"),
    "large-straight": N_("LARGE STRAIGHT"),
    "yahtzee": N_("YAHTZEE"),
    "free-turn": N_("FREE TURN"),
}


def label(box: Box) -> str:
    return _(LABELS[box])
