"""The rules of the 1996 game, in which the program picks the box for the player."""

from collections.abc import Sequence

from yahtz.dice import Dice
from yahtz.language import N_, _
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import (
    UPPER,
    YAHTZEE,
    Box,
    BoxRule,
    alike,
    any_dice,
    fixed,
    full_house,
    in_a_row,
    most_alike,
    upper_boxes,
)

FREE_TURN = "free-turn"
LATER_YAHTZEE_POINTS = 100


class Classic(Rules):
    name = "classic"
    subtitle = N_("The dice game of 1996. Press ? for the keys.")
    scoring = N_(
        "The game picks your best open box. ONES to SIXES need three dice of that face, and a "
        "straight needs four or five in a row. Other dice, such as 1 4 5 3 4, go to FREE TURN the "
        "first time, and after that score nothing. 63 in ONES to SIXES earns a BONUS of 35."
    )
    score_file = "TOPSCORE.DAT"
    # No key picks a box here. The letters are for `advise --filled`.
    box_rules = (
        *upper_boxes(at_least=3),
        BoxRule("three-of-a-kind", "T", N_("THREE OF A KIND"), alike(3), sum),
        BoxRule("four-of-a-kind", "K", N_("FOUR OF A KIND"), alike(4), sum),
        BoxRule("full-house", "U", N_("FULL HOUSE"), full_house, fixed(25)),
        BoxRule("small-straight", "M", N_("SMALL STRAIGHT"), in_a_row(4), fixed(35)),
        BoxRule("large-straight", "L", N_("LARGE STRAIGHT"), in_a_row(5), fixed(45)),
        BoxRule(YAHTZEE, "Z", N_("YAHTZEE"), alike(5), fixed(50)),
        BoxRule(FREE_TURN, "X", N_("FREE TURN"), any_dice, sum),
    )
    bonus = 35
    automatic = True
    # One page for each number of wasted turns from 0 to 12, and one for a spare turn.
    pages = 14

    def __init__(self) -> None:
        super().__init__()
        self._competing_rules = [
            rule for rule in reversed(self.box_rules) if rule.name != FREE_TURN
        ]
        self._matches_by_dice: dict[Dice, dict[Box, int]] = {}

    def _matching_boxes(self, dice: Dice) -> dict[Box, int]:
        """Return the points of each box that the dice match, filled or not, except FREE TURN.

        A box comes before those that it beats in a tie. Five alike match only YAHTZEE.
        """
        if dice not in self._matches_by_dice:
            competing = [self.rule_of[YAHTZEE]] if most_alike(dice) == 5 else self._competing_rules
            self._matches_by_dice[dice] = {
                rule.name: rule.value(dice) for rule in competing if rule.pattern(dice)
            }
        return self._matches_by_dice[dice]

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        return [self.pick(card, dice)]

    def pick(self, card: Card, dice: Dice) -> Score:
        """Return the score that the game picks for these dice.

        That is the matching open box that gains most, or else FREE TURN, or else no box. A Yahtzee
        after the game's first always scores, and gives an extra turn.
        """
        matches = self._matching_boxes(dice)
        if YAHTZEE in matches and (YAHTZEE in card.boxes or card.yahtzee_taken):
            return Score(YAHTZEE, LATER_YAHTZEE_POINTS, extra_turn=True)
        scores = [self.score(card, box, n) for box, n in matches.items() if box not in card.boxes]
        if scores:
            return max(scores, key=lambda score: score.gain)
        if FREE_TURN not in card.boxes:
            return Score(FREE_TURN, self.points(FREE_TURN, dice))
        return Score(None, 0)

    def after_rival(self, card: Card, score: Score) -> Card:
        """Note a rival's Yahtzee: only the game's first is worth 50, whoever rolls the others."""
        return card._replace(yahtzee_taken=True) if score.box == YAHTZEE else card

    def reason(self, card: Card, dice: Dice, score: Score) -> str:
        matches = self._matching_boxes(dice)
        if not matches:
            if score.box == FREE_TURN:
                return _("These dice fit no other box.")
            return _("These dice fit no box, and FREE TURN is used.")
        best = max(matches, key=matches.__getitem__)
        if score.box == best:
            upper = next((box for box in matches if box in UPPER and box not in card.boxes), None)
            if upper is None:
                return ""
            beats = _("That beats {points} in {box}.")
            return beats.format(points=matches[upper], box=self.label(upper))
        if score.bonus and best not in card.boxes:
            beats = _("With the BONUS, that beats {points} in {box}.")
            return beats.format(points=matches[best], box=self.label(best))
        if score.box in matches or len(matches) == 1:
            return _("{box} is already filled.").format(box=self.label(best))
        return _("Every box that these dice fit is filled.")

    def possible_turns(self, filled: Sequence[Box]) -> Sequence[int]:
        """Return every number of turns that can be left on a card with these boxes filled.

        There are several, because a turn with no score fills no box, and a later Yahtzee fills one
        without using up a turn.
        """
        most = self.turns - len(filled) + (YAHTZEE in filled)
        return range(1, most + 1)

    def as_solo_card(self, card: Card) -> Card:
        return card._replace(boxes={YAHTZEE: 0, **card.boxes}) if card.yahtzee_taken else card

    def most_extra_points(self, card: Card) -> float:
        return float("inf")

    def page(self, card: Card) -> int:
        """Return how many turns filled no box, or the last page if the card has a spare turn."""
        wasted = self.turns - len(card.boxes) - card.turns_left
        return wasted if wasted >= 0 else self.pages - 1


class ClassicPerPlayer(Classic):
    """An older ruling, by which each player's own first Yahtzee is worth 50."""

    variant = "own-first-yahtzee"

    def after_rival(self, card: Card, score: Score) -> Card:
        return card


CLASSIC, CLASSIC_PER_PLAYER = Classic(), ClassicPerPlayer()
