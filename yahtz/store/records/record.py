"""A game's record: how it began and every move since. It is the save and the replay."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import DiceRanOut, DiceSource, Throw
from yahtz.files.places import absolute
from yahtz.game import (
    ROLLS_PER_TURN,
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
# One throw of one die is known by its seat, turn, roll and position.
DieId = tuple[int, int, int, int]


class Header(NamedTuple):
    """The first line of a record: the rules, the seats and the source of the dice."""

    # Copies of a record share the id, so that they count as one game.
    id: str
    started: datetime.datetime
    rules: Rules
    seats: tuple[Seat, ...]
    dice: DiceSource
    practice: bool
    scores: str | None
    # In reveal, the level and percentage at which the game began.
    level: int = 1
    percent: int = 0
    version: int = VERSION
    # Whether it is played at a table of several logins, each of which has this same record.
    shared: bool = False


class Result(NamedTuple):
    """One seat's final score, its turns that ended with five alike, and if it had the BONUS."""

    score: int
    yahtzees: int
    bonus: bool


class Record:
    """A game in memory: its header, everything done so far, and the position reached."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.game = new_game(header.rules, header.seats)
        # `log` holds all that happened, and `steps` only the moves that were not taken back.
        self.log: list[Step] = []
        self.steps: list[Step] = []
        # Every die thrown. After a take-back it shows the same face again, so that nobody can
        # try for a better one.
        self.faces: dict[DieId, int] = {}
        self.seats_that_took_back: set[int] = set()
        self.seats_that_took_hints: set[int] = set()
        # True once the game is over and the top scores know of it.
        self.ended = False

    def add(self, action: Action) -> Step:
        """Apply an action, and return its step. If it is not allowed, raise IllegalMove."""
        if action is SideAction.HINT:
            self.seats_that_took_hints.add(self.game.seat)
            step = Step(self.game, action, self.game)
        elif action is SideAction.TAKE_BACK:
            step = Step(self.game, action, self._take_back())
        else:
            step = advance(self.game, action)
            if isinstance(action, Roll) and not self.needs_choice(self.game):
                self._remember_faces(action)
            self.steps.append(step)
        self.log.append(step)
        self.game = step.after
        return step

    def allows_at_table(self, action: Action, hints: bool) -> bool:
        """Return whether another login may do this next. There are no take-backs."""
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
        """Return whether the seat in play must supply the next move: a choice, or real dice."""
        if game.to_roll:
            return self.header.dice.typed and not game.computer
        return game.has_choice

    def forced_move(self, game: Game) -> Move:
        """Return the move that nobody chooses: a throw, or the box that `classic` picks."""
        if not game.to_roll:
            return Fill(game.choices()[0].box)
        ids = _ids_of_dice_to_roll(game)
        new = tuple([position for position, die_id in ids.items() if die_id not in self.faces])
        throw = Throw(*_roll_id(game), new, thrown_before=len(self.faces))
        drawn = dict(zip(new, self.header.dice.faces(throw), strict=True))
        faces = [drawn.get(position) or self.faces[die_id] for position, die_id in ids.items()]
        return roll_with_faces(game, faces)

    def last_choice(self) -> Step | None:
        """Return the latest move that a person chose, which is what a take-back undoes."""
        by_people = (step for step in reversed(self.steps) if not step.before.computer)
        return next((step for step in by_people if self.needs_choice(step.before)), None)

    @property
    def out_of_dice(self) -> bool:
        """True if the game is stuck because the faces given with --dice have run out."""
        try:
            if self.game.to_roll and not self.game.over:
                self.forced_move(self.game)
        except DiceRanOut:
            return True
        return False

    def _take_back(self) -> Game:
        """Drop the last choice and all that followed it, and return the position before it."""
        if self.game.over or not (choice := self.last_choice()):
            raise IllegalMove("there is no move to take back")
        while self.steps.pop() is not choice:
            pass
        self.seats_that_took_back.add(choice.before.seat)
        return choice.before

    def _remember_faces(self, roll: Roll) -> None:
        """Store the faces of a throw. Raise IllegalMove if they differ from an earlier throw's."""
        ids = _ids_of_dice_to_roll(self.game)
        faces = {die_id: roll.dice[position - 1] for position, die_id in ids.items()}
        if any(self.faces.get(die_id, face) != face for die_id, face in faces.items()):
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
    """Return the header of a game that starts now, with a new id."""
    now = datetime.datetime.now().astimezone().replace(microsecond=0)
    path = scores and absolute(scores)
    return Header(os.urandom(8).hex(), now, rules, tuple(seats), dice, practice, path)


def _roll_id(game: Game) -> tuple[int, int, int]:
    """Return the seat, turn and roll of the coming throw, each counted from 0."""
    return game.seat, game.card.turns_taken, ROLLS_PER_TURN - game.rolls_left


def _ids_of_dice_to_roll(game: Game) -> dict[int, DieId]:
    """Return the id of each die in the coming throw, by its position."""
    roll = _roll_id(game)
    return {position: (*roll, position) for position in game.to_roll}
