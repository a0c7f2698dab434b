"""A game's record: how it began and every move since, with take-backs and corrections."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice, DiceRanOut, DiceSource, RollId
from yahtz.game import (
    ROLLS_PER_TURN,
    Action,
    Fill,
    FillWithPoints,
    Game,
    IllegalMove,
    Move,
    Reroll,
    Roll,
    Seat,
    SideAction,
    Step,
    advance,
    faces_thrown,
    new_game,
    roll_with_faces,
)
from yahtz.names import distinct_name
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import Box

VERSION = 4
STAND_IN_LEVEL = "good"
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
    # Whether it is played at a table of several logins, each of which has this same record.
    shared: bool = False
    # Whether it began with the tutor, who then stays when it is resumed.
    tutor: bool = False

    @property
    def people(self) -> list[int]:
        """The seats that are not a computer's."""
        return [number for number, seat in enumerate(self.seats) if not seat.computer]

    @property
    def allows_corrections(self) -> bool:
        """True for real dice at one keyboard, where any finished turn may be corrected."""
        return self.dice.typed and not self.shared

    @property
    def allows_stepping_away(self) -> bool:
        """True at one keyboard, unless the game is played by the single keys of a DOS game."""
        has_single_keys = (self.rules.automatic or self.rules.has_levels) and not self.dice.typed
        return not (self.shared or has_single_keys)


class Result(NamedTuple):
    """One seat's final score, its turns that ended with five alike, and if it had the BONUS."""

    score: int
    yahtzees: int
    bonus: bool
    # Whether a computer played any of this person's turns.
    stand_in: bool = False


class Turn(NamedTuple):
    """One turn of one seat. `number` counts that seat's turns from 1."""

    seat: int
    number: int
    # The throws and rerolls, without the move that fills the box.
    moves: tuple[Move, ...]
    # The position just before the last throw.
    before_last_throw: Game
    # Empty for a turn that was given by its points alone.
    dice: Dice
    # None for a turn that is still being played.
    score: Score | None
    # The indexes of the moves that a computer made. The one that fills the box is the last.
    by_computer: tuple[int, ...] = ()

    @property
    def box(self) -> Box | None:
        return self.score.box if self.score else None

    def changed_to(self, dice: Dice, box: Box | None, points: int = 0) -> "Turn":
        """Return the turn with other final dice and another box. Without dice, `points` count."""
        moves = _moves_ending_with(self, dice) if dice else ()
        return self._replace(moves=moves, dice=dice, score=Score(box, points))


class Correction(NamedTuple):
    """Finished turns as they should have been: one, or two whose boxes are swapped."""

    turns: tuple[Turn, ...]


class IllegalTurn(Exception):
    """A correction would make this turn illegal.

    Either the rules refuse its box or, unless `is_played`, the game would end without it.
    """

    def __init__(self, turn: Turn, is_played: bool) -> None:
        self.turn = turn
        self.is_played = is_played


