"""A person's moves, from the questions of the 1996 game, and the choice of box in `standard`."""

from functools import partial

from yahtz.dice import ALL_POSITIONS, Positions
from yahtz.game import Fill, Game, Move, Reroll
from yahtz.language import _
from yahtz.rules.boxes import UPPER, Box
from yahtz.ui.draw.key_list import list_keys
from yahtz.ui.labels import label, letter
from yahtz.ui.play.hints import Hints, KeysFor, box_keys, count_keys, dice_keys
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.terminal.console import BACKSPACE, ESC, Console

COUNTS = ("0", "1", "2", "3", "4", "5")


class Halted(Exception):
    """The player left the game unfinished, on purpose."""


class Person:
    def __init__(self, console: Console, narrator: Narrator, hints: Hints) -> None:
        self.console = console
        self.narrator = narrator
        self.hints = hints

    def choose(self, game: Game) -> Move:
        while not (move := self._ask_count(game) if game.rolls_left else self._ask_box(game)):
            pass
        return move

    def ask(
        self,
        game: Game,
        question: str,
        keys: KeysFor,
        typed: str = "",
        special: tuple[str, ...] = (),
    ) -> str:
        """The next answer that is not one of the keys that work at every question."""
        while True:
            answer = self.console.answer(question, typed, special)
            if answer == ESC:
                self.leave()
            elif answer == "?":
                self.list_keys(game)
            elif answer == "p":
                self.narrator.show_again(game)
            elif answer == "h":
                self.hints.give(game, keys)
            else:
                return answer

    def leave(self) -> None:
        if self.console.confirm(_("Halt the game (y/N)?")):
            raise Halted

    def list_keys(self, game: Game) -> None:
        list_keys(self.console, game.rules, self.hints.meaning)

    def _ask_count(self, game: Game) -> Move | None:
        """None if the player takes the count back."""
        question = _("{name}, how many dice to reroll (0-5)?").format(name=game.name)
        while (answer := self.ask(game, question, partial(count_keys, game))) not in COUNTS:
            if game.rules.automatic:
                please = _("Please answer with one number from 0 to 5, or ? for the keys.")
            elif not (box := named_box(game, answer)):
                please = _("Please give a number from 0 to 5, a box's letter, or ? for the keys.")
            elif not (please := objection(game, box)):
                return Fill(box)
            self.console.refuse(please)
        if answer == "0":
            return Fill(game.choices()[0].box) if game.rules.automatic else self._ask_box(game)
        positions = self._ask_dice(game, int(answer))
        return Reroll(positions) if positions else None

    def _ask_box(self, game: Game) -> Move | None:
        question = _("{name}, which box?").format(name=game.name)
        takes_back = (BACKSPACE,) if game.rolls_left else ()
        while (answer := self.ask(game, question, box_keys, special=takes_back)) != BACKSPACE:
            box = named_box(game, answer)
            if not (please := objection(game, box)):
                return Fill(box)
            self.console.refuse(please)
        return None

    def _ask_dice(self, game: Game, count: int) -> Positions:
        """Empty if the player takes the count back."""
        question = _("{name}, which dice (1-5)?").format(name=game.name)
        chosen: Positions = ()
        while len(chosen) < count:
            typed = "".join(f"{position} " for position in chosen)
            keys = partial(dice_keys, game, count, chosen, self.console.single_keys)
            answer = self.ask(game, question, keys, typed, special=(BACKSPACE,))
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


def named_box(game: Game, answer: str) -> Box | None:
    return next((box for box in game.rules.boxes if answer == letter(box).lower()), None)


def objection(game: Game, box: Box | None) -> str:
    """Empty if the box may be filled."""
    allowed = [score.box for score in game.choices() if score.box]
    if box in allowed:
        return ""
    letters = " ".join(map(letter, allowed))
    if box is None:
        return _("Please choose a box by its letter: {letters}.").format(letters=letters)
    if box in game.card.boxes:
        please = _("Please choose from {letters}: {box} is already filled.")
    elif allowed[0] in UPPER:
        please = _("Please choose {letters}: a joker must go to its own upper box, if open.")
    else:
        please = _("Please choose from {letters}: a joker must go to a lower box, if one is open.")
    return please.format(letters=letters, box=label(box))
