"""A whole rule set in one file. It does not ship: it shows that a new game needs no other.

`python -m tests.rules.fifteen ARGUMENTS` is yahtz with `--rules fifteen` added.
"""

from yahtz.__main__ import main
from yahtz.rules import RULE_SETS
from yahtz.rules.base import TOTAL_ROW, Rules
from yahtz.rules.boxes import BoxRule, alike, any_dice, fixed, full_house, in_a_row, upper_boxes


def pairs(dice):
    return sorted({face for face in dice if dice.count(face) >= 2}, reverse=True)


def two_pairs(dice):
    return len(pairs(dice)) == 2


class Fifteen(Rules):
    name = "fifteen"
    subtitle = "Fifteen boxes."
    score_file = "TOPSCORE.XV"
    box_rules = (
        *upper_boxes(),
        BoxRule("pair", "N", "PAIR", alike(2), lambda dice: 2 * pairs(dice)[0]),
        BoxRule("two-pairs", "W", "TWO PAIRS", two_pairs, lambda dice: 2 * sum(pairs(dice))),
        BoxRule("three-alike", "T", "THREE ALIKE", alike(3), sum),
        BoxRule("four-alike", "K", "FOUR ALIKE", alike(4), sum),
        BoxRule("short-run", "M", "SHORT RUN", in_a_row(4), fixed(15)),
        BoxRule("long-run", "L", "LONG RUN", in_a_row(5), fixed(20)),
        BoxRule("house", "U", "HOUSE", full_house, sum),
        BoxRule("anything", "X", "ANYTHING", any_dice, sum),
        BoxRule("all-alike", "Z", "ALL ALIKE", alike(5), fixed(50)),
    )
    bonus = 50
    bonus_at = 42
    lower_sums = (("LOWER HALF", lambda card: card.total - card.upper - card.bonus), TOTAL_ROW)
    most_seats = 3


if __name__ == "__main__":
    RULE_SETS["fifteen"] = Fifteen()
    main()
