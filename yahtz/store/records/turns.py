"""Splits a record into turns, and builds the record in which one of those turns is corrected."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.game import (
    Fill,
    Game,
    IllegalMove,
    Move,
    Roll,
    SideAction,
    faces_thrown,
    roll_with_faces,
)
from yahtz.rules.base import Score
from yahtz.rules.boxes import Box
from yahtz.store.records.record import Record


class Turn(NamedTuple):
    """One turn of one seat. `number` counts that seat's turns from 1."""

    seat: int
    number: int
    # The throws and rerolls, without the move that fills the box.
    moves: tuple[Move, ...]
    # The position just before the last throw.
    before_last_throw: Game
    dice: Dice
    # None for a turn that is still being played.
    score: Score | None


class IllegalTurn(Exception):
    """A correction would make this turn illegal.

    Either the rules refuse its box or, unless `is_played`, the game would end without it.
    """

    def __init__(self, turn: Turn, is_played: bool) -> None:
        self.turn = turn
        self.is_played = is_played


def turns_of(record: Record) -> list[Turn]:
    """Return every turn in the order played, including one that is under way."""
    turns: dict[tuple[int, int], Turn] = {}
    for before, move, after, score, _undone in record.steps:
        assert not isinstance(move, SideAction)
        key = (before.seat, before.card.turns_taken + 1)
        turn = turns.get(key) or Turn(*key, (), before, (), None)
        if isinstance(move, Roll):
            turn = turn._replace(before_last_throw=before, dice=after.dice)
        turns[key] = turn._replace(moves=turn.moves if score else (*turn.moves, move), score=score)
    return list(turns.values())


class Correction(NamedTuple):
    """The dice and the box that a finished turn should have had. In `classic`, `box` is None."""

    wrong: Turn
    dice: Dice
    box: Box | None


def with_corrections(record: Record, corrections: Sequence[Correction]) -> Record:
    """Return a new record in which these corrections are made.

    Every other turn is played again, so that bonuses, jokers and the boxes that `classic` picks
    all follow. Raise IllegalTurn for the first turn that the rules then refuse.
    """
    waiting = turns_of(record)
    for wrong, dice, box in corrections:
        waiting[waiting.index(wrong)] = wrong._replace(
            moves=_moves_ending_with(wrong, dice), dice=dice, score=Score(box, 0)
        )
    new = Record(record.header)
    # An extra turn that is gained or lost changes whose turn comes next.
    while not new.game.over and (
        turn := next((one for one in waiting if one.seat == new.game.seat), None)
    ):
        waiting.remove(turn)
        _play_turn(new, turn, took_hint=turn.seat in record.seats_that_took_hints)
    if left_over := next((turn for turn in waiting if turn.score), None):
        raise IllegalTurn(left_over, is_played=False)
    new.ended = record.ended and new.game.over
    return new


def _moves_ending_with(turn: Turn, dice: Dice) -> tuple[Move, ...]:
    """Return the turn's moves with a new last throw, or one throw if its kept dice are gone."""
    if thrown := faces_thrown(turn.before_last_throw, dice):
        return (*turn.moves[:-1], roll_with_faces(turn.before_last_throw, thrown))
    return (Roll(dice),)


def _play_turn(record: Record, turn: Turn, took_hint: bool) -> None:
    for move in turn.moves:
        record.add(move)
        if took_hint and turn.seat not in record.seats_that_took_hints:
            record.add(SideAction.HINT)
    if turn.score:
        game = record.game
        try:
            record.add(Fill(game.choices()[0].box if game.rules.automatic else turn.score.box))
        except IllegalMove:
            raise IllegalTurn(turn, is_played=True) from None
