"""What every rule set has in common: a card, a score, and the hooks that link them."""

from collections.abc import Mapping
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.rules.boxes import UPPER, Box

TURNS = 13
BONUS_AT = 63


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
    turns_left: int = TURNS
    turns_taken: int = 0
    bonus: int = 0
    yahtzee_bonus: int = 0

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
        )


class Rules:
    name: str
    lower: tuple[Box, ...]
    bonus: int
    # Whether the game, not the player, picks the box.
    automatic = False

    @property
    def boxes(self) -> tuple[Box, ...]:
        return UPPER + self.lower

    def points(self, box: Box, dice: Dice) -> int:
        """What the dice are worth in a box, whatever the card holds."""
        raise NotImplementedError

    def open_boxes(self, card: Card) -> list[Box]:
        return [box for box in self.boxes if box not in card.boxes]

    def dictates(self, card: Card, dice: Dice) -> bool:
        """False where the choices are simply the open boxes, each at its `points`."""
        return self.automatic

    def choices(self, card: Card, dice: Dice) -> list[Score]:
        """Every legal way to end the turn with these dice."""
        return [self.score(card, box, self.points(box, dice)) for box in self.open_boxes(card)]

    def score(self, card: Card, box: Box, points: int) -> Score:
        """Points for a box, with the BONUS if they are the ones that earn it."""
        earns_bonus = box in UPPER and card.upper < BONUS_AT <= card.upper + points
        return Score(box, points, self.bonus if earns_bonus else 0)
