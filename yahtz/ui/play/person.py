"""A person's moves, from the questions of the 1996 game and the choice of a box."""

from functools import partial

from yahtz.dice import ALL_POSITIONS, Dice, Positions
from yahtz.game import Action, Fill, Game, Move, Reroll, Roll, SideAction, roll_with_faces
from yahtz.language import _
from yahtz.ui.play.aids import Aids, KeysFor
from yahtz.ui.play.answers import (
    box_keys,
    count_keys,
    dice_keys,
    named_box,
    objection,
    parse_positions,
    please_give_faces,
    please_name_dice,
    read_faces,
)
from yahtz.ui.play.loop import Halted
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.keys import BACKSPACE, ESC

COUNTS = ("0", "1", "2", "3", "4", "5")
TAKE_BACK_KEYS = ("-", "undo")


class TakenBack(Exception):
    """Leaves a question, however far it had come, to take back the move before it."""


class Person:
    def __init__(self, console: Console, narrator: Narrator, aids: Aids) -> None:
        self.console = console
        self.narrator = narrator
        self.aids = aids

    def choose(self, game: Game) -> Action:
        try:
            return self._ask_faces(game) if game.to_roll else self.ask_move(game)
        except TakenBack:
            return SideAction.TAKE_BACK

    def ask_move(self, game: Game) -> Move:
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
        has_stopped: bool = False,
    ) -> str:
        """The next answer that is not one of the keys that work at every question.

        Backspace is an answer only if it is `special`. With `has_stopped`, the latest choice is
        a count of 0, which is in no record yet; taking that back is the same as erasing it.
        """
        answer = ""
        while True:
            previous, answer = answer, self._answer(game, question, typed, (*special, BACKSPACE))
            if answer == BACKSPACE and BACKSPACE not in special:
                if previous != BACKSPACE:
                    self.aids.point_to_take_back()
            elif answer in TAKE_BACK_KEYS and self.aids.at_table:
                self.console.refuse(_("Please play on: a shared table has no take-backs."))
            elif answer in TAKE_BACK_KEYS and has_stopped:
                self.narrator.tell_take_back(game)
                self.narrator.show_position(game)
                return BACKSPACE
            elif answer in TAKE_BACK_KEYS:
                if self.aids.allows_take_back():
                    raise TakenBack
            elif answer == "h":
                self.aids.give_hint(game, keys, self.narrator.rows_to_spare())
            elif answer == ESC:
                self.leave()
            elif answer == "?":
                self.list_keys(game)
            elif answer == "p":
                self.narrator.show_again(game)
            elif answer == "i":
                self.narrator.tell_position(game)
            else:
                return answer

    def leave(self) -> None:
        if self.console.confirm(_("Halt the game (y/N)?")):
            raise Halted

    def list_keys(self, game: Game) -> None:
        from yahtz.ui.draw.key_list import list_keys

        list_keys(self.console, game.rules, self.aids.keys())

    def _answer(self, game: Game, question: str, typed: str, special: tuple[str, ...]) -> str:
        # Of a turn's questions, only that for real dice can be answered with a 6.
        self.console.dash_is_key = not (game.to_roll and self.console.types_unshifted)
        answer = self.console.answer(question, typed, special)
        self.console.dash_is_key = False
        return answer

    def _ask_faces(self, game: Game) -> Roll:
        question, count = _("{name}, your dice?").format(name=game.name), len(game.to_roll)
        faces: Dice = ()
        while len(faces) < count:
            typed = "".join(f"{face} " for face in faces)
            special = (",", BACKSPACE) if faces else (",",)
            answer = self.ask(game, question, lambda move: "", typed, special)
            more = read_faces(answer)
            if answer == BACKSPACE:
                faces = faces[:-1]
            elif len(more) == (1 if self.console.single_keys else count):
                faces += more
            elif not (answer == "," and self.console.single_keys):
                self.console.refuse(please_give_faces(count))
        self.console.screen.end_line()
        return roll_with_faces(game, faces)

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
        keys, stopped = partial(box_keys, game), game.rolls_left > 0
        special = (BACKSPACE,) if stopped else ()
        while (answer := self.ask(game, question, keys, "", special, stopped)) != BACKSPACE:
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
