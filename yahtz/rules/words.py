"""The words that people use for the boxes. Every typed line is read with this one vocabulary."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from unicodedata import category, normalize

from yahtz.language import N_, _
from yahtz.rules.base import Rules
from yahtz.rules.boxes import Box

# What score pads and other programs call the boxes, besides their names and labels. A digit stands
# for its word, so 3s and "3 of a kind" need no place here. The catalogue adds the French forms.
# No English form begins with H, I, P or Q, since at a terminal those keys act at once.
SHORT_FORMS: dict[tuple[Box, ...], str] = {
    ("ones",): N_("aces"),
    ("sixes",): N_("6s"),
    ("three-of-a-kind",): N_("3k, 3 kind, 3 of kind, 3 oak, 3 alike, trips, triple"),
    ("four-of-a-kind",): N_("4k, 4 kind, 4 of kind, 4 oak, 4 alike"),
    ("full-house",): N_("fh"),
    ("small-straight",): N_("ss, sm straight, sml straight, short straight, little straight"),
    ("large-straight", "straight"): N_("ls, lg straight, large straight, long straight"),
    ("small-straight", "large-straight"): N_("straight"),
    ("yahtzee", "yaht"): N_("5k, 5 kind, 5 of a kind, yahtzee, yatzy, yacht, yams"),
    ("free-turn",): N_("chance"),
    ("chance-1",): N_("ch 1"),
    ("chance-2",): N_("ch 2"),
}
DIGIT_WORDS = str.maketrans(
    {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
)


def split_words(text: str) -> list[str]:
    """Return the words and the numbers in a text, in lower case and without punctuation."""
    chars = normalize("NFKC", text).casefold()
    # A symbol such as an emoji is kept, since it may be someone's name.
    spaced = "".join(char if char.isalnum() or category(char) == "So" else " " for char in chars)
    return re.findall("[0-9]+|[^0-9 ]+", spaced)


def without_accents(words: Sequence[str]) -> str:
    """Return words run together without their accents, for comparing with others."""
    return "".join(char for char in normalize("NFD", "".join(words)) if category(char) != "Mn")


def boxes_named(rules: Rules, text: str) -> list[Box]:
    """Return the boxes of the card, filled or not, that a text can mean. There may be several.

    One letter is a key. Otherwise a whole name comes before a beginning, and a box's own name
    before a short form. A bare number names no box, since it could be dice or points.
    """
    words = split_words(text)
    if all(word.isdecimal() for word in words):
        return []
    if len(typed := _spelling(text)) == 1:
        # With an accent it is no key: on a French keyboard, é is the digit 2.
        return [box for box in rules.boxes if [rules.key(box).lower()] == words]
    names = [(box, _spelling(name)) for box in rules.boxes for name in (box, rules.label(box))]
    short_forms = [
        (box, _spelling(form))
        for boxes, forms in SHORT_FORMS.items()
        for form in {*forms.split(","), *_(forms).split(",")}
        for box in boxes
        if box in rules.boxes
    ]
    for fits in (str.__eq__, str.startswith):
        for forms in (names, short_forms):
            if found := {box for box, form in forms if fits(form, typed)}:
                return [box for box in rules.boxes if box in found]
    return []


def nearest_box(rules: Rules, text: str) -> Box | None:
    """Return the box whose label a mistyped name resembles, to suggest it, or else None."""
    box_of = {_spelling(rules.label(box)): box for box in rules.boxes}
    return next((box_of[label] for label in get_close_matches(_spelling(text), box_of)), None)


def _spelling(text: str) -> str:
    """Return a text's letters alone, with each digit spelt out, so that two can be compared."""
    return without_accents(split_words(text)).translate(DIGIT_WORDS)
