"""Plays computer seats through the real game loop, with nothing shown or saved."""

from collections.abc import Sequence

from yahtz.dice import SeededDice
from yahtz.game import Seat
from yahtz.rules.base import Rules
from yahtz.solver.computer import Computer
from yahtz.store.records.record import Record, new_header
from yahtz.ui.play.loop import Listener, Loop, Source


def simulated_game(rules: Rules, level: str, number: int) -> Record:
    return played_by(rules, [Seat(level.title(), level)], [Computer().choose], number)


def played_by(
    rules: Rules,
    seats: Sequence[Seat],
    sources: Sequence[Source],
    number: int,
    listeners: Sequence[Listener] = (),
) -> Record:
    """Games with the same number have the same dice."""
    dice = SeededDice("simulation", number)
    record = Record(new_header(rules, seats, dice, practice=True, scores=None))
    Loop(record, listeners).play_out(sources, record.forced_move)
    return record
