"""The scoring rules of the 1994 picture game."""

from yahtz.dice import Dice
from yahtz.language import N_
from yahtz.rules.base import BONUS_ROW, Rules
from yahtz.rules.boxes import BoxRule, alike, any_dice, fixed, full_house, in_a_row, upper_boxes


def _full_house_or_five_alike(dice: Dice) -> bool:
    return full_house(dice) or len(set(dice)) == 1


class Reveal(Rules):
    name = "reveal"
    subtitle = N_("The picture game of 1994. Play well, and the picture clears.")
    scoring = N_(
        "Each turn fills one box, even if it scores 0. ONES to SIXES add up the dice of that face, "
        "and 63 in those boxes earns a BONUS of 40. The other boxes need their pattern, except "
        "the two CHANCE boxes. A good score raises the percentage, which clears the picture."
    )
    score_file = "TOPSCORE.REV"
    box_rules = (
        *upper_boxes(),
        BoxRule("three-of-a-kind", "T", N_("THREE OF A KIND"), alike(3), fixed(20)),
        BoxRule("four-of-a-kind", "K", N_("FOUR OF A KIND"), alike(4), fixed(35)),
        BoxRule("yaht", "Z", N_("YAHT"), alike(5), fixed(60)),
        BoxRule("full-house", "U", N_("FULL HOUSE"), _full_house_or_five_alike, fixed(30)),
        BoxRule("straight", "L", N_("STRAIGHT"), in_a_row(5), fixed(45)),
        BoxRule("chance-1", "X", N_("CHANCE 1"), any_dice, sum),
        BoxRule("chance-2", "W", N_("CHANCE 2"), any_dice, sum),
    )
    bonus = 40
    upper_sums = (BONUS_ROW, (N_("TOTAL 1"), lambda card: card.upper + card.bonus))
    lower_sums = (
        (N_("TOTAL 2"), lambda card: card.total - card.upper - card.bonus),
        (N_("GRAND TOTAL"), lambda card: card.total),
    )
    most_seats = 1
    has_levels = True


REVEAL = Reveal()
