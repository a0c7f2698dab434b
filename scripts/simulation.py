"""Plays computer seats through the real game loop, with nothing shown or saved."""

from collections.abc import Sequence

from yahtz.dice import SeededDice
from yahtz.game import Game, Seat
from yahtz.play.loop import Choice, Outcome, Source, View, run_game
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
    play_out(record, sources)
    return record


def play_out(record: Record, sources: Sequence[Source]) -> None:
    """Play a record on, with a source for each seat, until it ends or a source halts."""

    def next_choice(game: Game) -> Choice:
        if game.over:
            return Outcome.FINISHED
        return sources[game.seat](game) if record.needs_choice(game) else record.forced_move(game)

    run_game(record, next_choice, View(), save=lambda: None)
