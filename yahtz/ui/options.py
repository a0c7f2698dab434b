"""What the command line asked for."""

from typing import NamedTuple

from yahtz.dice import DiceSource, ListedDice, RealDice, SeededDice, SystemDice


class Options(NamedTuple):
    players: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    seed: str | None = None
    dice: str | None = None
    real_dice: bool = False
    # The dice of the game before, for `yahtz again`.
    same_dice: DiceSource | None = None
    scores: str | None = None
    record: str | None = None
    hints: bool = False
    line: bool = False
    strict: bool = False
    brief: bool = False
    color: bool | None = None
    lang: str | None = None
    # Whether a bot plays, in JSON Lines.
    as_json: bool = False

    @property
    def practice(self) -> bool:
        return self.dice_source().fixed

    def dice_source(self) -> DiceSource:
        if self.dice is not None:
            return ListedDice(self.dice)
        if self.seed is not None:
            return SeededDice(self.seed)
        return RealDice() if self.real_dice else self.same_dice or SystemDice()
