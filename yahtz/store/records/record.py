"""A game's record: how it began and every move since. It is the save and the replay."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import DiceSource
from yahtz.game import Move, Seat, Step, advance, forced_move, new_game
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
    # With levels: where the player stood when the game began.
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
        self.game = new_game(header.rules, header.seats)
        self.steps: list[Step] = []
        # True once the game is over and the top scores know of it.
        self.ended = False
        self.hinted = False

    def add(self, move: Move) -> Step:
        """Raises IllegalMove, and changes nothing, unless the rules allow the move."""
        step = advance(self.game, move)
        self.steps.append(step)
        self.game = step.after
        return step

    def forced_move(self) -> Move:
        return forced_move(self.game, self.header.dice)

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
    path = scores and os.path.abspath(scores)
    return Header(os.urandom(8).hex(), now, rules, tuple(seats), dice, practice, path)
