"""A game's record: how it began and every move since. It is the save and the replay."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import DiceRanOut, DiceSource, Throw
from yahtz.files.places import absolute
from yahtz.game import (
    ROLLS,
    Action,
    Fill,
    Game,
    IllegalMove,
    Move,
    Roll,
    Seat,
    SideAction,
    Step,
    advance,
    new_game,
    roll_with_faces,
)
from yahtz.rules.base import Rules
from yahtz.rules.boxes import most_alike

VERSION = 2
LARGEST_RECORD = 4 << 20
# A die's seat, turn, roll and position.
Place = tuple[int, int, int, int]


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
    version: int = VERSION
    # Whether it is played at a table of several logins, each of which has this same record.
    shared: bool = False


class Result(NamedTuple):
    """How one seat did."""

    score: int
    yahtzees: int
    bonus: bool


class Record:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.game = new_game(header.rules, header.seats)
        # All that happened, and the moves among it that were not taken back.
        self.log: list[Step] = []
        self.steps: list[Step] = []
        # Every die thrown. It shows the same face if its place comes again, so nobody can fish.
        self.faces: dict[Place, int] = {}
        self.seats_that_took_back: set[int] = set()
        self.seats_that_took_hints: set[int] = set()
        # True once the game is over and the top scores know of it.
        self.ended = False

    def add(self, action: Action) -> Step:
        """Raises IllegalMove, and changes nothing, unless the action is allowed."""
        if action is SideAction.HINT:
            self.seats_that_took_hints.add(self.game.seat)
            step = Step(self.game, action, self.game)
        elif action is SideAction.TAKE_BACK:
            step = Step(self.game, action, self._take_back())
        else:
            step = advance(self.game, action)
            if isinstance(action, Roll) and not self.needs_choice(self.game):
                self._remember(action)
            self.steps.append(step)
        self.log.append(step)
        self.game = step.after
        return step

    def allows_at_table(self, action: Action, hints: bool) -> bool:
        """Whether another login may do this next. There are no take-backs."""
        if isinstance(action, SideAction):
            may_ask = hints and self.game.has_choice and not self.game.computer
            return (
                action is SideAction.HINT and may_ask and self.log[-1].move is not SideAction.HINT
            )
        try:
            advance(self.game, action)
        except IllegalMove:
            return False
        return True

    def needs_choice(self, game: Game) -> bool:
        """Whether the next move comes from the seat in play, as typed dice do."""
        if game.to_roll:
            return self.header.dice.typed and not game.computer
        return game.has_choice

    def forced_move(self, game: Game) -> Move:
        """The move that nobody chooses: a throw, or the automatic scorer's box."""
        if not game.to_roll:
            return Fill(game.choices()[0].box)
        places = _places_in_the_air(game)
        new = tuple([position for position, place in places.items() if place not in self.faces])
        throw = Throw(*_roll_place(game), new, thrown_before=len(self.faces))
        drawn = dict(zip(new, self.header.dice.faces(throw), strict=True))
        faces = [drawn.get(position) or self.faces[place] for position, place in places.items()]
        return roll_with_faces(game, faces)

    def last_choice(self) -> Step | None:
        """The move that a take-back would undo, with all that followed it."""
        by_people = (step for step in reversed(self.steps) if not step.before.computer)
        return next((step for step in by_people if self.needs_choice(step.before)), None)

    @property
    def out_of_dice(self) -> bool:
        try:
            if self.game.to_roll and not self.game.over:
                self.forced_move(self.game)
        except DiceRanOut:
            return True
        return False

    def _take_back(self) -> Game:
        if self.game.over or not (choice := self.last_choice()):
            raise IllegalMove("there is no move to take back")
        while self.steps.pop() is not choice:
            pass
        self.seats_that_took_back.add(choice.before.seat)
        return choice.before

    def _remember(self, roll: Roll) -> None:
        places = _places_in_the_air(self.game)
        faces = {place: roll.dice[position - 1] for position, place in places.items()}
        if any(self.faces.get(place, face) != face for place, face in faces.items()):
            raise IllegalMove("these are not the dice that this game threw")
        self.faces.update(faces)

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
    path = scores and absolute(scores)
    return Header(os.urandom(8).hex(), now, rules, tuple(seats), dice, practice, path)


def _roll_place(game: Game) -> tuple[int, int, int]:
    return game.seat, game.card.turns_taken, ROLLS - game.rolls_left


def _places_in_the_air(game: Game) -> dict[int, Place]:
    roll = _roll_place(game)
    return {position: (*roll, position) for position in game.to_roll}
