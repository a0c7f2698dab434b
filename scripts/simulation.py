"""Plays a computer seat through the real game loop, with nothing shown or saved."""

from yahtz.dice import SeededDice
from yahtz.game import Seat
from yahtz.rules.base import Rules
from yahtz.solver.computer import Computer
from yahtz.store.records.record import Record, new_header
from yahtz.ui.play.loop import Loop


def simulated_game(rules: Rules, level: str, number: int) -> Record:
    dice = SeededDice("simulation", number)
    record = Record(
        new_header(rules, [Seat(level.title(), level)], dice, practice=True, scores=None)
    )
    Loop(record, listeners=[]).play_out([Computer().choose], record.forced_move)
    return record
