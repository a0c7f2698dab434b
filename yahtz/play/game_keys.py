"""The keys that work at every question of a game: hint, take back, correct, look and halt."""

from collections.abc import Callable, Iterator

from yahtz.game import Game, Move, SideAction, Step
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.keys import Confirmation, Handler, Key, halt_key, one_of, unlisted_key
from yahtz.play.loop import Outcome
from yahtz.play.narrator import Narrator
from yahtz.store.admission import GameScores
from yahtz.terminal.keys import BACKSPACE


class GameKeys:
    """Makes those keys for a game at one keyboard. A table and `reveal` change a few."""

    def __init__(self, app: App, narrator: Narrator, scores: GameScores) -> None:
        self.app = app
        self.narrator = narrator
        self.record = record = scores.saved.record
        self._scores = scores
        self.single_keys = app.console.reads_keys and not record.header.dice.typed
        has_tutor = app.has_tutor(record.header)
        # A resumed game that has had a hint has nothing more to lose by another.
        had_hints = record.header.hints or bool(record.seats_that_took_hints)
        self._hints = app.options.hints or has_tutor or had_hints
        self._top_ten_is_at_stake = not (has_tutor or record.header.dice.typed)
        self._backspace_explained_at: Game | None = None
        # The record's step for a hint that has just been shown. Another H then shows the table.
        self._hint_shown: Step | None = None

    def keys(self, game: Game, keys_to_make: Callable[[Move], str]) -> Iterator[Key]:
        """Yield the keys that follow a question's own."""
        yield self._hint_key(game, keys_to_make)
        yield self.take_back_key()
        yield unlisted_key(one_of(BACKSPACE), lambda answer: self._explain_backspace(game))
        if self.record.header.allows_corrections:
            from yahtz.play.corrections import correction_keys

            yield from correction_keys(self.app.console, self.record)
        if self.record.header.allows_stepping_away:
            from yahtz.play.away import away_keys

            yield from away_keys(self.record, game)
        yield from display_keys(self.narrator, game)
        yield self.leave_key()

    def leave_key(self) -> Key:
        return halt_key()

    def take_back_key(self) -> Key:
        """Return the key that takes back a move, or that says why it cannot."""
        console = self.app.console
        if please := self.take_back_refusal():
            return take_back_key(self.single_keys, "", lambda answer: console.refuse(please))
        meaning = _("takes back a move, and keeps its player out of the top ten")
        if not self._top_ten_is_at_stake:
            meaning = _("takes back a move")
        return take_back_key(self.single_keys, meaning, self._take_back)

    def take_back_refusal(self) -> str:
        """Return the "Please ..." line if no move can be taken back now, or else ""."""
        if self.record.last_choice():
            return ""
        return _("Please make a move first: there is none to take back.")

    def record_hint(self) -> None:
        """Add a hint to the record, and save that."""
        self.record.add(SideAction.HINT)
        self._scores.saved.save()

    def _take_back(self, answer: str) -> SideAction | Confirmation:
        """Return the take-back. At a terminal, ask first if it costs a place in the top ten."""
        choice = self.record.last_choice()
        if not (choice and self.app.console.at_terminal):
            return SideAction.TAKE_BACK
        if self._scores.why_excluded(choice.chooser):
            return SideAction.TAKE_BACK
        price = _("Taking back a move keeps {name} out of the top ten.")
        self.app.screen.explain(price.format(name=choice.before.name))
        return Confirmation(_("Take it back (y/N)?"), lambda: SideAction.TAKE_BACK)

    def _hint_key(self, game: Game, keys_to_make: Callable[[Move], str]) -> Key:
        if self._hints and not game.to_roll:
            meaning = _("gives a hint, and keeps this game out of the top ten")
            meaning = meaning if self._top_ten_is_at_stake else _("gives a hint")
            meaning += _("; a second H shows how the turn may end")
            return Key("H", meaning, one_of("h"), lambda answer: self._give_hint(keys_to_make))
        if self._hints:
            why_not = _("Give your dice first; then H gives a hint.")
        elif self.record.header.shared:
            why_not = _("Hints are off. Only a host who starts with --hints allows them.")
        else:
            why_not = _("Hints are off. Start with --hints, or halt and type: {command}")
            why_not = why_not.format(command=self.app.user.command_hint("resume --hints"))
        return unlisted_key(one_of("h"), lambda answer: self.app.screen.explain(why_not))

    def _give_hint(self, keys_to_make: Callable[[Move], str]) -> Outcome | None:
        """Show a hint, but only once the record has it, so that none is had for nothing."""
        from yahtz.coach.hints import show_hint

        if self.record.log[-1].move is not SideAction.HINT:
            self.record_hint()
        if self.record.log[-1].move is not SideAction.HINT:
            return Outcome.INTERRUPTED
        self._scores.exclude_copies()
        is_second, rows = self._hint_shown is self.record.log[-1], self.narrator.rows_to_spare()
        self._hint_shown = None if is_second else self.record.log[-1]
        show_hint(self.app.screen, self.record, keys_to_make, rows, is_second)
        return None

    def _explain_backspace(self, game: Game) -> None:
        """Say what to press instead when there is nothing to erase, but not again and again."""
        if self._backspace_explained_at is not game:
            self.app.screen.explain(_("Nothing to erase. To take back a move, press -"))
        self._backspace_explained_at = game


def take_back_key(single_keys: bool, meaning: str, run: Handler) -> Key:
    """Return the key `-`, which in a script is the line `undo`. With no meaning it is unlisted."""
    label = "-" if single_keys else "undo"
    return Key(meaning and label, meaning, one_of("-", "undo"), run)


def display_keys(narrator: Narrator, game: Game) -> list[Key]:
    """Return I and P, which show the game again and change nothing."""
    position = _("tells just your dice, open boxes and subtotal")
    return [
        Key("I", position, one_of("i"), lambda answer: narrator.say_own_position(game)),
        Key("P", _("prints the board again"), one_of("p"), lambda answer: narrator.redraw(game)),
    ]
