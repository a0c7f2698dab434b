"""The boxes of a score card, and the dice patterns from which rule sets define them."""

from collections.abc import Callable
from typing import NamedTuple

from yahtz.dice import FACES, Dice
from yahtz.language import N_

# A box is identified by its name, as written in records, in JSON and after --filled.
Box = str
Pattern = Callable[[Dice], bool]
Value = Callable[[Dice], int]

UPPER: tuple[Box, ...] = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_LABELS = (N_("ONES"), N_("TWOS"), N_("THREES"), N_("FOURS"), N_("FIVES"), N_("SIXES"))
FACE_OF = dict(zip(UPPER, FACES, strict=True))
YAHTZEE: Box = "yahtzee"


class BoxRule(NamedTuple):
    """How one box is scored: dice that match `pattern` earn `value`, and others earn 0.

    `key` is the key that picks the box, and `label` is its untranslated text on the card.
    """

    name: Box
    key: str
    label: str
    pattern: Pattern
    value: Value

    def points(self, dice: Dice) -> int:
        return self.value(dice) if self.pattern(dice) else 0


def upper_boxes(at_least: int = 0) -> list[BoxRule]:
    """Return the rules for ONES to SIXES, which add up the matching dice if `at_least` match."""

    def rule(box: Box, key: str, label: str, face: int) -> BoxRule:
        return BoxRule(
            box,
            key,
            label,
            lambda dice: dice.count(face) >= at_least,
            lambda dice: dice.count(face) * face,
        )

    return list(map(rule, UPPER, "ABCDEF", UPPER_LABELS, FACES))


def most_alike(dice: Dice) -> int:
    """Return the largest number of dice that show the same face."""
    return max(map(dice.count, dice))


def alike(count: int) -> Pattern:
    """Return the pattern for at least `count` dice of the same face."""
    return lambda dice: most_alike(dice) >= count


def in_a_row(length: int) -> Pattern:
    """Return the pattern for a straight of at least `length` consecutive faces."""
    runs = [set(range(low, low + length)) for low in range(1, 8 - length)]
    return lambda dice: any(map(set(dice).issuperset, runs))


def full_house(dice: Dice) -> bool:
    return len(set(dice)) == 2 and most_alike(dice) == 3


def any_dice(dice: Dice) -> bool:
    return True


def fixed(points: int) -> Value:
    """Return a value function that gives the same points for any dice."""
    return lambda dice: points
