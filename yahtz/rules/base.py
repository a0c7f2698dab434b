"""What all rule sets share: the score card, a turn's score, and the `Rules` base class."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, FACES, Dice
from yahtz.language import N_, _
from yahtz.rules.boxes import UPPER, Box, BoxRule

MOST_SEATS = 6


class Score(NamedTuple):
    """What ending a turn adds to a card. If `box` is None, the turn is spent and fills no box."""

    box: Box | None
    points: int
    bonus: int = 0
    extra_turn: bool = False
    yahtzee_bonus: int = 0

    @property
    def gain(self) -> int:
        """The points that this score adds to the total, bonuses included."""
        return self.points + self.bonus + self.yahtzee_bonus


class Card(NamedTuple):
    """One player's score card: the points in each filled box, the bonuses and the turns left."""

    boxes: Mapping[Box, int]
    turns_left: int
    turns_taken: int = 0
    bonus: int = 0
    yahtzee_bonus: int = 0
    # Whether another player has scored a Yahtzee. Only the `classic` rules set this.
    yahtzee_taken: bool = False

    @property
    def upper(self) -> int:
        """The subtotal of ONES to SIXES, without the bonus."""
        return sum(filter(None, map(self.boxes.get, UPPER)))

    @property
    def total(self) -> int:
        return sum(self.boxes.values()) + self.bonus + self.yahtzee_bonus

    def after(self, score: Score) -> "Card":
        """Return the card as it is after a turn that ends with this score."""
        boxes = dict(self.boxes)
        if score.box is not None:
            boxes[score.box] = boxes.get(score.box, 0) + score.points
        return Card(
            boxes,
            self.turns_left - 1 + score.extra_turn,
            self.turns_taken + 1,
            self.bonus + score.bonus,
            self.yahtzee_bonus + score.yahtzee_bonus,
            self.yahtzee_taken,
        )


# A row of the card that shows a sum or a bonus: its label, and a function that returns its
# figure, or None while the row is blank.
SumRow = tuple[str, Callable[[Card], int | None]]
BONUS_ROW: SumRow = (N_("BONUS"), lambda card: card.bonus or None)
TOTAL_ROW: SumRow = (N_("TOTAL"), lambda card: card.total)


class Rules:
    """The base class of rule sets. Each one overrides only what differs from these defaults."""

    name: str
    # Tells an older ruling apart from the present rules of the same name.
    variant: str | None = None
    subtitle: str
    # How dice score, in a few sentences for the `?` key.
    scoring = N_("Each turn fills one box, even if it scores 0.")
    score_file: str
    # ONES to SIXES, then the lower boxes, in the card's order.
    box_rules: Sequence[BoxRule]
    # The upper BONUS, and the upper subtotal that earns it.
    bonus: int
    bonus_at = 63
    # The rows under SUB TOTAL, and those under the lower boxes.
    upper_sums: Sequence[SumRow] = (BONUS_ROW,)
    lower_sums: Sequence[SumRow] = (TOTAL_ROW,)
    most_seats = MOST_SEATS
    # Whether the game, not the player, picks the box.
    automatic = False
    # Whether five alike, once YAHTZEE is filled, may go in another box.
    has_jokers = False
    # Whether play moves a level and a percentage, which carry from game to game.
    has_levels = False
    # How many values `page` can take.
    pages = 1

    def __init__(self) -> None:
        self.rule_of = {rule.name: rule for rule in self.box_rules}
        self.boxes = tuple(self.rule_of)
        self.lower = self.boxes[len(UPPER) :]
        self._dice_by_points: dict[Box, dict[int, Dice]] = {}

    @property
    def turns(self) -> int:
        return len(self.boxes)

    def blank_card(self) -> Card:
        return Card({}, self.turns)

    def label(self, box: Box) -> str:
        """Return the box's label on the card, translated."""
        return _(self.rule_of[box].label)

    def key(self, box: Box) -> str:
        """Return the key that picks the box."""
        return self.rule_of[box].key

    def points(self, box: Box, dice: Dice) -> int:
        """Return what the dice are worth in a box, whatever the card holds."""
        return self.rule_of[box].points(dice)

    def dice_by_points(self, box: Box) -> dict[int, Dice]:
        """Return each number of points that a box can give, with some dice that give it.

        The dice are five alike only if no others give those points.
        """
        if box not in self._dice_by_points:
            rolls = combinations_with_replacement(FACES, len(ALL_POSITIONS))
            five_alike_first = sorted(rolls, key=lambda dice: dice[0] != dice[-1])
            self._dice_by_points[box] = {self.points(box, dice): dice for dice in five_alike_first}
        return self._dice_by_points[box]

    def fixed_points(self, box: Box) -> int | None:
        """Return the points of a box that gives either them or 0, and None for any other box."""
        possible = self.dice_by_points(box)
        return max(possible) if len(possible) == 2 else None

    def open_boxes(self, card: Card) -> list[Box]:
        return [box for box in self.boxes if box not in card.boxes]

    def restricts_choice(self, card: Card, dice: Dice) -> bool:
        """Return whether special rules, such as a joker, decide how these dice may be scored.

        If not, the choices are simply the open boxes, each at its `points`.
        """
        return self.automatic

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        """Return every legal way to end the turn with these dice."""
        return [self.score(card, box, self.points(box, dice)) for box in self.open_boxes(card)]

    def score(self, card: Card, box: Box, points: int) -> Score:
        """Return the score for these points in a box, with the upper BONUS if they earn it."""
        earns_bonus = box in UPPER and 0 < self.bonus_at - card.upper <= points
        return Score(box, points, self.bonus if earns_bonus else 0)

    def after_rival(self, card: Card, score: Score) -> Card:
        """Return this card as it is after another player has made `score`."""
        return card

    def reason(self, card: Card, dice: Dice, score: Score) -> str:
        """Explain why the game chose this score, or return "" if it did not or it is obvious."""
        return ""

    def possible_turns(self, filled: Sequence[Box]) -> Sequence[int]:
        """Return every number of turns that can be left on a card with these boxes filled."""
        return [self.turns - len(filled)]

    def as_solo_card(self, card: Card) -> Card:
        """Return a one-player card that can still score exactly what this card can.

        The solver's grids know nothing of other players, so their effect must show in the boxes.
        """
        return card

    def most_extra_points(self, card: Card) -> float:
        """Return the most points still to be had from anything but open boxes and the BONUS."""
        return 0

    def page(self, card: Card) -> int:
        """Return which section of the solver's grid holds this card, from 0 to `pages` - 1.

        Pages tell apart cards that have the same filled boxes and upper subtotal, but differ in
        what they can still score.
        """
        return 0
