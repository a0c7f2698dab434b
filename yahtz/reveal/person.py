"""Asks a person for their moves in the picture game, where dice are hidden and then rolled."""

from functools import partial

from yahtz.dice import Positions
from yahtz.game import Game, Move, Reroll
from yahtz.language import _
from yahtz.play import answers
from yahtz.play.keys import Key, Question, one_of, unlisted_key
from yahtz.play.line_person import LinePerson
from yahtz.reveal.narrator import RevealNarrator
from yahtz.terminal.keys import BACKSPACE, DOWN, ENTER, PAGE_DOWN


class RevealPerson(LinePerson):
    """The source of moves in the picture game, which has a single question, "your move?"."""

    narrator: RevealNarrator
    # A digit is only part of an answer, so the Enter that follows it is not taken for a habit.
    special_keys = (*"12345", BACKSPACE, ENTER, DOWN, PAGE_DOWN)

    def move_question(self, game: Game) -> Question:
        please = _("Please give dice from 1 to 5, R, a box's letter, or ? for the keys.")
        please = please if game.rolls_left else answers.box_refusal(game)
        otherwise = partial(self.read_line, game, please=please)
        keys = [
            *([*self._reroll_keys(game), *self.keep_keys(game)] if game.rolls_left else []),
            self.box_key(game),
            unlisted_key(one_of(ENTER), lambda answer: None),
        ]
        typed = answers.as_typed(self.narrator.hidden)
        return self.question(game, _("{name}, your move?"), keys, otherwise, typed)

    def keys_to_make(self, game: Game, move: Move) -> str:
        if not isinstance(move, Reroll):
            return answers.box_keys(game, move)
        # A key toggles its die, whereas a line such as `1 4 r` names the dice exactly.
        hidden = self.narrator.hidden if self.single_keys else ()
        return " ".join([*map(str, sorted(set(move.positions) ^ set(hidden))), "R"])

    def stop_rolling(self, game: Game) -> None:
        self.narrator.hidden = ()
        self.screen.explain(_("No dice are hidden, so no roll is spent."))

    def _reroll_keys(self, game: Game) -> list[Key]:
        """Return the keys that hide dice, bring them back, and roll them."""
        hidden, single_keys = self.narrator.hidden, self.single_keys

        def toggle(dice: Positions) -> None:
            now_hidden = [die for die in hidden + dice if (die in hidden) != (die in dice)]
            self.narrator.hide(game, tuple(now_hidden), keep_card_in_view=single_keys)

        def dice_to_roll(answer: str) -> Positions:
            if answer in ("r", ENTER):
                return hidden
            return answers.parse_positions(answer[:-1]) if answer.endswith("r") else ()

        keys = [
            Key(
                "1-5",
                _("hides a die for rerolling, or brings it back"),
                answers.parse_positions,
                lambda answer: toggle(answers.parse_positions(answer)),
            ),
            Key(
                _("R or Enter") if single_keys else "R",
                _("rolls the hidden dice"),
                dice_to_roll,
                lambda answer: Reroll(tuple(sorted(dice_to_roll(answer)))),
            ),
            unlisted_key(one_of("r"), lambda answer: self.stop_rolling(game)),
        ]
        if hidden:
            meaning = _("brings back the die that you hid last")
            keys.append(self.backspace_key(meaning, lambda: toggle(hidden[-1:])))
        return keys