class Record:
    """A game in memory: its header, everything done so far, and the position reached."""

    def __init__(self, header: Header) -> None:
        self.header = header
        # How many times the log has been rewritten. Between corrections it only grows.
        self.corrections = 0
        self.game = new_game(header.rules, header.seats)
        # `log` holds all that happened, and `steps` only the moves that were not taken back.
        self.log: list[Step] = []
        self.steps: list[Step] = []
        # Every die thrown. After a take-back it shows the same face again, so that nobody can
        # try for a better one.
        self.faces: dict[DieId, int] = {}
        self.seats_that_took_back: set[int] = set()
        self.seats_that_took_hints: set[int] = set()
        self.seats_with_stand_ins: set[int] = set()
        # True once the game is over and the top scores know of it.
        self.ended = False

    def add(self, action: Action) -> Step:
        """Apply an action, and return its step. If it is not allowed, raise IllegalMove."""
        if action is SideAction.HINT:
            self.seats_that_took_hints.add(self.game.seat)
            step = Step(self.game, action, self.game)
        elif action is SideAction.TAKE_BACK:
            step = self._take_back()
        elif isinstance(action, SideAction):
            step = Step(self.game, action, self._hand_over_seat(action is SideAction.STAND_IN))
        else:
            if isinstance(action, FillWithPoints) and not self.needs_choice(self.game):
                raise IllegalMove("only a person with real dice can give points in place of faces")
            step = advance(self.game, action)
            if isinstance(action, Roll) and not self.needs_choice(self.game):
                self._remember_faces(action)
            self.steps.append(step)
        self.log.append(step)
        self.game = step.after
        return step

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
        new_faces = self.header.dice.faces(new, _roll_id(game), len(self.faces))
        drawn = dict(zip(new, new_faces, strict=True))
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

    @property
    def seats_away(self) -> list[int]:
        """The people at this keyboard for whom a computer is playing."""
        people = [] if self.header.shared else self.header.people
        return [seat for seat in people if self.game.seats[seat].computer]

    def has_no_rerolls(self, seat: int) -> bool:
        """Return whether a person typed only each turn's final real dice, as on a score sheet."""
        if not self.header.dice.typed or self.header.seats[seat].computer:
            return False
        rerolled = (step.before for step in self.steps if isinstance(step.move, Reroll))
        return not any(game.seat == seat and not game.computer for game in rerolled)

    @property
    def has_reopened_turn(self) -> bool:
        """True if the box of the turn in play has just been taken back."""
        last = next((step for step in reversed(self.log) if step.move is not SideAction.HINT), None)
        return bool(last and last.undone and isinstance(last.undone[0].move, Fill))

    def finished_turns(self) -> list[Turn]:
        return [turn for turn in _turns_of(self) if turn.score]

    def corrected_copy(self, correction: Correction) -> "Record":
        """Return the record as it would be if that turn had been typed correctly.

        Every other turn is played again, so that bonuses, jokers and the boxes that `classic` picks
        all follow. Raise IllegalTurn for the first turn that the rules then refuse.
        """
        right = {(turn.seat, turn.number): turn for turn in correction.turns}
        waiting = [right.get((turn.seat, turn.number), turn) for turn in _turns_of(self)]
        new = Record(self.header)
        # An extra turn that is gained or lost changes whose turn comes next.
        while not new.game.over and (
            turn := next((one for one in waiting if one.seat == new.game.seat), None)
        ):
            waiting.remove(turn)
            _play_turn(new, turn, took_hint=turn.seat in self.seats_that_took_hints)
        if left_over := next((turn for turn in waiting if turn.score), None):
            raise IllegalTurn(left_over, is_played=False)
        if not new.game.over:
            _seat_in_play_goes_to(new, computer=bool(self.game.seats[new.game.seat].computer))
        return new

    def correct(self, correction: Correction) -> list[tuple[Turn, Turn]]:
        """Make a correction, and return each turn that it changed, as it was and as it is."""
        corrected = self.corrected_copy(correction)
        corrected.corrections = self.corrections + 1
        corrected.ended = self.ended and corrected.game.over
        earlier = {(turn.seat, turn.number): turn for turn in self.finished_turns()}
        # Others hold this very object, so it takes on all of the new one in a single step.
        vars(self).update(vars(corrected))
        pairs = ((earlier[turn.seat, turn.number], turn) for turn in self.finished_turns())
        return [(old, new) for old, new in pairs if (old.dice, old.score) != (new.dice, new.score)]

    def _take_back(self) -> Step:
        """Drop the last choice and all that followed it, and return the step that leads back."""
        if self.game.over or not (choice := self.last_choice()):
            raise IllegalMove("there is no move to take back")
        undone = [self.steps.pop()]
        while undone[0] is not choice:
            undone.insert(0, self.steps.pop())
        self.seats_that_took_back.add(choice.before.seat)
        earlier = choice.before
        if self.header.shared:
            # A stand-in who has come or gone since then stays so.
            earlier = earlier._replace(seats=self.game.seats)
        return Step(self.game, SideAction.TAKE_BACK, earlier, undone=tuple(undone))

    def _hand_over_seat(self, to_computer: bool) -> Game:
        """Return the game with a person's seat in play given to a computer, or given back."""
        game, own = self.game, self.header.seats[self.game.seat]
        # A table's host, and someone who plays alone, can only halt.
        must_stay = not game.seat and (self.header.shared or len(game.seats) == 1)
        if game.over or own.computer or must_stay or to_computer == bool(game.computer):
            raise IllegalMove("this seat cannot be handed over")
        self.seats_with_stand_ins.add(game.seat)
        seats = list(game.seats)
        seats[game.seat] = own._replace(computer=STAND_IN_LEVEL) if to_computer else own
        return game._replace(seats=tuple(seats))

    def _remember_faces(self, roll: Roll) -> None:
        """Store the faces of a throw. Raise IllegalMove if they differ from an earlier throw's."""
        ids = _ids_of_dice_to_roll(self.game)
        faces = {die_id: roll.dice[position - 1] for position, die_id in ids.items()}
        if any(self.faces.get(die_id, face) != face for die_id, face in faces.items()):
            raise IllegalMove("these are not the dice that this game threw")
        self.faces.update(faces)

    def results(self) -> list[Result]:
        five_alike = [step.before.seat for step in self.steps if step.scores_five_alike]
        stand_ins = self.seats_with_stand_ins
        return [
            Result(card.total, five_alike.count(seat), card.bonus > 0, seat in stand_ins)
            for seat, card in enumerate(self.game.cards)
        ]


