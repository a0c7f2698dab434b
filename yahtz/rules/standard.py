"""The rules of the board game, with the forced joker rule for extra Yahtzees."""

from yahtz.dice import Dice
from yahtz.language import N_
from yahtz.rules.base import TOTAL_ROW, Card, Rules, Score
from yahtz.rules.boxes import (
    FACE_OF,
    UPPER,
    YAHTZEE,
    BoxRule,
    alike,
    any_dice,
    fixed,
    full_house,
    in_a_row,
    most_alike,
    upper_boxes,
)

YAHTZEE_BONUS = 100


class Standard(Rules):
    name = "standard"
    subtitle = N_("The board game's rules: you pick the box. Press ? for the keys.")
    scoring = N_(
        "Each turn fills one box, even if it scores 0. ONES to SIXES add up the dice of that face, "
        "and 63 in those boxes earns a BONUS of 35. The other boxes need their pattern, except "
        "CHANCE, which adds up any dice."
    )
    score_file = "TOPSCORE.STD"
    box_rules = (
        *upper_boxes(),
        BoxRule("three-of-a-kind", "T", N_("THREE OF A KIND"), alike(3), sum),
        BoxRule("four-of-a-kind", "K", N_("FOUR OF A KIND"), alike(4), sum),
        BoxRule("full-house", "U", N_("FULL HOUSE"), full_house, fixed(25)),
        BoxRule("small-straight", "M", N_("SMALL STRAIGHT"), in_a_row(4), fixed(30)),
        BoxRule("large-straight", "L", N_("LARGE STRAIGHT"), in_a_row(5), fixed(40)),
        BoxRule(YAHTZEE, "Z", N_("YAHTZEE"), alike(5), fixed(50)),
        BoxRule("chance", "X", N_("CHANCE"), any_dice, sum),
    )
    bonus = 35
    lower_sums = ((N_("YAHTZEE BONUS"), lambda card: card.yahtzee_bonus or None), TOTAL_ROW)
    has_jokers = True
    pages = 2

    def restricts_choice(self, card: Card, dice: Dice) -> bool:
        """Return whether the dice are a joker: five alike, with YAHTZEE already filled."""
        return YAHTZEE in card.boxes and most_alike(dice) == 5

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        """Return every legal way to end the turn with these dice.

        A joker must go in the upper box of its face if that is open, or else in a lower box, where
        it needs no pattern. Only if all of those are filled may it go in another upper box.
        """
        if not self.restricts_choice(card, dice):
            return super().choices(card, dice)
        open_boxes = self.open_boxes(card)
        matching_upper = [box for box in open_boxes if FACE_OF.get(box) == dice[0]]
        lower = [box for box in open_boxes if box not in UPPER]
        extra = YAHTZEE_BONUS if card.boxes[YAHTZEE] else 0
        return [
            self.score(card, box, self.rule_of[box].value(dice))._replace(yahtzee_bonus=extra)
            for box in matching_upper or lower or open_boxes
        ]

    def most_extra_points(self, card: Card) -> float:
        if YAHTZEE not in card.boxes:
            return YAHTZEE_BONUS * (card.turns_left - 1)
        return YAHTZEE_BONUS * card.turns_left if card.boxes[YAHTZEE] else 0

    def page(self, card: Card) -> int:
        """Return 1 if a joker would earn the YAHTZEE BONUS on this card, and 0 if not."""
        return 1 if card.boxes.get(YAHTZEE) else 0


STANDARD = Standard()
