"""The one game loop. It is handed its source of moves and its view, and builds neither."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from yahtz.game import Action, Game, Move, Step
from yahtz.record import Correction, Record, Turn
from yahtz.signals import act_on_signals


class Outcome(Enum):
    """How the playing of a game came to an end."""

    FINISHED = auto()
    # A player left it unfinished, on purpose.
    HALTED = auto()
    # At a table, the position that was on the screen has been overtaken.
    INTERRUPTED = auto()


class WholeTurn(NamedTuple):
    """What one typed line does with real dice: any take-backs of the turn, and then its moves."""

    actions: tuple[Action, ...]


Choice = Action | WholeTurn | Correction | Outcome
# A function that returns what happens next in a position. Once the game is over, that is an outcome
# or a correction.
Source = Callable[[Game], Choice]


class View:
    """Shows a game as it is played. This base class shows nothing."""

    def show_start(self, record: Record) -> None:
        """Show a game that begins now, or that goes on from where its record stands."""

    def show_step(self, step: Step) -> None:
        """Show an action that has just been made."""

    def show_whole_turn(self, steps: list[Step]) -> None:
        """Show what one typed line has done."""

    def show_correction(self, record: Record, changed: list[tuple[Turn, Turn]]) -> None:
        """Show the turns that a correction changed, and where the record now stands."""

    def show_result(self, game: Game) -> None:
        """Show the final cards and the winner."""


def run_game(record: Record, source: Source, view: View, save: Callable[[], object]) -> Outcome:
    """Play until the source gives an outcome. Each change is saved before it is shown.

    A signal is acted on between two moves, but not between the last and the entry of the scores.
    """
    view.show_start(record)
    while True:
        if record.game.over:
            view.show_result(record.game)
        else:
            act_on_signals()
        choice = source(record.game)
        if isinstance(choice, Outcome):
            return choice
        if isinstance(choice, Correction):
            changed = record.correct(choice)
            save()
            view.show_correction(record, changed)
        elif isinstance(choice, WholeTurn):
            steps = [record.add(action) for action in choice.actions]
            save()
            view.show_whole_turn(steps)
        else:
            step = record.add(choice)
            save()
            view.show_step(step)


def computer_source() -> Callable[[Game], Move]:
    """Return a source of moves for computer seats. The solver is loaded at its first move."""

    @cache
    def load() -> Callable[[Game], Move]:
        from yahtz.solver.computer import Computer

        return Computer().choose

    return lambda game: load()(game)
