"""What the command line asked for."""

from typing import NamedTuple

from yahtz.dice import DiceSource, ListedDice, SeededDice, fresh_dice


class Options(NamedTuple):
    players: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    seed: str | None = None
    dice: str | None = None
    scores: str | None = None
    record: str | None = None
    hints: bool = False
    line: bool = False
    strict: bool = False
    brief: bool = False
    color: bool | None = None
    lang: str | None = None

    @property
    def practice(self) -> bool:
        return self.seed is not None or self.dice is not None

    def dice_source(self) -> DiceSource:
        if self.dice is not None:
            return ListedDice(self.dice)
        return fresh_dice() if self.seed is None else SeededDice(self.seed)