def make_seats(names: Sequence[str], computers: Sequence[str]) -> list[Seat]:
    """Return a seat for each person, then for each computer, all with different names."""
    seats: list[Seat] = []
    for new in (*map(Seat, names), *(Seat(level.title(), level) for level in computers)):
        seats.append(new._replace(name=distinct_name(new.name, (seat.name for seat in seats))))
    return seats


def new_header(
    rules: Rules, seats: Sequence[Seat], dice: DiceSource, practice: bool, scores: str | None
) -> Header:
    """Return the header of a game that starts now, with a new id."""
    now = datetime.datetime.now().astimezone()
    path = scores and os.path.abspath(scores)
    return Header(os.urandom(8).hex(), now, rules, tuple(seats), dice, practice, path)


def _roll_id(game: Game) -> RollId:
    """Return the seat, turn and roll of the coming throw, each counted from 0."""
    return game.seat, game.card.turns_taken, ROLLS_PER_TURN - game.rolls_left


def _ids_of_dice_to_roll(game: Game) -> dict[int, DieId]:
    """Return the id of each die in the coming throw, by its position."""
    roll = _roll_id(game)
    return {position: (*roll, position) for position in game.to_roll}


def _turns_of(record: Record) -> list[Turn]:
    """Return every turn in the order played, including one that is under way."""
    turns: dict[tuple[int, int], Turn] = {}
    for before, move, after, score, _undone in record.steps:
        assert not isinstance(move, SideAction)
        key = (before.seat, before.card.turns_taken + 1)
        turn = turns.get(key) or Turn(*key, (), before, (), None)
        if before.computer:
            turn = turn._replace(by_computer=(*turn.by_computer, len(turn.moves)))
        if isinstance(move, Roll):
            turn = turn._replace(before_last_throw=before, dice=after.dice)
        turns[key] = turn._replace(moves=turn.moves if score else (*turn.moves, move), score=score)
    return list(turns.values())


def _moves_ending_with(turn: Turn, dice: Dice) -> tuple[Move, ...]:
    """Return the turn's moves with a new last throw, or one throw if its kept dice are gone."""
    if thrown := faces_thrown(turn.before_last_throw, dice):
        return (*turn.moves[:-1], roll_with_faces(turn.before_last_throw, thrown))
    return (Roll(dice),)


def _seat_in_play_goes_to(record: Record, computer: bool) -> None:
    """Give the seat in play to a computer or to its person, unless that one has it already."""
    if computer != bool(record.game.computer):
        record.add(SideAction.STAND_IN if computer else SideAction.RETURN)


def _play_turn(record: Record, turn: Turn, took_hint: bool) -> None:
    for index, move in enumerate(turn.moves):
        _seat_in_play_goes_to(record, computer=index in turn.by_computer)
        record.add(move)
        if took_hint and turn.seat not in record.seats_that_took_hints:
            record.add(SideAction.HINT)
    if turn.score:
        _seat_in_play_goes_to(record, computer=len(turn.moves) in turn.by_computer)
        game, box = record.game, turn.score.box
        try:
            if box and not turn.dice:
                record.add(FillWithPoints(box, turn.score.points))
            else:
                record.add(Fill(game.choices()[0].box if game.rules.automatic else box))
        except IllegalMove:
            raise IllegalTurn(turn, is_played=True) from None
