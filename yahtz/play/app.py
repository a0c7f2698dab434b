"""What a command is handed to run with: the user, the options, the console and the saver."""

from typing import NamedTuple

from yahtz.dice import DiceSource, ListedDice, RealDice, SeededDice, SystemDice
from yahtz.rules.base import Rules
from yahtz.store.saver import Saver
from yahtz.store.top_ten import TopTen
from yahtz.terminal.console import Console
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


class App:
    """Everything that a command needs in order to ask questions and save games."""

    def __init__(self, user: User, options: Options, console: Console, saver: Saver) -> None:
        self.user = user
        self.options = options
        self.console = console
        self.saver = saver
        self.screen = console.screen
        self.is_bot = options.as_json

    def open_top_ten(self, rules: Rules) -> TopTen:
        return TopTen(self.user, rules, self.options.scores, self.screen.notice)
