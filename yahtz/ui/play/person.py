"""A person's moves, from the questions of the 1996 game and the choice of a box."""

from collections.abc import Callable
from functools import partial

from yahtz.dice import ALL_POSITIONS, Positions
from yahtz.game import Fill, Game, Move, Reroll
from yahtz.language import _
from yahtz.store.records.live import LiveGame
from yahtz.ui.draw.key_list import list_keys
from yahtz.ui.play.answers import (
    box_keys,
    count_keys,
    dice_keys,
    named_box,
    objection,
    parse_positions,
    please_name_dice,
)
from yahtz.ui.play.loop import Halted
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.keys import BACKSPACE, ESC

COUNTS = ("0", "1", "2", "3", "4", "5")
# The keys that make a move from the present question, or none if it can no longer be made.
KeysFor = Callable[[Move], str]


class Person:
    def __init__(self, console: Console, narrator: Narrator, live: LiveGame, hints: bool) -> None:
        self.console = console
        self.narrator = narrator
        self._live = live
        # A resumed game that has had a hint has nothing more to lose.
        self._hints = hints or live.record.hinted

    @property
    def hint_meaning(self) -> str:
        if self._hints:
            return _("gives a hint, and keeps this game out of the top ten")
        return _("gives a hint, if the game was started with --hints")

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
                self._give_hint(game, keys)
            else:
                return answer

    def leave(self) -> None:
        if self.console.confirm(_("Halt the game (y/N)?")):
            raise Halted

    def list_keys(self, game: Game) -> None:
        list_keys(self.console, game.rules, self.hint_meaning)

    def _give_hint(self, game: Game, keys: KeysFor) -> None:
        if not self._hints:
            how = _("Hints are off. Start with --hints, or halt and type: yahtz resume --hints")
            self.console.screen.explain(how)
            return
        from yahtz.ui.play.hints import show_hint

        self._live.note_hint()
        show_hint(self.console.screen, game, keys)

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
        keys, erasing = partial(box_keys, game), (BACKSPACE,) if game.rolls_left else ()
        while (answer := self.ask(game, question, keys, special=erasing)) != BACKSPACE:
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
                self.console.refuse(please_name_dice(count, chosen))
        return tuple(sorted(chosen))
