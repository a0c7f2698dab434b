"""What every rule set has in common: a card, a score, and the hooks that link them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.language import N_, _
from yahtz.rules.boxes import UPPER, Box, BoxRule

MOST_SEATS = 6


class Score(NamedTuple):
    """What ending a turn does to a card. With no box, the turn is simply spent."""

    box: Box | None
    points: int
    bonus: int = 0
    extra_turn: bool = False
    yahtzee_bonus: int = 0

    @property
    def gain(self) -> int:
        return self.points + self.bonus + self.yahtzee_bonus


class Card(NamedTuple):
    """One player's filled boxes."""

    boxes: Mapping[Box, int]
    turns_left: int
    turns_taken: int = 0
    bonus: int = 0
    yahtzee_bonus: int = 0
    # Whether another seat has had the game's first Yahtzee, where that matters.
    yahtzee_taken: bool = False

    @property
    def upper(self) -> int:
        return sum(filter(None, map(self.boxes.get, UPPER)))

    @property
    def total(self) -> int:
        return sum(self.boxes.values()) + self.bonus + self.yahtzee_bonus

    def after(self, score: Score) -> "Card":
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


# A row of the card that is no box: its label, and its figure or None while it has none.
SumRow = tuple[str, Callable[[Card], int | None]]
BONUS_ROW: SumRow = (N_("BONUS"), lambda card: card.bonus or None)
TOTAL_ROW: SumRow = (N_("TOTAL"), lambda card: card.total)


class Rules:
    """All that sets one game apart. A rule set states what differs from these defaults."""

    name: str
    subtitle: str
    score_file: str
    # ONES to SIXES, then the lower boxes, in the card's order.
    box_rules: Sequence[BoxRule]
    bonus: int
    bonus_at = 63
    # The rows under SUB TOTAL, and those under the lower boxes.
    upper_sums: Sequence[SumRow] = (BONUS_ROW,)
    lower_sums: Sequence[SumRow] = (TOTAL_ROW,)
    most_seats = MOST_SEATS
    # Whether the game, not the player, picks the box.
    automatic = False
    # Whether play moves a level and a percentage, which carry from game to game.
    has_levels = False
    # How many values `page` can take.
    pages = 1

    def __init__(self) -> None:
        self.rule_of = {rule.name: rule for rule in self.box_rules}
        self.boxes = tuple(self.rule_of)
        self.lower = self.boxes[len(UPPER) :]

    @property
    def turns(self) -> int:
        return len(self.boxes)

    def blank_card(self) -> Card:
        return Card({}, self.turns)

    def label(self, box: Box) -> str:
        return _(self.rule_of[box].label)

    def key(self, box: Box) -> str:
        return self.rule_of[box].key

    def points(self, box: Box, dice: Dice) -> int:
        """What the dice are worth in a box, whatever the card holds."""
        return self.rule_of[box].points(dice)

    def open_boxes(self, card: Card) -> list[Box]:
        return [box for box in self.boxes if box not in card.boxes]

    def restricts_choice(self, card: Card, dice: Dice) -> bool:
        """False where the choices are simply the open boxes, each at its `points`."""
        return self.automatic

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        """Every legal way to end the turn with these dice."""
        return [self.score(card, box, self.points(box, dice)) for box in self.open_boxes(card)]

    def score(self, card: Card, box: Box, points: int) -> Score:
        """Points for a box, with the BONUS if they are the ones that earn it."""
        earns_bonus = box in UPPER and 0 < self.bonus_at - card.upper <= points
        return Score(box, points, self.bonus if earns_bonus else 0)

    def after_rival(self, card: Card, score: Score) -> Card:
        """What another seat's score does to this card."""
        return card

    def as_first_released(self) -> "Rules":
        """The rules by which a record of version 1 was played."""
        return self

    def reason(self, card: Card, dice: Dice, score: Score) -> str:
        """Why the game chose this score, if it did and the choice could surprise."""
        return ""

    def possible_turns(self, filled: Sequence[Box]) -> Sequence[int]:
        """The numbers of turns that can be left with these boxes filled."""
        return [self.turns - len(filled)]

    def played_alone(self, card: Card) -> Card:
        """A card with the same prospects that owes nothing to other seats."""
        return card

    def most_in_extras(self, card: Card) -> float:
        """The most that can still come from anything but the open boxes and the BONUS."""
        return 0

    def page(self, card: Card) -> int:
        """Tells apart cards with the same boxes filled and subtotal, but other prospects."""
        return 0
