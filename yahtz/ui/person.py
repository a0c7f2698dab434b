"""A person's moves, from the questions of the 1996 game."""

from yahtz.dice import ALL_POSITIONS, Positions
from yahtz.game import Fill, Game, Move, Reroll
from yahtz.language import _
from yahtz.ui.console import BACKSPACE, ESC, Console
from yahtz.ui.key_list import list_keys
from yahtz.ui.narrator import Narrator

COUNTS = ("0", "1", "2", "3", "4", "5")


class Halted(Exception):
    """The player left the game unfinished, on purpose."""


class Person:
    def __init__(self, console: Console, narrator: Narrator) -> None:
        self.console = console
        self.narrator = narrator

    def choose(self, game: Game) -> Move:
        while True:
            count = self._ask_count(game)
            if not count:
                return Fill(game.choices()[0].box)
            if positions := self._ask_dice(game, count):
                return Reroll(positions)

    def ask(self, game: Game, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        """The next answer that is not one of the keys that work at every question."""
        while True:
            answer = self.console.answer(question, typed, special)
            if answer == ESC:
                self.leave()
            elif answer == "?":
                self.list_keys(game)
            elif answer == "p":
                self.narrator.show_again(game)
            else:
                return answer

    def leave(self) -> None:
        if self.console.confirm(_("Halt the game (y/N)?")):
            raise Halted

    def list_keys(self, game: Game) -> None:
        list_keys(self.console)

    def _ask_count(self, game: Game) -> int:
        question = _("{name}, how many dice to reroll (0-5)?").format(name=game.name)
        while (answer := self.ask(game, question)) not in COUNTS:
            self.console.refuse(_("Please answer with one number from 0 to 5, or ? for the keys."))
        return int(answer)

    def _ask_dice(self, game: Game, count: int) -> Positions:
        """Empty if the player takes the count back."""
        question = _("{name}, which dice (1-5)?").format(name=game.name)
        chosen: Positions = ()
        while len(chosen) < count:
            typed = "".join(f"{position} " for position in chosen)
            answer = self.ask(game, question, typed, special=(BACKSPACE,))
            if answer == BACKSPACE:
                if not chosen:
                    break
                chosen = chosen[:-1]
            elif answer in ("a", "all") and count == len(ALL_POSITIONS):
                return ALL_POSITIONS
            elif (more := parse_positions(answer, chosen)) and len(chosen + more) <= count:
                chosen += more
            else:
                self.console.refuse(_please_name_dice(count, chosen))
        return tuple(sorted(chosen))


def parse_positions(answer: str, taken: Positions = ()) -> Positions:
    """Reads `14`, `1 4` or `1,4`. Empty unless each is a different die, not yet taken."""
    digits = "".join(answer.replace(",", " ").split())
    if digits.strip("12345") or len(set(digits)) < len(digits):
        return ()
    positions = tuple(map(int, digits))
    return positions if set(positions).isdisjoint(taken) else ()


def _please_name_dice(count: int, chosen: Positions) -> str:
    free = " ".join(str(position) for position in ALL_POSITIONS if position not in chosen)
    if count == len(ALL_POSITIONS):
        return _("Please name each of the dice {free} once, or A for all.").format(free=free)
    if count - len(chosen) == 1:
        return _("Please name one of the dice {free}.").format(free=free)
    please = _("Please name {count} different dice out of {free}.")
    return please.format(count=count - len(chosen), free=free)
