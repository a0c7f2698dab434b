"""A person's moves in the picture game, where dice are hidden and then rolled."""

from collections.abc import Callable
from functools import partial

from yahtz.game import Fill, Game, Move, Reroll
from yahtz.language import _
from yahtz.ui.draw.key_list import looking_keys, show_keys
from yahtz.ui.play.aids import Aids
from yahtz.ui.play.answers import box_keys, named_box, objection, parse_positions
from yahtz.ui.play.loop import Halted
from yahtz.ui.play.person import Person
from yahtz.ui.reveal.narrator import RevealNarrator
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.keys import BACKSPACE, DOWN, ENTER, PAGE_DOWN

PICTURE_KEYS = ("s", DOWN, PAGE_DOWN)
# A digit is only part of an answer, so the Enter that follows it is not taken for a habit.
PART_KEYS = (*"12345", ENTER, DOWN, PAGE_DOWN)


class RevealPerson(Person):
    narrator: RevealNarrator

    def __init__(
        self,
        console: Console,
        narrator: RevealNarrator,
        aids: Aids,
        show_picture: Callable[[], None],
    ) -> None:
        super().__init__(console, narrator, aids)
        self._show_picture = show_picture

    def ask_move(self, game: Game) -> Move:
        question = _("{name}, your move?").format(name=game.name)
        keys = partial(self._keys_for, game)
        while True:
            typed = "".join(f"{position} " for position in self.narrator.hidden)
            special = (*PART_KEYS, BACKSPACE) if typed else PART_KEYS
            if move := self._act(game, self.ask(game, question, keys, typed, special)):
                return move

    def leave(self) -> None:
        raise Halted

    def list_keys(self, game: Game) -> None:
        keys = [
            ("1-5", _("hides a die for rerolling, or brings it back")),
            (_("R or Enter") if self.console.single_keys else "R", _("rolls the hidden dice")),
            (_("a letter"), _("fills the box that shows it")),
            ("S", _("shows the picture")),
            *self.aids.keys(),
            *looking_keys(),
            (_("ESC or Q"), _("goes to the menu, and keeps the game")),
        ]
        show_keys(self.console.screen, keys)

    def _keys_for(self, game: Game, move: Move) -> str:
        if not isinstance(move, Reroll):
            return box_keys(game, move)
        # A key toggles its die, whereas a line such as `1 4 r` names the dice exactly.
        hidden = self.narrator.hidden if self.console.single_keys else ()
        return " ".join([*map(str, sorted(set(move.positions) ^ set(hidden))), "R"])

    def _act(self, game: Game, answer: str) -> Move | None:
        hidden, console = self.narrator.hidden, self.console
        positions = parse_positions(answer.removesuffix("r"))
        if answer in PICTURE_KEYS:
            self._show_picture()
            if console.single_keys and not console.screen.brief:
                self.narrator.show_again(game)
        elif answer == ENTER and not hidden:
            pass
        elif (box := named_box(game, answer)) or not game.rolls_left:
            if not (please := objection(game, box)):
                return Fill(box)
            console.refuse(please)
        elif answer == "r" and not hidden:
            console.screen.explain(_("No dice are hidden, so no roll is spent."))
        elif answer in ("r", ENTER) or (positions and answer.endswith("r")):
            return Reroll(tuple(sorted(positions or hidden)))
        elif positions or answer == BACKSPACE:
            toggled = positions or hidden[-1:]
            now = [p for p in hidden + toggled if (p in hidden) != (p in toggled)]
            self.narrator.hide(game, tuple(now), keep_card_in_view=console.single_keys)
        else:
            console.refuse(_("Please give dice from 1 to 5, R, a box's letter, or ? for the keys."))
        return None
