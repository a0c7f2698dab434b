"""What a box is, and the patterns of dice from which a rule set makes its own."""

from collections.abc import Callable

from yahtz.dice import FACES, Dice
from yahtz.language import N_

# A box goes by the name that records, JSON and --filled use.
Box = str
Pattern = Callable[[Dice], bool]
Value = Callable[[Dice], int]

UPPER: tuple[Box, ...] = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_LABELS = (N_("ONES"), N_("TWOS"), N_("THREES"), N_("FOURS"), N_("FIVES"), N_("SIXES"))
FACE_OF = dict(zip(UPPER, FACES, strict=True))
YAHTZEE: Box = "yahtzee"


class BoxRule:
    """A line of a rule table: dice that show the pattern score the value."""

    def __init__(self, name: Box, key: str, label: str, pattern: Pattern, value: Value) -> None:
        self.name = name
        self.key = key
        self.label = label
        self.pattern = pattern
        self.value = value

    def points(self, dice: Dice) -> int:
        return self.value(dice) if self.pattern(dice) else 0


def upper_boxes(at_least: int = 0) -> list[BoxRule]:
    """ONES to SIXES, which add up the matching dice if there are enough of them."""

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
    return max(map(dice.count, dice))


def alike(count: int) -> Pattern:
    return lambda dice: most_alike(dice) >= count


def in_a_row(length: int) -> Pattern:
    runs = [set(range(low, low + length)) for low in range(1, 8 - length)]
    return lambda dice: any(map(set(dice).issuperset, runs))


def full_house(dice: Dice) -> bool:
    return len(set(dice)) == 2 and most_alike(dice) == 3


def any_dice(dice: Dice) -> bool:
    return True


def fixed(points: int) -> Value:
    return lambda dice: points
