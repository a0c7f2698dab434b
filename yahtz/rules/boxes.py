"""The boxes of all rule sets, and the patterns of dice that they ask for."""

from yahtz.dice import Dice

Box = str

UPPER: tuple[Box, ...] = ("ones", "twos", "threes", "fours", "fives", "sixes")
THREE_OF_A_KIND = "three-of-a-kind"
FOUR_OF_A_KIND = "four-of-a-kind"
FULL_HOUSE = "full-house"
SMALL_STRAIGHT = "small-straight"
LARGE_STRAIGHT = "large-straight"
YAHTZEE = "yahtzee"
FREE_TURN = "free-turn"
CHANCE = "chance"
YAHT = "yaht"
STRAIGHT = "straight"
CHANCES = ("chance-1", "chance-2")

FACE_OF = {box: face for face, box in enumerate(UPPER, start=1)}
ALIKE_NEEDED = {THREE_OF_A_KIND: 3, FOUR_OF_A_KIND: 4, YAHTZEE: 5, YAHT: 5}
RUN_NEEDED = {SMALL_STRAIGHT: 4, LARGE_STRAIGHT: 5, STRAIGHT: 5}


def matching(box: Box, dice: Dice) -> int:
    """How many dice show an upper box's face."""
    return dice.count(FACE_OF[box])


def most_alike(dice: Dice) -> int:
    return max(map(dice.count, dice))


def is_full_house(dice: Dice) -> bool:
    return len(set(dice)) == 2 and most_alike(dice) == 3


def has_run(dice: Dice, length: int) -> bool:
    faces = set(dice)
    return any(faces.issuperset(range(low, low + length)) for low in range(1, 8 - length))


def fits(box: Box, dice: Dice) -> bool:
    """Whether the dice show the pattern that a box is named after, if there is one."""
    if box in ALIKE_NEEDED:
        return most_alike(dice) >= ALIKE_NEEDED[box]
    if box in RUN_NEEDED:
        return has_run(dice, RUN_NEEDED[box])
    return box != FULL_HOUSE or is_full_house(dice)
