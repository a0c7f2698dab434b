"""The one game loop. It is handed its sources of moves and its view, and builds neither."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from yahtz.game import Action, Game, Step
from yahtz.record import Record

# A function that returns the next action in a position.
Source = Callable[[Game], Action]


class Sources(NamedTuple):
    """Where a game's moves come from."""

    # One for each seat: a person, a computer, a bot or another login.
    seats: Sequence[Source]
    # For the moves that nobody chooses, such as a throw of the dice.
    forced: Source


class View:
    """Shows a game as it is played. This base class shows nothing."""

    def show_start(self, record: Record) -> None:
        """Show a game that begins now, or that goes on from where its record stands."""

    def show_step(self, step: Step) -> None:
        """Show an action that has just been made."""

    def show_result(self, game: Game) -> None:
        """Show the final cards and the winner."""


class Halted(Exception):
    """A player left the game unfinished, on purpose."""


class Corrected(Exception):
    """An earlier turn was corrected, so play must start again from the game's new record."""


def run_game(
    record: Record, sources: Sources, view: View, save: Callable[[], object] = lambda: None
) -> None:
    """Play a game to its end, calling `save` after each action and before it is shown."""
    view.show_start(record)
    while not (game := record.game).over:
        source = sources.seats[game.seat] if record.needs_choice(game) else sources.forced
        step = record.add(source(game))
        save()
        view.show_step(step)
    view.show_result(record.game)


def local_sources(record: Record, people: Source) -> Sources:
    """Return the sources for a game at one keyboard: `people`, any computers, and the dice."""
    choosers = [computer_source() if seat.computer else people for seat in record.header.seats]
    return Sources(choosers, record.forced_move)


def computer_source() -> Source:
    """Return a source of moves for computer seats. The solver is loaded at its first move."""

    @cache
    def load() -> Source:
        from yahtz.solver.computer import Computer

        return Computer().choose

    return lambda game: load()(game)
