"""Plays computer seats through the real game loop, with nothing shown or saved."""

from collections.abc import Sequence

from yahtz.dice import SeededDice
from yahtz.game import Seat
from yahtz.play.loop import Source, Sources, View, run_game
from yahtz.record import Record, new_header
from yahtz.rules.base import Rules
from yahtz.solver.computer import Computer


def simulated_game(rules: Rules, level: str, number: int) -> Record:
    """Return the record of a game for one computer of this level."""
    return played_by(rules, [Seat(level.title(), level)], [Computer().choose], number)


def played_by(
    rules: Rules,
    seats: Sequence[Seat],
    sources: Sequence[Source],
    number: int,
) -> Record:
    """Play a game with these sources of moves. Games with the same number have the same dice."""
    dice = SeededDice("simulation", number)
    record = Record(new_header(rules, seats, dice, practice=True, scores=None))
    run_game(record, Sources(sources, record.forced_move), View())
    return record
