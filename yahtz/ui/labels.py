"""What the boxes are called on the screen, and the letters that pick them."""

from yahtz.language import N_, _
from yahtz.rules.boxes import Box

LETTERS_AND_LABELS = {
    "ones": ("A", N_("ONES")),
    "twos": ("B", N_("TWOS")),
    "threes": ("C", N_("THREES")),
    "fours": ("D", N_("FOURS")),
    "fives": ("E", N_("FIVES")),
    "sixes": ("F", N_("SIXES")),
    "three-of-a-kind": ("T", N_("THREE OF A KIND")),
    "four-of-a-kind": ("K", N_("FOUR OF A KIND")),
    "full-house": ("U", N_("FULL HOUSE")),
    "small-straight": ("M", N_("SMALL STRAIGHT")),
    "large-straight": ("L", N_("LARGE STRAIGHT")),
    "straight": ("L", N_("STRAIGHT")),
    "yahtzee": ("Z", N_("YAHTZEE")),
    "yaht": ("Z", N_("YAHT")),
    "chance": ("X", N_("CHANCE")),
    "chance-1": ("X", N_("CHANCE 1")),
    "chance-2": ("W", N_("CHANCE 2")),
    "free-turn": ("", N_("FREE TURN")),
}


def label(box: Box) -> str:
    return _(LETTERS_AND_LABELS[box][1])


def letter(box: Box) -> str:
    return LETTERS_AND_LABELS[box][0]


def lettered(box: Box) -> str:
    return f"{letter(box)} {label(box)}"
