"""A game's record: how it began and every move since. It is the save and the replay."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import DiceSource
from yahtz.game import Game, Seat, Step, new_game
from yahtz.rules.base import Rules
from yahtz.rules.boxes import most_alike


class Header(NamedTuple):
    # Copies of a record share the id, so that they count as one game.
    id: str
    started: datetime.datetime
    rules: Rules
    seats: tuple[Seat, ...]
    dice: DiceSource
    practice: bool
    scores: str | None
    # For `reveal`: where the player stood when the game began.
    level: int = 1
    percent: int = 0


class Result(NamedTuple):
    """How one seat did."""

    score: int
    yahtzees: int
    bonus: bool


class Record:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.steps: list[Step] = []
        # True once the game is over and the top scores know of it.
        self.ended = False
        self.hinted = False

    @property
    def game(self) -> Game:
        return (
            self.steps[-1].after if self.steps else new_game(self.header.rules, self.header.seats)
        )

    def results(self) -> list[Result]:
        turn_ends = [step.before for step in self.steps if step.score is not None]
        five_alike = [game.seat for game in turn_ends if most_alike(game.dice) == 5]
        return [
            Result(card.total, five_alike.count(seat), card.bonus > 0)
            for seat, card in enumerate(self.game.cards)
        ]


def new_header(
    rules: Rules, seats: Sequence[Seat], dice: DiceSource, practice: bool, scores: str | None
) -> Header:
    now = datetime.datetime.now().astimezone().replace(microsecond=0)
    table = scores and os.path.abspath(scores)
    return Header(os.urandom(8).hex(), now, rules, tuple(seats), dice, practice, table)
