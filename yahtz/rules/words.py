"""The one vocabulary with which every typed line is read: the boxes, and the words around them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from unicodedata import normalize

from yahtz.language import N_, _, current_language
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
    ("large-straight", "straight"): N_(
        "ls, lg straight, large straight, long straight, big straight"
    ),
    ("small-straight", "large-straight"): N_("straight"),
    ("yahtzee", "yaht"): N_("5k, 5 kind, 5 of a kind, yahtzee, yatzy, yacht, yams"),
    ("free-turn",): N_("chance"),
    ("chance-1",): N_("ch 1"),
    ("chance-2",): N_("ch 2"),
}
# Words that add nothing, words that link points to a box, and words for no points.
FILLER_WORDS = "got has had put rolled scored another"
LINKING_WORDS = N_("in for with point points pts")
ZERO_WORDS = N_("zero scratch no nothing cross out")
KEEP_WORDS = N_("keep")
ARTICLES, BONUS_WORDS, COUNT_WORDS = N_("a"), N_("bonus"), N_("one two three four five")
DIGIT_WORDS = str.maketrans(
    {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
)
# How like a box's label a misspelling must be, from 0 to 1, for that box to be suggested.
LEAST_LIKENESS, LEAST_LIKENESS_IF_SHORT = 0.7, 0.8


def is_one_of(words: str, word: str) -> bool:
    """Return whether a word is among these, in English or the present language."""
    return _letters(word) in f"{words} {_(words)}".split()


def is_phrase(phrases: Iterable[str], text: str) -> bool:
    """Return whether a text is one of these phrases, in English or the present language."""
    return any(_letters(text) in (_letters(one), _letters(_(one))) for one in phrases)


def count_named(word: str) -> int:
    """Return the number of dice, from 1 to 5, that a word or digit gives, or else 0."""
    counts = zip("12345", COUNT_WORDS.split(), _(COUNT_WORDS).split(), strict=True)
    return next((int(names[0]) for names in counts if word in names), 0)


def boxes_named(rules: Rules, text: str) -> list[Box]:
    """Return the boxes of the card, filled or not, that a text can mean. There may be several.

    One letter is a key. Otherwise a whole name comes before a beginning, and a box's own name
    before a short form. A bare number names no box, since it could be dice or points.
    """
    if not any(map(str.isalpha, text)):
        return []
    if len(typed := _spelling(text)) == 1:
        # With an accent it is no key: on a French keyboard, é is the digit 2.
        return [box for box in rules.boxes if rules.key(box) == text.upper()]
    for fits in (str.__eq__, str.startswith):
        for forms in _names_and_short_forms(rules, current_language()):
            if found := {box for box, form in forms if fits(form, typed)}:
                return [box for box in rules.boxes if box in found]
    return []


def boxes_resembling(rules: Rules, text: str) -> list[Box]:
    """Return the box, if any, whose label a text may be a misspelling of.

    A word more than the label has, or a number after the first, could be what gives the points.
    """
    labels = {box: rules.label(box) for box in rules.boxes}
    words = len(re.findall(r"\w+", text))
    box_of = {_spelling(label): box for box, label in labels.items() if len(label.split()) >= words}
    if re.search(r"\d", text[1:]) or sum(map(str.isalpha, text)) < 3:
        return []
    # Many short words are much alike, as are "none" and ONES.
    likeness = LEAST_LIKENESS if len(text) > 4 else LEAST_LIKENESS_IF_SHORT
    return [box_of[one] for one in get_close_matches(_spelling(text), box_of, 1, likeness)]


@cache
def _names_and_short_forms(rules: Rules, language: str) -> list[list[tuple[Box, str]]]:
    """Return the spellings of the boxes' own names, and those of their short forms."""
    names = [(box, _spelling(name)) for box in rules.boxes for name in (box, rules.label(box))]
    short_forms = [
        (box, _spelling(form))
        for boxes, forms in SHORT_FORMS.items()
        for form in {*forms.split(","), *_(forms).split(",")}
        for box in boxes
        if box in rules.boxes
    ]
    return [names, short_forms]


def _spelling(text: str) -> str:
    """Return a text's letters alone, with each digit spelt out, so that two can be compared."""
    return _letters(text).translate(DIGIT_WORDS)


def _letters(text: str) -> str:
    """Return a text's letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, normalize("NFKD", text.casefold())))
