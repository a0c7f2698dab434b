"""What a command is handed to run with: the user, the options, the console and the saver."""

from typing import NamedTuple

from yahtz.dice import DiceSource, ListedDice, RealDice, SeededDice, SystemDice
from yahtz.record import Header
from yahtz.rules.base import Rules
from yahtz.store.saver import Saver
from yahtz.store.top_ten import TopTen
from yahtz.terminal.console import Console
from yahtz.terminal.screen import Screen
from yahtz.user import User


class Options(NamedTuple):
    """The options of play and display that the command line gave."""

    players: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    seed: str | None = None
    dice: str | None = None
    real_dice: bool = False
    scores: str | None = None
    record: str | None = None
    hints: bool = False
    tutor: bool = False
    line: bool = False
    strict: bool = False
    # Whether a program plays. It is sent events, and nothing that is said on the screen.
    as_json: bool = False
    brief: bool = False
    color: bool | None = None
    lang: str | None = None

    def dice_source(self, otherwise: DiceSource | None = None) -> DiceSource:
        """Return the dice that the options ask for, or else `otherwise`, or else random ones."""
        if self.dice is not None:
            return ListedDice(self.dice)
        if self.seed is not None:
            return SeededDice(self.seed)
        return RealDice() if self.real_dice else otherwise or SystemDice()


class App(NamedTuple):
    """Everything that a command needs in order to ask questions and save games."""

    user: User
    options: Options
    console: Console
    saver: Saver

    @property
    def screen(self) -> Screen:
        return self.console.screen

    @property
    def is_bot(self) -> bool:
        return self.options.as_json

    def has_tutor(self, header: Header) -> bool:
        """Return whether the tutor comments on this game."""
        return (self.options.tutor or header.tutor) and not self.is_bot

    def open_top_ten(self, rules: Rules) -> TopTen:
        return TopTen(self.user, rules, self.options.scores, self.screen.notice)
