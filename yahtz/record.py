"""A game's record: how it began and every move since, with take-backs and corrections."""

import datetime
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from yahtz.dice import Dice, DiceRanOut, DiceSource, RollId
from yahtz.game import (
    ROLLS_PER_TURN,
    Action,
    ComeBack,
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

VERSION = 5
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
    # Whether it began with the tutor, and with hints. They stay when it is resumed.
    tutor: bool = False
    hints: bool = False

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
    # All that came before its score: throws, rerolls, who left or came back, and any box that was
    # taken back.
    moves: tuple[Action, ...]
    # The position just before the last throw.
    before_last_throw: Game
    # Empty for a turn that was given by its points alone.
    dice: Dice
    # None for a turn that is still being played.
    score: Score | None
    by_computer: bool = False

    @property
    def box(self) -> Box | None:
        return self.score.box if self.score else None

    def changed_to(self, dice: Dice, box: Box | None, points: int = 0) -> "Turn":
        """Return the turn with other final dice and another box. Without dice, `points` count."""
        return self._replace(moves=_ending_with(self, dice), dice=dice, score=Score(box, points))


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
        # `log` holds all that happened, and `steps` only what a take-back could still remove.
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
            step = self._take_back()
        elif not isinstance(action, Move):
            step = Step(self.game, action, self._hand_over_seat(action))
            # At a table this is the host's doing, and no choice that a player may take back.
            if not self.header.shared:
                self.steps.append(step)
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
        """Return the latest thing that a person chose, which is what a take-back undoes."""
        return next(filter(self._is_choice, reversed(self.steps)), None)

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
        """True if the present real dice were scored, and that score was then taken back."""
        since = takewhile(lambda step: not isinstance(step.move, Move), reversed(self.steps))
        return any(step.undone for step in since)

    def actions_to_restart_turn(self) -> tuple[Action, ...]:
        """Return take-backs to the start of the turn, and then any ComeBack that they undo."""
        since_first_throw = takewhile(lambda step: step.before.dice, reversed(self.steps))
        choices = [step.move for step in since_first_throw if self._is_choice(step)]
        comebacks = tuple(move for move in reversed(choices) if isinstance(move, ComeBack))
        # One more takes back the first throw.
        return (SideAction.TAKE_BACK,) * (len(choices) + 1) + comebacks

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
        for seat in new.seats_away:
            if seat not in self.seats_away and not new.game.over:
                # The return was made in an unfinished turn that has lost its place.
                new.add(ComeBack(seat))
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

    def _is_choice(self, step: Step) -> bool:
        return self.needs_choice(step.before) and not (step.before.computer or step.undone)

    def _take_back(self) -> Step:
        """Drop the last choice and all that followed it, and return the step that leads back."""
        if self.game.over or not (choice := self.last_choice()):
            raise IllegalMove("there is no move to take back")
        undone = [self.steps.pop()]
        while undone[0] is not choice:
            undone.insert(0, self.steps.pop())
        self.seats_that_took_back.add(choice.chooser)
        earlier = choice.before
        if self.header.shared:
            # A stand-in who has come or gone since then stays so.
            earlier = earlier._replace(seats=self.game.seats)
        step = Step(self.game, SideAction.TAKE_BACK, earlier, undone=tuple(undone))
        if self.header.dice.typed and isinstance(choice.move, Fill) and not self.has_reopened_turn:
            # Leave a step that changes nothing, for `has_reopened_turn` to find.
            self.steps.append(step._replace(before=earlier))
        return step

    def _hand_over_seat(self, action: SideAction | ComeBack) -> Game:
        """Return the game with a person's seat given to a computer, or given back."""
        game, to_computer = self.game, action is SideAction.STAND_IN
        if isinstance(action, ComeBack):
            seat, is_allowed = action.seat, action.seat in self.seats_away
        else:
            # A table's host, and someone who plays alone, can only halt.
            must_stay = not game.seat and (self.header.shared or len(game.seats) == 1)
            seat, is_allowed = game.seat, game.seat in self.header.people and not must_stay
        if game.over or not is_allowed or to_computer == bool(game.seats[seat].computer):
            raise IllegalMove("this seat cannot be handed over")
        new = Seat(game.seats[seat].name, STAND_IN_LEVEL if to_computer else None, True)
        return game._replace(seats=(*game.seats[:seat], new, *game.seats[seat + 1 :]))

    def _remember_faces(self, roll: Roll) -> None:
        """Store the faces of a throw. Raise IllegalMove if they differ from an earlier throw's."""
        ids = _ids_of_dice_to_roll(self.game)
        faces = {die_id: roll.dice[position - 1] for position, die_id in ids.items()}
        if any(self.faces.get(die_id, face) != face for die_id, face in faces.items()):
            raise IllegalMove("these are not the dice that this game threw")
        self.faces.update(faces)

    def results(self) -> list[Result]:
        five_alike = [step.before.seat for step in self.steps if step.scores_five_alike]
        seats = self.game.seats
        return [
            Result(card.total, five_alike.count(seat), card.bonus > 0, seats[seat].had_stand_in)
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
    for before, move, after, score, undone in record.steps:
        key = (before.seat, before.card.turns_taken + 1)
        turn = turns.get(key) or Turn(*key, (), before, (), None)
        if isinstance(move, Roll):
            turn = turn._replace(before_last_throw=before, dice=after.dice)
        moves = turn.moves if score else (*turn.moves, undone[0].move if undone else move)
        turns[key] = turn._replace(moves=moves, score=score, by_computer=bool(before.computer))
    return list(turns.values())


def _ending_with(turn: Turn, dice: Dice) -> tuple[Action, ...]:
    """Return the turn's moves with a new last throw, or with just one if its kept dice are gone."""
    moves = list(turn.moves)
    throws = [index for index, move in enumerate(moves) if isinstance(move, Roll)]
    if dice and throws and (faces := faces_thrown(turn.before_last_throw, dice)):
        moves[throws[-1]] = roll_with_faces(turn.before_last_throw, faces)
        return tuple(moves)
    returns = tuple(move for move in moves if not isinstance(move, Move))
    return (*returns, Roll(dice)) if dice else returns


def _play_turn(record: Record, turn: Turn, took_hint: bool) -> None:
    """Add a turn to a record. Raise IllegalTurn if the rules refuse its box."""
    is_first_hint = took_hint and turn.seat not in record.seats_that_took_hints
    for move in (*turn.moves[:1], *[SideAction.HINT] * is_first_hint, *turn.moves[1:]):
        if not isinstance(move, Fill):
            record.add(move)
            continue
        # This box was taken back, so it does not matter if it can no longer be chosen.
        with suppress(IllegalMove):
            if not advance(record.game, fill := _fill(record.game, move.box)).after.over:
                record.add(fill)
                record.add(SideAction.TAKE_BACK)
    if turn.score:
        box, points = turn.score.box, turn.score.points
        try:
            record.add(
                FillWithPoints(box, points) if box and not turn.dice else _fill(record.game, box)
            )
        except IllegalMove:
            raise IllegalTurn(turn, is_played=True) from None


def _fill(game: Game, box: Box | None) -> Fill:
    """Return the move that fills this box or, where the game picks the box, the one it picks."""
    return Fill(game.choices()[0].box if game.rules.automatic else box)
