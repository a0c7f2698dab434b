"""Late positions, and a turn's value worked out apart from the solver."""

import itertools
from collections import Counter
from functools import cache

from tests.helpers.support import dice
from yahtz.game import Seat, new_game
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Card

CLASSIC, STANDARD = RULE_SETS["classic"], RULE_SETS["standard"]
# The chance of five alike in one turn, played for nothing else.
FIVE_ALIKE = 2783176 / 6**10
LATE = ("chance", "full-house", "large-straight", "three-of-a-kind")


def holding(total, *open_boxes, rules=STANDARD):
    """A card with a turn for each open box."""
    boxes = {box: 0 for box in rules.boxes if box not in open_boxes}
    return Card({**boxes, "four-of-a-kind": total}, turns_left=len(open_boxes))


def position(*cards, seat=0, faces="23456", rules=STANDARD):
    game = new_game(rules, [Seat(name) for name in "ABCDEF"[: len(cards)]])
    return game._replace(cards=cards, seat=seat, dice=dice(faces), rolls_left=0, to_roll=())


def brute_force(worth_of_dice):
    """A turn's value, by trying every keep against every throw."""

    @cache
    def of_keep(keep, rolls_left):
        throws = Counter(
            map(tuple, map(sorted, itertools.product(range(1, 7), repeat=5 - len(keep))))
        )
        total = sum(n * of_roll(tuple(sorted(keep + t)), rolls_left - 1) for t, n in throws.items())
        return total / throws.total()

    @cache
    def of_roll(roll, rolls_left):
        keeps = {k for size in range(5) for k in itertools.combinations(roll, size) if rolls_left}
        return max([worth_of_dice(roll), *(of_keep(keep, rolls_left) for keep in keeps)])

    return of_keep((), 3)
